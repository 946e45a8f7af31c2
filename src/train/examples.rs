//! Samples made ready for the first layer.
//!
//! Neighbouring samples mostly come from one game. So, as in play, each accumulator is the one
//! before with a few rows added and taken away, which spares most of the first layer's work.

use std::ops::Range;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::model::Model;
use super::odds::{logit, sigmoid};
use super::samples::Sample;
use super::sequence::{Described, SEQUENCE, Sequence};
use crate::board::chess::{Bitboard, Men};
use crate::board::fairy::{self, Definition, State};
use crate::board::{Color, Rules};
use crate::nnue::Architecture;
use crate::nnue::features::threats::Threats;
use crate::nnue::features::variant::{Mirrors, Rows};
use crate::nnue::features::{Context, Features, Input, View, chess, output_bucket, stand_in};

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
    /// Those of a variant network's inputs.
    variant_rows: Option<Rows>,
    /// The weight of the game's result in each target, beside the score's.
    result_weight: f32,
}

/// What the first layer sees of a position.
struct Sight {
    men: Men,
    rules: Rules,
    game: Option<Arc<Definition>>,
    inputs: Inputs,
}

impl Sight {
    /// Becomes that of `sample`. Gives the centipawns that the network is not asked to find.
    #[inline(always)]
    fn look_at(&mut self, sample: &Sample, architecture: Architecture) -> i32 {
        if self.rules != sample.rules {
            (self.rules, self.game) = (sample.rules, sample.rules.definition());
        }
        self.men = sample.board();
        let (Inputs { context, threats }, men, rules) =
            (&mut self.inputs, &self.men, self.rules.set);
        context.clear();
        threats.clear();
        let Some(game) = &self.game else {
            chess::context(men, rules, context);
            if architecture.has_threats {
                chess::threats(men, rules, threats);
            }
            return chess::extra_material(men, sample.turn);
        };
        let men = men.on(men.occupied()).map(|(square, man)| (square.into(), man.into()));
        let mut position = fairy::Position { game, state: State::new(rules, men, sample.turn) };
        position.checks = sample.checks;
        position.context(architecture.own_rows(), context);
        if architecture.has_threats {
            Features::threats(&position, threats);
        }
        stand_in::balance(&position)
    }
}

/// Those that depend on several pieces.
#[derive(Default)]
struct Inputs {
    context: Context,
    threats: Threats,
}

impl Examples {
    pub(super) fn new(architecture: Architecture, result_weight: f32) -> Examples {
        let variant_rows = architecture.variant.as_ref().map(Rows::new);
        Examples { list: Vec::new(), rows: Vec::new(), variant_rows, result_weight }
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
        let (Some(table), mut rest) = (&self.variant_rows, &described.changes[..]) else { return };
        for (number, sample) in described.samples.iter().enumerate() {
            let [gained, lost] =
                sample.changes.map(|count| rest.split_off(..count.into()).unwrap_or_default());
            let changes = [0, 1].map(|side| {
                let row = |&input: &u16| table.get(mirrors)[usize::from(input)][side];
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

    #[inline(always)]
    fn add_samples(&mut self, model: &Model, samples: &[&[Sample]]) {
        let (architecture, layout) = (model.architecture, model.layout);
        let empty = || Sight {
            men: Men::EMPTY,
            rules: Rules::CHESS,
            game: None,
            inputs: Inputs::default(),
        };
        let (mut now, mut before, mut views) = (&mut empty(), &mut empty(), [None; 2]);
        let (mut gained, mut lost) = (Inputs::default(), Inputs::default());
        for sample in samples.iter().copied().flatten() {
            let known = now.look_at(sample, architecture);
            let (new, old) = (&now.inputs, &before.inputs);
            differences(&new.context, &old.context, &mut gained.context, &mut lost.context);
            differences(&new.threats, &old.threats, &mut gained.threats, &mut lost.threats);
            // A knight's count is in the context, and an extra jumper has no other inputs.
            let moved = now.men.differences(&before.men);
            let is_near = now.rules == before.rules && moved.count() < now.men.occupied().count();
            let mut changes = [Change::default(), Change::default()];
            for color in Color::ALL {
                let view = View::new(color, now.men.king(color), architecture.king_buckets);
                let sees_alike = views[color as usize].replace(view) == Some(view);
                let change = &mut changes[color as usize];
                if is_near && sees_alike {
                    change.plus = self.add_rows(model, now, moved, &gained, view);
                    change.minus = self.add_rows(model, before, moved, &lost, view);
                } else {
                    change.is_fresh = true;
                    change.plus = self.add_rows(model, now, Bitboard::FULL, &now.inputs, view);
                    self.rows.push(layout.bias as u16);
                    change.plus.end += 1;
                }
            }
            self.list.push(Example {
                changes,
                turn: sample.turn,
                bucket: output_bucket(now.men.occupied().count()),
                target: self.target(sample.centipawns, sample.half_points),
                logit: logit(known),
                slope: 0.0,
            });
            std::mem::swap(&mut now, &mut before);
        }
    }

    /// Lists the rows of the pieces on `squares`, and of `inputs`.
    #[inline(always)]
    fn add_rows(
        &mut self,
        model: &Model,
        sight: &Sight,
        squares: Bitboard,
        inputs: &Inputs,
        view: View,
    ) -> Range<usize> {
        let (first, context) = (self.rows.len(), model.layout.context as u16);
        for (mut square, mut man) in sight.men.on(squares & sight.men.occupied()) {
            if let Some(game) = &sight.game {
                let own = model.architecture.own_rows().own_inputs(game, man, square);
                self.rows.extend(own.map(|input| context + input.context_row(view)));
                let Some(stand_in) = stand_in::stand_in(game, man, square) else { continue };
                (man, square) = stand_in;
            }
            self.rows.extend(Input::of(man, square).map(|input| input.piece_row(view)));
            if !sight.rules.set.play_is_orthodox() {
                let corrections = chess::corrections_of(man, square, sight.rules.set);
                self.rows.extend(corrections.map(|input| context + input.context_row(view)));
            }
        }
        self.rows.extend(inputs.context.iter().map(|input| context + input.context_row(view)));
        let threats = model.layout.threats as u16;
        self.rows.extend(inputs.threats.iter().map(|threat| threats + threat.row(view)));
        first..self.rows.len()
    }
}

/// An input may occur more than once.
#[inline(always)]
fn differences<T: Copy + PartialEq, const N: usize>(
    now: &[T],
    before: &[T],
    gained: &mut ArrayVec<T, N>,
    lost: &mut ArrayVec<T, N>,
) {
    gained.clear();
    lost.clear();
    lost.extend(before.iter().copied());
    for input in now {
        match lost.iter().position(|other| other == input) {
            Some(index) => _ = lost.swap_remove(index),
            None => gained.push(*input),
        }
    }
}
