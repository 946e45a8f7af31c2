//! Move ordering in stages, so that a cutoff saves generating the rest.

use arrayvec::ArrayVec;

use super::history::{Context, History, QuietMove};
use super::params::*;
use super::ranked::RankedMoves;
use super::tt::TranspositionTable;
use crate::board::{Noisy, Quiet, Searchable, Selection};
use crate::cpu::Level;

/// A file may give its pieces any worth, and a score must stay in bounds.
const MOST_GAIN: i32 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

pub(super) struct MovePicker<P: Searchable> {
    stage: Stage,
    tt_move: Option<P::Move>,
    context: Context,
    wants_quiet: bool,
    /// Quiescence drops the captures that lose more than this, where the main search defers them.
    see_threshold: Option<i32>,
    moves: RankedMoves<P::Move>,
    upcoming: Option<P::Move>,
    /// The captures that lose, which come last while there is room for them here.
    deferred: ArrayVec<P::Move, 32>,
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
            moves: RankedMoves::new(),
            upcoming: None,
            deferred: ArrayVec::new(),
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
    pub(super) fn next(
        &mut self,
        position: &P,
        history: &History,
        tt: &TranspositionTable,
    ) -> Option<P::Move> {
        loop {
            self.stage = match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::ListNoisy;
                    match self.tt_move {
                        Some(mv) if position.is_legal(mv) => return Some(mv),
                        _ => Stage::ListNoisy,
                    }
                }
                Stage::ListNoisy => self.list_noisy(position, history, tt),
                Stage::GoodNoisy => match self.next_good_noisy(position, history) {
                    None => Stage::ListQuiet,
                    found => return found,
                },
                Stage::ListQuiet if self.wants_quiet => {
                    self.list_quiet(position, history);
                    self.look_ahead(position, tt);
                    Stage::Quiet
                }
                Stage::Quiet if self.wants_quiet => match self.look_ahead(position, tt) {
                    None => Stage::BadNoisy,
                    found => return found,
                },
                Stage::ListQuiet | Stage::Quiet => Stage::BadNoisy,
                Stage::BadNoisy => {
                    self.retried += 1;
                    return self.deferred.get(self.retried - 1).copied();
                }
            }
        }
    }

    #[inline(always)]
    fn list<S: Selection>(&mut self, position: &P, score: impl Fn(P::Move) -> i32) {
        self.moves.clear();
        position.each_move::<S>(
            #[inline(always)]
            |mv| self.moves.add(mv),
        );
        self.moves.rank(score);
    }

    #[inline(always)]
    fn list_noisy(&mut self, position: &P, history: &History, tt: &TranspositionTable) -> Stage {
        self.list::<Noisy>(
            position,
            #[inline(always)]
            |mv| {
                tt.prefetch(position.likely_key_after(mv));
                position.gain(mv).min(MOST_GAIN) * victim_weight() + history.noisy(position, mv)
            },
        );
        Stage::GoodNoisy
    }

    fn list_quiet(&mut self, position: &P, history: &History) {
        Level::best().run(
            #[inline(always)]
            || self.rank_quiet(position, history),
        );
    }

    #[inline(always)]
    fn rank_quiet(&mut self, position: &P, history: &History) {
        history.prefetch_quiet(position, self.context);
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
                learnt + promise
            },
        );
    }

    /// Gives the upcoming move, and picks the one after it, whose entry in the table then has a whole
    /// search's time to reach the cache.
    #[inline(always)]
    fn look_ahead(&mut self, position: &P, tt: &TranspositionTable) -> Option<P::Move> {
        let later = self.take_best().inspect(|&mv| tt.prefetch(position.likely_key_after(mv)));
        std::mem::replace(&mut self.upcoming, later)
    }

    #[inline(always)]
    fn next_good_noisy(&mut self, position: &P, history: &History) -> Option<P::Move> {
        loop {
            let mv = self.take_best()?;
            let threshold = self
                .see_threshold
                .unwrap_or_else(|| -history.noisy(position, mv) / good_capture_history_divisor());
            if !position.underpromotes(mv) && position.see_ge(mv, threshold) {
                return Some(mv);
            }
            if self.see_threshold.is_none() && self.deferred.try_push(mv).is_err() {
                return Some(mv);
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<P::Move> {
        let best = self.moves.take_best();
        if best.is_some() && best == self.tt_move { self.moves.take_best() } else { best }
    }
}
