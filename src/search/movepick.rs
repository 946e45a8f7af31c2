//! Move ordering in stages, so that a cutoff saves generating the rest.

use arrayvec::ArrayVec;

use super::history::{Context, History, QuietMove};
use super::params::*;
use crate::board::chess::MAX_MOVES;
use crate::board::{Noisy, Quiet, Searchable, Selection};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// A score above a move's bits, so that the greatest number is the best move. The lowest 16 bits
/// are left for its place in the list.
type Ranked = i64;

#[inline(always)]
fn rank<P: Searchable>(mv: P::Move, score: i32) -> Ranked {
    i64::from(score.clamp(i16::MIN.into(), i16::MAX.into())) << 48 | i64::from(P::to_bits(mv)) << 16
}

#[inline(always)]
fn unrank<P: Searchable>(ranked: Ranked) -> Option<P::Move> {
    P::from_bits((ranked >> 16) as u32)
}

pub(super) struct MovePicker<P: Searchable> {
    stage: Stage,
    tt_move: Option<P::Move>,
    context: Context,
    wants_quiet: bool,
    /// Quiescence drops the captures that lose more than this, where the main search defers them.
    see_threshold: Option<i32>,
    /// The first `deferred` are bad captures, and the rest have yet to be picked.
    moves: ArrayVec<Ranked, MAX_MOVES>,
    /// The moves that the list had no room for, which come last and in no order.
    overflow: Vec<Ranked>,
    deferred: usize,
    retried: usize,
}

impl<P: Searchable> MovePicker<P> {
    /// Yields every legal move once, starting with the table's if that is legal.
    #[inline(always)]
    pub(super) fn all(tt_move: Option<P::Move>, context: Context) -> Self {
        MovePicker {
            stage: Stage::TtMove,
            tt_move,
            context,
            wants_quiet: true,
            see_threshold: None,
            moves: ArrayVec::new(),
            overflow: Vec::new(),
            deferred: 0,
            retried: 0,
        }
    }

    /// Leaves out the quiet moves and the captures that gain less than `threshold`.
    pub(super) fn keep_to_good_captures(&mut self, position: &P, threshold: i32) {
        self.tt_move = self.tt_move.filter(|&mv| position.is_noisy(mv));
        self.see_threshold = Some(threshold);
        self.skip_quiet_moves();
    }

    pub(super) fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether the last move came from a stage that has already vouched for its exchange.
    pub(super) fn last_was_sound(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    #[inline(always)]
    pub(super) fn next(&mut self, position: &P, history: &History) -> Option<P::Move> {
        loop {
            self.stage = match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::ListNoisy;
                    match self.tt_move {
                        Some(mv) if position.is_legal(mv) => return Some(mv),
                        _ => Stage::ListNoisy,
                    }
                }
                Stage::ListNoisy => self.list_noisy(position, history),
                Stage::GoodNoisy => match self.next_good_noisy(position, history) {
                    None => Stage::ListQuiet,
                    found => return found,
                },
                Stage::ListQuiet if self.wants_quiet => self.list_quiet(position, history),
                Stage::Quiet if self.wants_quiet => match self.take_best() {
                    None => Stage::BadNoisy,
                    found => return found,
                },
                Stage::ListQuiet | Stage::Quiet => Stage::BadNoisy,
                Stage::BadNoisy => {
                    let ranked = *self.moves[..self.deferred].get(self.retried)?;
                    self.retried += 1;
                    return unrank::<P>(ranked);
                }
            }
        }
    }

    #[inline(always)]
    fn list<S: Selection>(&mut self, position: &P, score: impl Fn(P::Move) -> i32) {
        position.each_move::<S>(
            #[inline(always)]
            |mv| {
                if let Err(full) = self.moves.try_push(rank::<P>(mv, score(mv))) {
                    self.overflow.push(full.element());
                }
            },
        );
    }

    fn list_noisy(&mut self, position: &P, history: &History) -> Stage {
        self.list::<Noisy>(
            position,
            #[inline(always)]
            |mv| (position.gain(mv) * victim_weight() + history.noisy(position, mv)) / 2,
        );
        Stage::GoodNoisy
    }

    fn list_quiet(&mut self, position: &P, history: &History) -> Stage {
        let (context, hints) = (self.context, position.hints());
        self.list::<Quiet>(
            position,
            #[inline(always)]
            |mv| {
                let learnt = history.quiet::<P>(QuietMove::new(position, context, mv));
                let promise = position.promise(&hints, mv);
                let promise = i32::from(promise.checks_safely) * safe_check_bonus()
                    + i32::from(position.threatens_by_rule(mv)) * tactic_bonus()
                    + promise.escapes * escape_bonus();
                (learnt + promise) / 2
            },
        );
        Stage::Quiet
    }

    fn next_good_noisy(&mut self, position: &P, history: &History) -> Option<P::Move> {
        loop {
            let mv = self.take_best()?;
            let threshold = self
                .see_threshold
                .unwrap_or_else(|| -history.noisy(position, mv) / good_capture_history_divisor());
            if !position.underpromotes(mv) && position.see_ge(mv, threshold) {
                return Some(mv);
            }
            if self.see_threshold.is_none() {
                if self.moves.try_push(rank::<P>(mv, 0)).is_err() {
                    return Some(mv);
                }
                let last = self.moves.len() - 1;
                self.moves.swap(self.deferred, last);
                self.deferred += 1;
            }
        }
    }

    /// Most nodes need few moves, so picking each in turn beats sorting.
    #[inline(always)]
    fn take_best(&mut self) -> Option<P::Move> {
        loop {
            let waiting = self.moves.iter().enumerate().skip(self.deferred);
            let best = match waiting.map(|(index, &ranked)| ranked | index as i64).max() {
                Some(best) => self.moves.swap_remove(usize::from(best as u16)),
                None => self.overflow.pop()?,
            };
            let mv = unrank::<P>(best);
            if mv != self.tt_move {
                return mv;
            }
        }
    }
}
