//! The moves at the root, and what is known of each.

use std::cmp::Reverse;

use super::params::*;
use super::value::{MAX_PLY, Value, WIN, Window, is_decisive, is_loss, of_verdict};
use super::{Bound, Control};
use crate::board::{Move, Position};
use crate::tablebase::Outlook;

pub(super) type Line = arrayvec::ArrayVec<Move, MAX_PLY>;

#[derive(Clone)]
pub(super) struct RootMove {
    /// Starts with the move itself.
    pub(super) line: Line,
    pub(super) value: Value,
    pub(super) bound: Bound,
    /// The last value that was not an upper bound.
    pub(super) assured: Value,
    /// The iteration that the value comes from.
    pub(super) depth: i32,
    pub(super) nodes: u64,
    /// Whether its latest search showed that it loses.
    is_lost: bool,
    /// What the endgame tables say, if they know every move.
    pub(super) outlook: Option<Outlook>,
}

impl RootMove {
    /// The tables know better than any estimate, and only a mate says more.
    pub(super) fn shown(&self, value: Value) -> Value {
        match self.outlook {
            Some(outlook) if !is_decisive(value) => of_verdict(outlook.verdict, 0),
            _ => value,
        }
    }

    fn merit(&self) -> impl Ord + use<> {
        (self.shown(self.value), self.outlook, self.value)
    }
}

/// Best first. The moves before `rank` have their lines in this iteration, and the rest are open.
#[derive(Clone)]
pub(super) struct RootMoves {
    pub(super) moves: Vec<RootMove>,
    pub(super) rank: usize,
    /// The present iteration.
    pub(super) depth: i32,
    /// The root, on the one thread whose moves the caller hears of.
    pub(super) watched: Option<Box<Position>>,
}

impl RootMoves {
    /// `moves` must not be empty, and has an outlook for each or for none. `eval` stands for their
    /// values until they are searched.
    pub(super) fn new(moves: &[Move], outlooks: &[Outlook], eval: Value) -> RootMoves {
        let unknown = |(index, &mv): (usize, _)| RootMove {
            line: [mv].into_iter().collect(),
            value: eval,
            bound: Bound::Exact,
            assured: eval,
            depth: 0,
            nodes: 0,
            is_lost: false,
            outlook: outlooks.get(index).copied(),
        };
        RootMoves {
            moves: moves.iter().enumerate().map(unknown).collect(),
            rank: 0,
            depth: 0,
            watched: None,
        }
    }

    /// Tells the caller that the open move with this `number`, from 1, is about to be searched.
    pub(super) fn announce(&self, control: &Control, mv: Move, number: i32) {
        if let Some(position) = &self.watched {
            control.announce(position, self.depth as u32, mv, number as u32 + self.rank as u32);
        }
    }

    pub(super) fn is_first_line(&self) -> bool {
        self.rank == 0
    }

    /// The best of the open moves so far.
    pub(super) fn favourite(&self) -> Move {
        self.moves[self.rank].line[0]
    }

    /// Whether `mv` has no line yet, and the tables rate it as highly as the favourite.
    pub(super) fn is_open(&self, mv: Move) -> bool {
        let open = &self.moves[self.rank..];
        open.iter().any(|other| other.line[0] == mv && other.outlook == open[0].outlook)
    }

    /// Takes in a finished search of `mv`, which becomes the favourite if it raised alpha.
    pub(super) fn record(
        &mut self,
        mv: Move,
        value: Value,
        window: Window,
        rest: &Line,
        nodes: u64,
    ) {
        let open = &mut self.moves[self.rank..];
        let Some(index) = open.iter().position(|open| open.line[0] == mv) else { return };
        let (entry, bound) = (&mut open[index], window.bound_of(value));
        entry.nodes += nodes;
        entry.is_lost = bound != Bound::Lower && is_loss(value);
        if index == 0 || bound != Bound::Upper {
            (entry.value, entry.bound, entry.depth) = (value, bound, self.depth);
        }
        if bound != Bound::Upper {
            entry.assured = value;
            entry.line.truncate(1);
            entry.line.extend(rest.iter().copied());
            open[..=index].rotate_right(1);
        }
    }

    /// An iteration may be cut short between refuting its favourite and finding a better move. Then
    /// any move that is not known to lose is better, though worth no more than `last`, the value of
    /// the iteration before.
    pub(super) fn avoid_known_loss(&mut self, last: Value) {
        let outlook = self.moves[0].outlook;
        let is_hopeful = |other: &RootMove| !other.is_lost && other.outlook == outlook;
        if let Some(index @ 1..) = self.moves.iter().position(is_hopeful)
            && !is_decisive(last)
        {
            self.moves[..=index].rotate_right(1);
            let hope = &mut self.moves[0];
            (hope.value, hope.assured) = (last, last);
            (hope.bound, hope.depth) = (Bound::Upper, self.depth - 1);
        }
    }

    /// Takes another thread's favourite, and says so, if it wins a vote among those that have exact
    /// values. A voice counts by its depth and its value. The shortest mate wins outright.
    pub(super) fn yield_to_vote(&mut self, others: &[RootMove]) -> bool {
        let own = &self.moves[0];
        let voters = || others.iter().filter(|other| other.bound == Bound::Exact).chain([own]);
        let lowest = voters().map(|voter| voter.assured).min().unwrap_or(own.assured);
        let votes = |candidate: &RootMove| -> i32 {
            let agreeing = voters().filter(|voter| voter.line[0] == candidate.line[0]);
            agreeing.map(|voter| (voter.assured - lowest + vote_base()) * voter.depth).sum()
        };
        let winner = match voters().any(|voter| is_decisive(voter.assured)) {
            true => voters().filter(|voter| voter.assured >= WIN).max_by_key(|voter| voter.assured),
            false => voters().max_by_key(|voter| (votes(voter), voter.depth)),
        };
        let dissent = winner.filter(|winner| winner.line[0] != own.line[0]).cloned();
        dissent.map(|winner| self.moves[0] = winner).is_some()
    }

    /// Puts the line just finished in its place, as it may have come out above an earlier one.
    pub(super) fn settle_line(&mut self) {
        self.moves[..=self.rank].sort_by_key(|finished| Reverse(finished.merit()));
    }
}
