//! The network in floating point. The same shape holds its gradient and the optimiser's state.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut, from_bytes, from_bytes_mut};
use rand::Rng;

use crate::nnue::Architecture;
use crate::nnue::dense::Tail;
use crate::nnue::inputs::{OUTPUT_BUCKETS, PIECE_ROWS, RULE_ROWS};
use crate::nnue::kernels::{DENSE, TILE};

const TAIL_ROWS: usize = size_of::<Tail>().div_ceil(size_of::<Row>());

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub(super) [f32; TILE]);

impl Row {
    pub(super) const ZERO: Row = Row([0.0; TILE]);

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Row) {
        self.add_times(1.0, other);
    }

    #[inline(always)]
    pub(super) fn add_times(&mut self, factor: f32, other: &Row) {
        for at in 0..TILE {
            self.0[at] += factor * other.0[at];
        }
    }
}

/// Where each part starts in a slab. The pieces' rows come first.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub(super) context: usize,
    /// The rows of one game's own pieces, which end the context.
    own: usize,
    pub(super) bias: usize,
    /// By bucket. A linear head has a row for each side. A dense one has a row for each output,
    /// with the weights from both sides' products.
    pub(super) head: usize,
    /// The output biases or the tails. Only the first slab's are used.
    pub(super) ends: usize,
    /// With several king buckets, the optimiser's state for the step that they take together.
    pub(super) shared: usize,
    pub(super) rows: usize,
}

impl Layout {
    fn of(architecture: Architecture) -> Layout {
        let context = architecture.piece_rows();
        let bias = context + architecture.context_rows();
        let (head_rows, end_rows) = match architecture.is_dense {
            true => (DENSE * OUTPUT_BUCKETS, TAIL_ROWS * OUTPUT_BUCKETS),
            false => (2 * OUTPUT_BUCKETS, 1),
        };
        let (head, ends) = (bias + 1, bias + 1 + head_rows);
        let shared = ends + end_rows;
        let rows = shared + if architecture.king_buckets > 1 { PIECE_ROWS } else { 0 };
        let own = context + Architecture { army: 0, ..architecture }.context_rows();
        Layout { context, own, bias, head, ends, shared, rows }
    }

    /// The rows that belong to one rule each, and not to all games.
    pub(super) fn rules(self) -> Range<usize> {
        self.context..self.context + RULE_ROWS
    }

    /// Whether a row belongs to one rule, or to the pieces of one game from a file.
    pub(super) fn is_particular(self, row: usize) -> bool {
        self.rules().contains(&row) || (self.own..self.bias).contains(&row)
    }
}

/// One slab after another, each with all the numbers of one tile of neurons, so that work on a slab
/// stays in the cache.
#[derive(Clone, PartialEq)]
pub(crate) struct Model {
    pub(crate) architecture: Architecture,
    pub(super) layout: Layout,
    pub(super) rows: Vec<Row>,
}

impl Model {
    pub(super) fn zeros(architecture: Architecture) -> Model {
        let layout = Layout::of(architecture);
        Model { architecture, layout, rows: vec![Row::ZERO; architecture.tiles * layout.rows] }
    }

    /// A fresh model, in which neither the king's bucket nor the context changes anything yet.
    pub(crate) fn random(architecture: Architecture, rng: &mut impl Rng) -> Model {
        let mut model = Model::zeros(architecture);
        let (layout, head_size) = (model.layout, (architecture.width() as f32).sqrt().recip());
        let mut scatter = |numbers: &mut [f32], size: f32| {
            numbers.fill_with(|| rng.random_range(-size..size));
        };
        for slab in model.rows.chunks_mut(layout.rows) {
            scatter(cast_slice_mut(&mut slab[..PIECE_ROWS]), 0.08);
            (1..architecture.king_buckets)
                .for_each(|to| slab.copy_within(..PIECE_ROWS, to * PIECE_ROWS));
            scatter(cast_slice_mut(&mut slab[layout.head..layout.ends]), head_size);
            if architecture.is_dense {
                // A product learns only while both of its neurons are above 0.
                slab[layout.bias].0.fill(0.25);
            }
        }
        for bucket in (0..OUTPUT_BUCKETS).filter(|_| architecture.is_dense) {
            let tail = model.tail_mut(bucket);
            for numbers in [&mut tail.direct[..], tail.second.as_flattened_mut(), &mut tail.output]
            {
                scatter(numbers, 0.2);
            }
            tail.first_biases.fill(0.25);
            tail.second_biases.fill(0.25);
        }
        model
    }

    /// This model in a shape that has all of its parts. It evaluates as before unless the head is
    /// of the other kind, and so starts afresh.
    pub(crate) fn grown(&self, architecture: Architecture, rng: &mut impl Rng) -> Option<Model> {
        let (old, from) = (self.architecture, self.layout);
        let fits = architecture.tiles >= old.tiles
            && (old.king_buckets == 1 || old.king_buckets == architecture.king_buckets)
            && architecture.has_threats >= old.has_threats
            && (old.army == 0
                || (old.army, old.has_threats) == (architecture.army, architecture.has_threats));
        let mut model = fits.then(|| Model::random(architecture, rng))?;
        let (to, keeps_head) = (model.layout, old.is_dense == architecture.is_dense);
        for (index, slab) in model.rows.chunks_mut(to.rows).enumerate() {
            if keeps_head {
                slab[to.head..to.shared].fill(Row::ZERO);
            }
            let Some(known) = self.rows.chunks(from.rows).nth(index) else { continue };
            for pieces in slab[..to.context].chunks_mut(from.context) {
                pieces.copy_from_slice(&known[..from.context]);
            }
            slab[to.context..][..old.context_rows()]
                .copy_from_slice(&known[from.context..from.bias]);
            slab[to.bias] = known[from.bias];
            if keeps_head {
                slab[to.head..to.shared].copy_from_slice(&known[from.head..from.shared]);
            }
        }
        Some(model)
    }

    /// The memory that it takes.
    pub(crate) fn mebibytes(&self) -> usize {
        size_of_val(self.rows.as_slice()) >> 20
    }

    /// Makes every game evaluate as chess does.
    pub(crate) fn forget_rules(&mut self) {
        for slab in self.rows.chunks_mut(self.layout.rows) {
            slab[self.layout.rules()].fill(Row::ZERO);
            slab[self.layout.own..self.layout.bias].fill(Row::ZERO);
        }
    }

    #[inline(always)]
    pub(super) fn tail(&self, bucket: usize) -> &Tail {
        let bytes: &[u8] = cast_slice(&self.rows[self.layout.ends + bucket * TAIL_ROWS..]);
        from_bytes(&bytes[..size_of::<Tail>()])
    }

    #[inline(always)]
    pub(super) fn tail_mut(&mut self, bucket: usize) -> &mut Tail {
        let rows = &mut self.rows[self.layout.ends + bucket * TAIL_ROWS..];
        from_bytes_mut(&mut cast_slice_mut(rows)[..size_of::<Tail>()])
    }
}
