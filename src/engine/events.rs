//! What a protocol's loop waits for: a line, the end of input, or the end of a job.

use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use uci::Line;

use super::job::JobThread;
use super::output;

/// How many lines the reader may be ahead of the loop.
const READ_AHEAD: usize = 16;

pub(super) enum Event {
    Line(Line),
    EndOfInput,
    WorkDone,
}

pub(super) struct Events {
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// The reader takes one for each line.
    permits: Sender<()>,
    permits_due: usize,
    put_back: Option<Event>,
}

impl Events {
    /// Starts the thread that reads `lines`.
    pub(super) fn from(lines: impl Iterator<Item = Line> + Send + 'static) -> io::Result<Events> {
        let ((sender, events), (permits, permitted)) = (mpsc::channel(), mpsc::channel());
        let reader = sender.clone();
        thread::Builder::new().spawn(move || {
            let events = lines.map(Event::Line).chain([Event::EndOfInput]);
            permitted.iter().zip(events).try_for_each(|((), event)| reader.send(event).ok())
        })?;
        Ok(Events { sender, events, permits, permits_due: READ_AHEAD, put_back: None })
    }

    pub(super) fn job_thread(&self) -> io::Result<JobThread> {
        let sender = self.sender.clone();
        JobThread::spawn(move || drop(sender.send(Event::WorkDone)))
    }

    /// Whether the first line that is not blank is `word`. Any other is left to be read.
    pub(super) fn start_with(&mut self, word: &str) -> bool {
        loop {
            match self.next(true) {
                Some(Event::Line(Line::Text(text))) if text.trim().is_empty() => {}
                Some(Event::Line(Line::Text(text))) if text.trim() == word => return true,
                event => {
                    self.put_back = event;
                    return false;
                }
            }
        }
    }

    /// Reading pauses while the loop has no room.
    pub(super) fn next(&mut self, has_room: bool) -> Option<Event> {
        if self.put_back.is_some() {
            return self.put_back.take();
        } else if has_room {
            (0..std::mem::take(&mut self.permits_due)).for_each(|_| _ = self.permits.send(()));
        }
        let event = self.events.recv().ok()?;
        if let Event::Line(Line::Text(text) | Line::TooLong { start: text }) = &event {
            self.permits_due += 1;
            output::log(">>", text);
        }
        Some(event)
    }
}
