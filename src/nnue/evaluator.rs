//! Evaluating along a path of moves. The first layer's accumulators follow each move by adding and taking
//! away a few rows, and only when a position is really evaluated.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::inputs::{Input, MAX_SITUATIONS, View, bucket, each_situation, extra_material};
use super::kernels::{Tile, screlu_dot, update};
use super::network::{BIAS_ONE, CENTIPAWNS_PER_LOGIT, HIDDEN_ONE, OUTPUT_ONE};
use super::simd::{self, Simd, Vectorised};
use super::{MAX_EVALUATION, UNITS_PER_CENTIPAWN, Weights, mating};
use crate::board::{Color, Man, Observer, Position, Role, Square};
use crate::cpu::Level;

/// One position on the path, and the move that led to it. Each array is indexed by colour.
#[derive(Clone)]
pub(crate) struct Step {
    put: ArrayVec<Input, 2>,
    taken: ArrayVec<Input, 2>,
    views: [View; 2],
    is_computed: [bool; 2],
}

impl Step {
    #[inline(always)]
    fn new(views: [View; 2]) -> Step {
        Step { put: ArrayVec::new(), taken: ArrayVec::new(), views, is_computed: [false; 2] }
    }
}

impl Observer for Step {
    #[inline(always)]
    fn put(&mut self, man: Man, square: Square) {
        if let Some(input) = Input::of(man, square) {
            self.put.push(input);
        }
        if man.is(Role::King) {
            self.views[man.color() as usize] = View::new(man.color(), square);
        }
    }

    #[inline(always)]
    fn take(&mut self, man: Man, square: Square) {
        if let Some(input) = Input::of(man, square) {
            self.taken.push(input);
        }
    }
}

pub(crate) struct Evaluator {
    weights: Arc<Weights>,
    level: Level,
    path: Vec<Step>,
    /// A row for each side at each step of the path.
    accumulators: Vec<Tile>,
    /// One side's accumulators with the situations added.
    scratch: Vec<Tile>,
}

impl Evaluator {
    /// An evaluator for paths of up to `plies` moves, in the game that `weights` is for.
    pub(crate) fn new(weights: Arc<Weights>, plies: usize) -> Evaluator {
        let tiles = weights.network.tiles;
        Evaluator {
            weights,
            level: Level::best(),
            path: Vec::with_capacity(plies + 1),
            accumulators: vec![Tile::ZERO; (plies + 1) * 2 * tiles],
            scratch: vec![Tile::ZERO; tiles],
        }
    }

    /// Starts a path at `position`.
    pub(crate) fn reset(&mut self, position: &Position) {
        debug_assert_eq!(position.rules(), self.weights.rules);
        let view = |color| View::new(color, position.board().king(color));
        self.path.clear();
        self.path.push(Step::new([Color::Black, Color::White].map(view)));
        self.evaluate(position);
    }

    /// Steps down the path. The result must be told what the move changes.
    #[inline(always)]
    pub(crate) fn push(&mut self) -> &mut Step {
        let last = self.path.len() - 1;
        self.path.push(Step::new(self.path[last].views));
        &mut self.path[last + 1]
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.path.pop();
    }

    /// Starts a path at `position`, and evaluates it.
    pub(crate) fn evaluate_afresh(&mut self, position: &Position) -> i32 {
        self.reset(position);
        self.evaluate(position)
    }

