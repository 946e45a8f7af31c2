//! CECP, the protocol of XBoard and WinBoard. Here the engine keeps the game and decides when to
//! think, and each search is the `go` that a UCI GUI would have sent.

mod clock;
mod command;
mod introduction;
mod notation;
mod player;
mod screen;

use std::collections::VecDeque;
use std::io;

use uci::Line;

use super::Engine;
use super::events::{Event, Events};
use super::output::{self, say};
use crate::notation::excerpt;
use command::{Aside, Command, Setting};
use player::Player;

/// With so many commands waiting for its move, the engine makes it at once.
const MAX_WAITING: usize = 64;

/// Obeys lines until they end or say `quit`.
pub(super) fn serve(engine: Engine, mut events: Events) -> io::Result<()> {
    output::speak_cecp();
    let mut player = Player::new(engine, events.job_thread()?);
    let (mut waiting, mut has_ended) = (VecDeque::<Setting>::new(), false);
    while let Some(event) = events.next(true) {
        match event {
            Event::WorkDone => player.collect()?,
            Event::EndOfInput => has_ended = true,
            Event::Line(Line::TooLong { start }) => refuse("line too long", &start)?,
            Event::Line(Line::Text(text)) => match text.parse() {
                Ok(Command::Quit) => break,
                Ok(Command::Aside(aside)) => player.attend(aside)?,
                Ok(Command::Setting(setting)) => waiting.push_back(setting),
                Ok(Command::Change(change)) => {
                    player.abandon_search()?;
                    waiting.drain(..).try_for_each(|setting| player.set(setting))?;
                    player.change(change)?;
                }
                Err(kind) => refuse(kind, &text)?,
            },
        }
        if waiting.len() >= MAX_WAITING {
            player.attend(Aside::MoveNow)?;
            player.await_move()?;
        }
        player.proceed()?;
        while !player.is_thinking()
            && let Some(setting) = waiting.pop_front()
        {
            player.set(setting)?;
            player.proceed()?;
        }
        if has_ended && !player.is_thinking() {
            break;
        }
    }
    player.abandon_search()
}

fn refuse(kind: &str, line: &str) -> io::Result<()> {
    say(format_args!("Error ({kind}): {}", output::for_xboard(excerpt(line))))
}
