//! Move ordering in stages, so that a cutoff saves generating the rest.

use arrayvec::ArrayVec;

use super::history::{Context, History, QuietMove};
use super::params::*;
use crate::board::{MAX_MOVES, Move, Noisy, Position, Quiet, Selection};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// A score above a move's bits, so that the greatest number is the best move.
type Ranked = i32;

fn rank(mv: Move, score: i32) -> Ranked {
    score.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(mv.bits())
}

pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    context: Context,
    wants_quiet: bool,
    /// Quiescence drops the captures that lose more than this, where the main search defers them.
    see_threshold: Option<i32>,
    /// The first `deferred` are bad captures, and the rest have yet to be picked.
    moves: ArrayVec<Ranked, MAX_MOVES>,
    deferred: usize,
    retried: usize,
}

impl MovePicker {
    /// Yields every legal move once, starting with the table's if that is legal.
    #[inline(always)]
    pub(super) fn all(tt_move: Option<Move>, context: Context) -> MovePicker {
        MovePicker {
            stage: Stage::TtMove,
            tt_move,
            context,
            wants_quiet: true,
            see_threshold: None,
            moves: ArrayVec::new(),
            deferred: 0,
            retried: 0,
        }
    }

    /// Leaves out the quiet moves and the captures that gain less than `threshold`.
    pub(super) fn keep_to_good_captures(&mut self, position: &Position, threshold: i32) {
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
    pub(super) fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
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
                    return Move::from_bits(ranked as u16);
                }
            }
        }
    }

    #[inline(always)]
    fn list<S: Selection>(&mut self, position: &Position, score: impl Fn(Move) -> i32) {
        if position.rules().is_defined() {
            // Only a freak position fills the list, and then loses its last moves.
            position.each_move::<S>(|mv| _ = self.moves.try_push(rank(mv, score(mv))));
        } else {
            position.each_move::<S>(
                #[inline(always)]
                |mv| self.moves.push(rank(mv, score(mv))),
            );
        }
    }

    fn list_noisy(&mut self, position: &Position, history: &History) -> Stage {
        let (rules, worth) = (position.rules(), position.rules().worths());
        self.list::<Noisy>(
            position,
            #[inline(always)]
            |mv| {
                let promotion =
                    mv.promotion().filter(|&role| rules.is_best_promotion(role, position.turn()));
                let gain = position.captured(mv).map_or(0, worth) + promotion.map_or(0, worth);
                (gain * victim_weight() + history.noisy(position, mv)) / 2
            },
        );
        Stage::GoodNoisy
    }

    fn list_quiet(&mut self, position: &Position, history: &History) -> Stage {
        let (context, hints) = (self.context, position.hints());
        self.list::<Quiet>(
            position,
            #[inline(always)]
            |mv| {
                let (man, learnt) =
                    (position.mover(mv), history.quiet(QuietMove::new(position, context, mv)));
                let promise = i32::from(hints.checks_safely(man, mv)) * safe_check_bonus()
                    + i32::from(position.threatens_by_rule(mv)) * tactic_bonus()
                    + hints.escapes(man, mv) * escape_bonus();
                (learnt + promise) / 2
            },
        );
        Stage::Quiet
    }

    fn next_good_noisy(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let mv = self.take_best()?;
            let threshold = self
                .see_threshold
                .unwrap_or_else(|| -history.noisy(position, mv) / good_capture_history_divisor());
            let underpromotes = mv
                .promotion()
                .is_some_and(|role| !position.rules().is_best_promotion(role, position.turn()));
            if !underpromotes && position.see_ge(mv, threshold) {
                return Some(mv);
            }
            if self.see_threshold.is_none() {
                self.moves.push(rank(mv, 0));
                let last = self.moves.len() - 1;
                self.moves.swap(self.deferred, last);
                self.deferred += 1;
            }
        }
    }

    /// Most nodes need few moves, so picking each in turn beats sorting.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        loop {
            let waiting = self.moves.iter().enumerate().skip(self.deferred);
            let best =
                waiting.map(|(index, &ranked)| i64::from(ranked) << 32 | index as i64).max()?;
            let mv = Move::from_bits(self.moves.swap_remove(best as u32 as usize) as u16);
            if mv != self.tt_move {
                return mv;
            }
        }
    }
}
