//! A pipe to or from an engine that cannot outlast it.
//!
//! Ending an engine does not close its pipes if it has left a helper that holds them. So on Unix
//! nothing blocks for long, and each wait asks whether the engine is still there.

use std::io::{self, Read, Write};

pub(super) struct Pipe<T> {
    end: T,
    #[cfg_attr(not(unix), expect(dead_code))]
    is_wanted: Box<dyn Fn() -> bool + Send>,
}

#[cfg(unix)]
mod system {
    use std::os::fd::AsFd;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    use super::*;

    const LONGEST_WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };

    impl<T: AsFd> Pipe<T> {
        pub(in super::super) fn new(
            end: T,
            is_wanted: Box<dyn Fn() -> bool + Send>,
        ) -> io::Result<Pipe<T>> {
            rustix::io::ioctl_fionbio(&end, true)?;
            Ok(Pipe { end, is_wanted })
        }

        fn wait_for(&self, readiness: PollFlags) -> io::Result<()> {
            while (self.is_wanted)() {
                match poll(&mut [PollFd::new(&self.end, readiness)], Some(&LONGEST_WAIT)) {
                    Ok(0) | Err(rustix::io::Errno::INTR) => {}
                    ready => return Ok(ready.map(drop)?),
                }
            }
            Err(io::ErrorKind::BrokenPipe.into())
        }
    }

    impl<T: AsFd + Read> Read for Pipe<T> {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            self.wait_for(PollFlags::IN)?;
            self.end.read(bytes)
        }
    }

    impl<T: AsFd + Write> Write for Pipe<T> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            loop {
                match self.end.write(bytes) {
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                        self.wait_for(PollFlags::OUT)?
                    }
                    written => return written,
                }
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
}

#[cfg(not(unix))]
mod system {
    use super::*;

    impl<T> Pipe<T> {
        pub(in super::super) fn new(
            end: T,
            is_wanted: Box<dyn Fn() -> bool + Send>,
        ) -> io::Result<Pipe<T>> {
            Ok(Pipe { end, is_wanted })
        }
    }

    impl<T: Read> Read for Pipe<T> {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            self.end.read(bytes)
        }
    }

    impl<T: Write> Write for Pipe<T> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.end.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
}
