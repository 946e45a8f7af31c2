//! Games for the teacher to score. A label is a static evaluation, so the moves need only lead to
//! varied and plausible positions: our own network picks each from a few, looking at captures alone.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::TeacherNetwork;
use super::evaluator::TeacherEvaluator;
use crate::board::{Game, MAX_MOVES, Move, Noisy, Position, Quiet, Role};
use crate::nnue::{Evaluator, UNITS_PER_CENTIPAWN, Weights};
use crate::players::{Choice, Fault, Player, Thought, Turn};
use crate::search::Score;

/// The quiet moves that are tried, and more while the best loses over [`TOLERATED_LOSS`].
const QUIET_CANDIDATES: usize = 5;
const TOLERATED_LOSS: i32 = 50 * UNITS_PER_CENTIPAWN;
const MAX_PLIES: usize = 5;
/// Beyond every evaluation.
const INFINITE: i32 = 1 << 20;

pub(crate) struct Teacher {
    labeller: TeacherEvaluator,
    evaluator: Evaluator,
}

impl Teacher {
    pub(crate) fn new(network: Arc<TeacherNetwork>, own: Arc<Weights>) -> Teacher {
        let evaluator = Evaluator::new(own, MAX_PLIES);
        Teacher { labeller: TeacherEvaluator::new(network), evaluator }
    }

    /// The best of the sound captures and some quiet moves, and its value.
    fn pick(&mut self, position: &Position, rng: &mut SmallRng) -> Option<(Move, i32)> {
        let enough = self.evaluator.reset(position) - TOLERATED_LOSS;
        let mut best = None;
        let mut consider = |teacher: &mut Teacher, mv| {
            let alpha = best.map_or(-INFINITE, |(_, value)| value);
            let value = teacher.try_move(position, mv, alpha, INFINITE, 1);
            best = best.filter(|_| value <= alpha).or(Some((mv, value)));
            alpha.max(value)
        };
        let mut value = -INFINITE;
        for mv in sound_captures(position) {
            value = consider(self, mv);
        }
        let mut quiets = ArrayVec::<Move, MAX_MOVES>::new();
        position.each_move::<Quiet>(|mv| quiets.push(mv));
        let mut tried = 0;
        while !quiets.is_empty() && (tried < QUIET_CANDIDATES || value < enough) {
            let mv = quiets.swap_remove(rng.random_range(0..quiets.len() as u32) as usize);
            if position.see_ge(mv, 0) {
                (value, tried) = (consider(self, mv), tried + 1);
            }
        }
        best.or_else(|| Some((*position.legal_moves().first()?, enough)))
    }

    fn try_move(
        &mut self,
        position: &Position,
        mv: Move,
        alpha: i32,
        beta: i32,
        ply: usize,
    ) -> i32 {
        let mut next = *position;
        position.play_into(mv, &mut next, self.evaluator.push());
        let value = -self.qsearch(&next, -beta, -alpha, ply);
        self.evaluator.pop();
        value
    }

    fn qsearch(&mut self, position: &Position, alpha: i32, beta: i32, ply: usize) -> i32 {
        let mut best = self.evaluator.evaluate(position);
        if best < beta && ply < MAX_PLIES {
            for mv in sound_captures(position).take(2) {
                best = best.max(self.try_move(position, mv, alpha.max(best), beta, ply + 1));
                if best >= beta {
                    break;
                }
            }
        }
        best
    }
}

/// The captures and promotions that lose nothing, the greatest gain first.
fn sound_captures(position: &Position) -> impl Iterator<Item = Move> {
    let mut moves = ArrayVec::<Move, MAX_MOVES>::new();
    position.each_move::<Noisy>(|mv| moves.push(mv));
    let worth = |role: Option<Role>| role.map_or(0, Role::worth);
    moves.sort_by_key(|&mv| -worth(position.captured(mv)) - worth(mv.promotion()));
    moves.into_iter().filter(|&mv| position.see_ge(mv, 0))
}

impl Player for Teacher {
    fn new_game(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    fn choose(&mut self, game: &Game, _: &Turn) -> Result<Choice, Fault> {
        let position = game.position();
        let seed = game.start().key() ^ position.key().wrapping_add(game.moves().len() as u64);
        let (mv, value) = self
            .pick(position, &mut SmallRng::seed_from_u64(seed))
            .ok_or_else(|| Fault::Illegal("(none)".into()))?;
        // Training skips the positions that are not quiet, so those are not worth the teacher's time.
        let centipawns = match position.in_check() || position.is_noisy(mv) {
            true => value / UNITS_PER_CENTIPAWN,
            false => self.labeller.centipawns(position),
        };
        let thought = Thought { score: Some(Score::Centipawns(centipawns)), ..Thought::default() };
        Ok(Choice { mv, thought: Some(thought) })
    }
}
