//! The network in floating point. The same shape holds its gradient and the optimiser's state.

use std::iter::StepBy;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut, from_bytes, from_bytes_mut};
use rand::Rng;

use crate::board::Color;
use crate::board::chess::Square;
use crate::board::fairy::Definition;
use crate::nnue::Architecture;
use crate::nnue::dense::Tail;
use crate::nnue::features::variant::Variant;
use crate::nnue::features::{OUTPUT_BUCKETS, PIECE_ROWS, PLANE, View};
use crate::nnue::kernels::{DENSE, TILE};

const TAIL_ROWS: usize = size_of::<Tail>().div_ceil(size_of::<Row>());

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub(super) [f32; TILE]);

impl Row {
    pub(super) const ZERO: Row = Row([0.0; TILE]);

    #[inline(always)]
    pub(super) fn span(&self, half: usize) -> &[f32; SPAN] {
        &self.0.as_chunks().0[half]
    }

    #[inline(always)]
    pub(super) fn span_mut(&mut self, half: usize) -> &mut [f32; SPAN] {
        &mut self.0.as_chunks_mut().0[half]
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Row) {
        self.add_times(1.0, other);
    }

    #[inline(always)]
    pub(super) fn add_times(&mut self, factor: f32, other: &Row) {
        add_span(&mut self.0, factor, &other.0);
    }
}

/// Half of a row: eight of AVX2's registers, so that sums stay in them and none waits for another.
pub(super) const SPAN: usize = TILE / 2;

#[inline(always)]
pub(super) fn add_span<const N: usize>(sums: &mut [f32; N], factor: f32, span: &[f32; N]) {
    for at in 0..N {
        sums[at] = span[at].mul_add(factor, sums[at]);
    }
}

/// Rows that mean much the same: one piece in each king bucket, or one threat on each square. Each
/// sees little of the data, so they learn together.
pub(super) struct Family(pub(super) StepBy<Range<usize>>);

impl Family {
    pub(super) fn all(architecture: Architecture) -> impl Iterator<Item = Family> {
        let related = architecture.variant.into_iter().flat_map(|variant| variant.related_rows());
        let (context, has_buckets) = (architecture.piece_rows(), architecture.king_buckets > 1);
        let pieces = (0..PIECE_ROWS).map(move |first| (first..context).step_by(PIECE_ROWS));
        let planes = (context + architecture.context_rows()..).take(architecture.threat_rows());
        let threats = planes
            .step_by(PLANE)
            .flat_map(|at| [0, 1].map(|side| (at + side..at + PLANE).step_by(2)));
        let related = related.map(|rows| rows.step_by(1));
        pieces.filter(move |_| has_buckets).chain(threats).chain(related).map(Family)
    }
}

/// Where each part starts in a slab. The pieces' rows come first.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Layout {
    pub(super) context: usize,
    pub(super) threats: usize,
    pub(super) bias: usize,
    /// By bucket. A linear head has a row for each side. A dense one has a row for each output,
    /// with the weights from both sides' products.
    pub(super) head: usize,
    /// The output biases or the tails. Only the first slab's are used.
    pub(super) ends: usize,
    /// The optimiser's state for the step that each [`Family`] takes together.
    pub(super) shared: usize,
    pub(super) rows: usize,
}

impl Layout {
    fn of(architecture: Architecture) -> Layout {
        let context = architecture.piece_rows();
        let threats = context + architecture.context_rows();
        let bias = threats + architecture.threat_rows();
        let (head_rows, end_rows) = match architecture.is_dense {
            true => (DENSE * OUTPUT_BUCKETS, TAIL_ROWS * OUTPUT_BUCKETS),
            false => (2 * OUTPUT_BUCKETS, 1),
        };
        let (head, ends) = (bias + 1, bias + 1 + head_rows);
        let shared = ends + end_rows;
        let rows = shared + Family::all(architecture).count();
        Layout { context, threats, bias, head, ends, shared, rows }
    }

    /// The rows that belong to one rule, or to the pieces of one game from a file.
    pub(super) fn particular(self) -> Range<usize> {
        self.context..self.threats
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
            match architecture.variant {
                None => scatter(cast_slice_mut(&mut slab[..PIECE_ROWS]), 0.08),
                Some(variant) => (variant.piece_rows())
                    .for_each(|rows| scatter(cast_slice_mut(&mut slab[rows]), 0.02)),
            }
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
            if architecture.variant.is_some() {
                // It starts by adding nothing to what is known.
                (tail.direct, tail.output) = Zeroable::zeroed();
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
            && architecture.king_buckets >= old.king_buckets
            && architecture.has_threats >= old.has_threats
            && [0, architecture.army].contains(&old.army)
            && architecture.variant == old.variant;
        let mut model = fits.then(|| Model::random(architecture, rng))?;
        let (to, keeps_head) = (model.layout, old.is_dense == architecture.is_dense);
        for (index, slab) in model.rows.chunks_mut(to.rows).enumerate() {
            if keeps_head {
                slab[to.head..to.shared].fill(Row::ZERO);
            }
            let Some(known) = self.rows.chunks(from.rows).nth(index) else { continue };
            if architecture.king_buckets == old.king_buckets {
                slab[..to.context].copy_from_slice(&known[..from.context]);
            } else {
                // Each finer bucket lies within one coarser one.
                for king in Square::ALL {
                    let [coarse, fine] = [old, architecture]
                        .map(|it| View::new(Color::White, king, it.king_buckets).first_row());
                    slab[fine..][..PIECE_ROWS].copy_from_slice(&known[coarse..][..PIECE_ROWS]);
                }
            }
            slab[to.context..][..old.context_rows()].copy_from_slice(&known[from.particular()]);
            slab[to.threats..][..old.threat_rows()]
                .copy_from_slice(&known[from.threats..from.bias]);
            slab[to.bias] = known[from.bias];
            if keeps_head {
                slab[to.head..to.shared].copy_from_slice(&known[from.head..from.shared]);
            }
        }
        Some(model)
    }

    /// This model with rows of its own for all that `game` has, if it can be stretched to that. It
    /// evaluates the game as before.
    pub(super) fn specialised(&self, game: &Definition) -> Option<Model> {
        let variant = Variant::of(game);
        let rows = self.architecture.variant?.rows_for(&variant, game)?;
        let mut model = Model::zeros(Architecture { variant: Some(variant), ..self.architecture });
        let (from, to) = (self.layout, model.layout);
        for (slab, known) in model.rows.chunks_mut(to.rows).zip(self.rows.chunks(from.rows)) {
            for (own, row) in slab.iter_mut().zip(&rows) {
                *own = row.map_or(Row::ZERO, |row| known[usize::from(row)]);
            }
            slab[to.bias..to.shared].copy_from_slice(&known[from.bias..from.shared]);
            // Where the armies differ, White has the second bucket.
            slab.copy_within(to.head..to.head + DENSE, to.head + DENSE);
        }
        *model.tail_mut(1) = *self.tail(0);
        Some(model)
    }

    /// The memory that it takes.
    pub(crate) fn mebibytes(&self) -> usize {
        size_of_val(self.rows.as_slice()) >> 20
    }

    /// Makes every game evaluate as chess does.
    pub(crate) fn forget_rules(&mut self) {
        for slab in self.rows.chunks_mut(self.layout.rows) {
            slab[self.layout.particular()].fill(Row::ZERO);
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
