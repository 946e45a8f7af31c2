//! Samples made ready for the first layer.
//!
//! Neighbouring samples mostly come from one game. So, as in play, each accumulator is the one
//! before with a few rows added and taken away, which spares most of the first layer's work.

mod chess;

use std::ops::Range;

use arrayvec::ArrayVec;

use super::model::Model;
use super::odds::{logit, sigmoid};
use super::sequence::{Described, SEQUENCE, Sequence};
use crate::board::Color;
use crate::nnue::features::variant::Mirrors;

/// The sequences that pass over a slab together: their neurons stay in the cache.
pub(super) const GROUP: usize = 12;
pub(super) const GROUP_SAMPLES: usize = GROUP * SEQUENCE;

/// How one side's accumulator follows from the last example's.
#[derive(Clone, Default)]
pub(super) struct Change {
    /// Whether it starts from zero instead.
    pub(super) is_fresh: bool,
    /// Places in [`Examples::rows`].
    pub(super) plus: Range<usize>,
    pub(super) minus: Range<usize>,
}

pub(super) struct Example {
    /// By colour.
    pub(super) changes: [Change; 2],
    pub(super) turn: Color,
    pub(super) bucket: usize,
    /// The expected score to learn.
    pub(super) target: f32,
    pub(super) logit: f32,
    /// The loss's slope against the logit.
    pub(super) slope: f32,
}

impl Example {
    /// 0 for the side to move, and 1 for the other.
    #[inline(always)]
    pub(super) fn half(&self, side: usize) -> usize {
        usize::from(side != self.turn as usize)
    }
}

pub(super) struct Examples {
    pub(super) list: Vec<Example>,
    /// Rows of a slab.
    pub(super) rows: Vec<u16>,
    /// The weight of the game's result in each target, beside the score's.
    result_weight: f32,
}

impl Examples {
    pub(super) fn new(result_weight: f32) -> Examples {
        Examples { list: Vec::new(), rows: Vec::new(), result_weight }
    }

    /// The sequences must be for the model's kind of network.
    #[inline(always)]
    pub(super) fn prepare(&mut self, model: &Model, sequences: &[&Sequence]) {
        self.list.clear();
        self.rows.clear();
        let mut samples = ArrayVec::<_, GROUP>::new();
        let mirrors_freely = model.architecture.variant.is_some_and(|it| it.mirrors_freely());
        for (number, sequence) in sequences.iter().enumerate() {
            match sequence {
                Sequence::Chess(more) => samples.push(&more[..]),
                // The data is shuffled, so the number is as good as a coin.
                Sequence::Variant(it) if mirrors_freely && number % 2 == 1 => {
                    self.add_described(model, it, Mirrors::BOTH);
                }
                Sequence::Variant(it) => self.add_described(model, it, it.mirrors),
            }
        }
        if !samples.is_empty() {
            self.add_samples(model, &samples);
        }
    }

    #[inline(always)]
    fn add_described(&mut self, model: &Model, described: &Described, mirrors: Mirrors) {
        let (table, mut rest) = (described.rows.get(mirrors), &described.changes[..]);
        for (number, sample) in described.samples.iter().enumerate() {
            let [gained, lost] =
                sample.changes.map(|count| rest.split_off(..count.into()).unwrap_or_default());
            let changes = [0, 1].map(|side| {
                let row = |&input: &u16| table[usize::from(input)][side];
                let (first, is_fresh) = (self.rows.len(), number == 0);
                self.rows.extend(gained.iter().map(row));
                self.rows.extend(is_fresh.then_some(model.layout.bias as u16));
                let middle = self.rows.len();
                self.rows.extend(lost.iter().map(row));
                Change { is_fresh, plus: first..middle, minus: middle..self.rows.len() }
            });
            self.list.push(Example {
                changes,
                turn: sample.turn,
                bucket: sample.bucket.into(),
                target: self.target(sample.centipawns, sample.half_points),
                logit: logit(sample.known.into()),
                slope: 0.0,
            });
        }
    }

    #[inline(always)]
    fn target(&self, centipawns: i16, half_points: u8) -> f32 {
        let score = sigmoid(logit(centipawns.into()));
        score + (f32::from(half_points) / 2.0 - score) * self.result_weight
    }
}
