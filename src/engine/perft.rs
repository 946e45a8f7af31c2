//! Perft divided by first move, in Stockfish's format.

use std::io;

use anyhow::Context;

use super::job::Work;
use super::output::{note, say};
use super::situation::Situation;
use crate::board::Position;
use crate::notation::coordinate::{self, Castling};
use crate::search::Control;

/// Far beyond what can be counted, and well within the stack.
pub(crate) const MAX_DEPTH: u8 = 64;

/// Subtrees this deep are counted without a look at the stop signal.
const UNBROKEN_DEPTH: u8 = 3;

pub(super) fn plan(situation: &Situation, depth: u32) -> anyhow::Result<Work> {
    let depth = u8::try_from(depth).ok().filter(|&depth| depth <= MAX_DEPTH);
    let depth = depth.with_context(|| format!("perft takes a depth of at most {MAX_DEPTH}"))?;
    let (position, castling) = (*situation.game()?.position(), situation.castling());
    Ok(Box::new(move |control| divide(&position, depth, castling, control).map(|()| None)))
}

/// Prints the count after each move, and the total. A count that is cut short is never printed.
pub(crate) fn divide(
    position: &Position,
    depth: u8,
    castling: Castling,
    control: &Control,
) -> io::Result<()> {
    let Some(below) = depth.checked_sub(1) else { return say("\nNodes searched: 1") };
    let mut total = 0;
    for mv in position.legal_moves() {
        let Some(nodes) = count(&position.after(mv), below, control) else {
            return note("perft stopped");
        };
        say(format_args!("{}: {nodes}", coordinate::write(position, mv, castling)))?;
        total += nodes;
    }
    say(format_args!("\nNodes searched: {total}"))
}

fn count(position: &Position, depth: u8, control: &Control) -> Option<u64> {
    if control.is_stopped() {
        None
    } else if depth <= UNBROKEN_DEPTH {
        Some(position.perft(depth))
    } else {
        let moves = position.legal_moves().into_iter();
        moves.map(|mv| count(&position.after(mv), depth - 1, control)).sum()
    }
}