    /// The worth to the side to move of `position`, whose men are those at the end of the path.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, position: &Position) -> i32 {
        simd::dispatch(self.level, (self, position))
    }

    /// Brings one side's accumulators up to the end of the path.
    #[inline(always)]
    fn catch_up(&mut self, simd: impl Simd, position: &Position, side: usize) {
        let (last, tiles) = (self.path.len() - 1, self.scratch.len());
        let view = self.path[last].views[side];
        let stops = |step: &Step| step.is_computed[side] || step.views[side] != view;
        let known =
            self.path.iter().rposition(stops).filter(|&at| self.path[at].views[side] == view);
        let Some(known) = known else {
            // The king has crossed the middle, so every row is another.
            let inputs = position.men().filter_map(|(square, man)| Input::of(man, square));
            let rows: ArrayVec<u16, 32> = inputs.map(|input| input.row(view)).collect();
            let into = &mut self.accumulators[(2 * last + side) * tiles..][..tiles];
            update(simd, into, self.weights.biases(), &self.weights.men, &rows, &[]);
            self.path[last].is_computed[side] = true;
            return;
        };
        for (at, step) in self.path.iter_mut().enumerate().skip(known + 1) {
            let (plus, minus) = (rows(&step.put, view), rows(&step.taken, view));
            let (before, into) = self.accumulators.split_at_mut((2 * at + side) * tiles);
            let (into, from) = (&mut into[..tiles], &before[before.len() - 2 * tiles..]);
            let table = &self.weights.men;
            // The usual shapes get loops of their own, with no inner loop over the rows.
            match (step.put.len(), step.taken.len()) {
                (1, 1) => update(simd, into, from, table, &plus[..1], &minus[..1]),
                (1, 2) => update(simd, into, from, table, &plus[..1], &minus),
                (put, taken) => update(simd, into, from, table, &plus[..put], &minus[..taken]),
            }
            step.is_computed[side] = true;
        }
    }

    #[inline(always)]
    fn output(&mut self, simd: impl Simd, position: &Position) -> i32 {
        let (men, network) = (position.board(), &*self.weights.network);
        let (last, tiles, bucket) = (self.path.len() - 1, network.tiles, bucket(men));
        let mut situations = ArrayVec::<Input, MAX_SITUATIONS>::new();
        if !position.rules().play_is_orthodox() {
            each_situation(men, position.rules(), |input| situations.push(input));
        }
        let mut total = 0i32;
        for (half, color) in [position.turn(), !position.turn()].into_iter().enumerate() {
            let mut accumulators =
                &self.accumulators[(2 * last + color as usize) * tiles..][..tiles];
            if !situations.is_empty() {
                let view = self.path[last].views[color as usize];
                let rows: ArrayVec<u16, MAX_SITUATIONS> =
                    situations.iter().map(|input| input.row(view)).collect();
                update(simd, &mut self.scratch, accumulators, &network.hidden, &rows, &[]);
                accumulators = &self.scratch;
            }
            let weights = &network.output[(2 * bucket + half) * tiles..][..tiles];
            total = total.wrapping_add(screlu_dot(simd, accumulators, weights, HIDDEN_ONE));
        }
        let known = extra_material(men, position.turn()) + mating::guide(men, position.turn());
        to_units(total, network.output_biases[bucket], known)
    }

    #[cfg(test)]
    pub(super) fn at_level(self, level: Level) -> Evaluator {
        Evaluator { level, ..self }
    }
}

impl Vectorised for (&mut Evaluator, &Position) {
    type Output = i32;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> i32 {
        let (evaluator, position) = self;
        for color in Color::ALL {
            evaluator.catch_up(simd, position, color as usize);
        }
        evaluator.output(simd, position)
    }
}

/// The rows of up to two inputs.
#[inline(always)]
fn rows(inputs: &[Input], view: View) -> [u16; 2] {
    match inputs {
        [] => [0; 2],
        [only] => [only.row(view), 0],
        [first, second, ..] => [first.row(view), second.row(view)],
    }
}

#[inline(always)]
pub(super) fn to_units(total: i32, bias: i16, centipawns: i32) -> i32 {
    const UNITS: i64 = (CENTIPAWNS_PER_LOGIT * UNITS_PER_CENTIPAWN) as i64;
    const TOTAL_ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64 * OUTPUT_ONE as i64;
    let learnt =
        i64::from(total) * UNITS / TOTAL_ONE + i64::from(bias) * UNITS / i64::from(BIAS_ONE);
    (learnt as i32 + centipawns * UNITS_PER_CENTIPAWN).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}
