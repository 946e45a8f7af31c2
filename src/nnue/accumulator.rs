//! The accumulators along a path of moves. Each follows from the one before by adding and taking
//! away a few rows, and only when a position is really evaluated.

use arrayvec::ArrayVec;

use super::Weights;
use super::features::stand_in::input_of;
use super::features::{Input, Placement, View};
use super::kernels::{Tile, combine, update};
use super::simd::Simd;
use crate::board::chess::{self, Bitboard, Piece, Square};
use crate::board::fairy::{self, on_chessboard};
use crate::board::{self, Color, Man, Role};

/// One position on the path, and the move that led to it. Each array is indexed by colour.
#[derive(Clone)]
pub(crate) struct Step {
    /// A castling that brings a piece in by a gate puts three.
    put: ArrayVec<Input, 3>,
    taken: ArrayVec<Input, 2>,
    kings: [Square; 2],
    is_computed: [bool; 2],
}

impl Step {
    #[inline(always)]
    fn new(kings: [Square; 2]) -> Step {
        Step { put: ArrayVec::new(), taken: ArrayVec::new(), kings, is_computed: [false; 2] }
    }

    /// For a game from a file, where a side may have any number of kings.
    #[inline(always)]
    pub(crate) fn find_kings(&mut self, men: &impl Placement) {
        self.kings = [men.king(Color::Black), men.king(Color::White)];
    }
}

impl chess::Observer for Step {
    #[inline(always)]
    fn put(&mut self, man: Piece, square: Square) {
        if let Some(input) = Input::of(man, square) {
            self.put.push(input);
        }
        if man.is(Role::King) {
            self.kings[man.color() as usize] = square;
        }
    }

    #[inline(always)]
    fn take(&mut self, man: Piece, square: Square) {
        if let Some(input) = Input::of(man, square) {
            self.taken.push(input);
        }
    }
}

impl fairy::Observer for Step {
    #[inline(always)]
    fn put(&mut self, man: Man, square: board::Square) {
        self.put.push(input_of(man, on_chessboard(square)));
    }

    #[inline(always)]
    fn take(&mut self, man: Man, square: board::Square) {
        self.taken.push(input_of(man, on_chessboard(square)));
    }
}

/// The last accumulator that was refreshed in one view, and the pieces that it holds.
#[derive(Clone)]
struct CacheEntry<P> {
    men: P,
    neurons: Vec<Tile>,
}

pub(super) struct AccumulatorStack<P> {
    tiles: usize,
    /// By colour and king's square.
    views: [[View; 64]; 2],
    path: Vec<Step>,
    /// A row for each side at each step of the path.
    neurons: Vec<Tile>,
    /// By [`View::index`].
    refresh_cache: Vec<CacheEntry<P>>,
}

impl<P: Placement> AccumulatorStack<P> {
    pub(super) fn new(weights: &Weights, plies: usize) -> Self {
        let architecture = weights.network.architecture;
        let (tiles, buckets) = (architecture.tiles, architecture.king_buckets);
        let views =
            |color| Square::ALL.map(|king| View::new(color, king, buckets).with_planes(P::PLANES));
        let empty = CacheEntry { men: P::EMPTY, neurons: weights.network.biases.clone() };
        AccumulatorStack {
            tiles,
            views: [Color::Black, Color::White].map(views),
            path: Vec::with_capacity(plies + 1),
            neurons: vec![Tile::ZERO; (plies + 1) * 2 * tiles],
            refresh_cache: vec![empty; View::PER_BUCKET * buckets],
        }
    }

    pub(super) fn reset(&mut self, men: &P) {
        self.path.clear();
        self.path.push(Step::new([Color::Black, Color::White].map(|color| men.king(color))));
    }

    #[inline(always)]
    pub(super) fn push(&mut self) -> &mut Step {
        let last = self.path.len() - 1;
        self.path.push(Step::new(self.path[last].kings));
        &mut self.path[last + 1]
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.path.pop();
    }

    /// One side's view and accumulator at the end of the path, once it has caught up.
    #[inline(always)]
    pub(super) fn last(&self, color: Color) -> (View, &[Tile]) {
        let (last, side) = (self.path.len() - 1, color as usize);
        let neurons = &self.neurons[(2 * last + side) * self.tiles..][..self.tiles];
        (self.views[side][self.path[last].kings[side].to_usize()], neurons)
    }

    /// Brings one side's accumulator up to the end of the path, where `men` stand.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, simd: impl Simd, table: &[Tile], men: &P, color: Color) {
        let (side, tiles, (view, _)) = (color as usize, self.tiles, self.last(color));
        let sees_alike = |step: &Step| self.views[side][step.kings[side].to_usize()] == view;
        let stop = self.path.iter().rposition(|step| step.is_computed[side] || !sees_alike(step));
        let Some(known) = stop.filter(|&at| sees_alike(&self.path[at])) else {
            return self.refresh(simd, table, men, side, view);
        };
        for (at, step) in self.path.iter_mut().enumerate().skip(known + 1) {
            let (plus, minus) = (rows(&step.put, view), rows(&step.taken, view));
            let (before, into) = self.neurons.split_at_mut((2 * at + side) * tiles);
            let (into, from) = (&mut into[..tiles], &before[before.len() - 2 * tiles..]);
            // The usual shapes get loops of their own, with no inner loop over the rows.
            match (step.put.len(), step.taken.len()) {
                (1, 1) => update(simd, into, from, table, &plus[..1], &minus[..1]),
                (1, 2) => update(simd, into, from, table, &plus[..1], &minus[..2]),
                (put, taken) => update(simd, into, from, table, &plus[..put], &minus[..taken]),
            }
            step.is_computed[side] = true;
        }
    }

    /// In a new view every row is another, but the last position in that view had most of them.
    #[inline(always)]
    fn refresh(&mut self, simd: impl Simd, table: &[Tile], men: &P, side: usize, view: View) {
        let (last, tiles) = (self.path.len() - 1, self.tiles);
        let entry = &mut self.refresh_cache[view.index()];
        let changed = entry.men.differences(men);
        let (plus, minus) = (rows_on(men, changed, view), rows_on(&entry.men, changed, view));
        entry.men = *men;
        let into = &mut self.neurons[(2 * last + side) * tiles..];
        for (index, (cached, into)) in entry.neurons.iter_mut().zip(into).enumerate() {
            let (plus, minus) = (plus.iter().copied(), minus.iter().copied());
            let tile = combine(simd, cached, (table, tiles, index), plus, minus);
            (*cached, *into) = (tile, tile);
        }
        self.path[last].is_computed[side] = true;
    }
}

#[inline(always)]
fn rows_on(men: &impl Placement, squares: Bitboard, view: View) -> ArrayVec<u16, 64> {
    let mut rows = ArrayVec::new();
    for square in squares & men.occupied() {
        if let Some(input) = men.input_on(square) {
            rows.push(input.piece_row(view));
        }
    }
    rows
}

/// The rows of up to three inputs.
#[inline(always)]
fn rows(inputs: &[Input], view: View) -> [u16; 3] {
    let row = |at: usize| inputs.get(at).map_or(0, |input| input.piece_row(view));
    [row(0), row(1), row(2)]
}
