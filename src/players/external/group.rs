//! An engine with all that it starts, so that one behind a script is ended with the script.
//!
//! It has a process group of its own, so Ctrl-C reaches us alone.

use std::io;
use std::process::{Child, Command};

/// Dropping it ends every process in it.
pub(super) struct Group {
    pub(super) leader: Child,
    /// Its processes end when it is closed.
    #[cfg(windows)]
    job: win32job::Job,
}

impl Group {
    #[cfg(unix)]
    pub(super) fn spawn(command: &mut Command) -> io::Result<Group> {
        use std::os::unix::process::CommandExt;
        Ok(Group { leader: command.process_group(0).spawn()? })
    }

    #[cfg(windows)]
    pub(super) fn spawn(command: &mut Command) -> io::Result<Group> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;
        use win32job::{ExtendedLimitInfo, Job};
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let group =
            Group { leader: command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?, job };
        // It fails if the engine has exited already, which the first question will tell.
        let _ = group.job.assign_process(group.leader.as_raw_handle() as isize);
        Ok(group)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        }
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}
