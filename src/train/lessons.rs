//! Samples made ready for the first layer.
//!
//! Neighbouring samples mostly come from one game. So, as in play, each accumulator is the one
//! before with a few rows added and taken away, which spares most of the first layer's work.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::model::Model;
use super::odds::{logit, sigmoid};
use super::samples::Sample;
use crate::board::{Bitboard, Color, Men, Rules};
use crate::nnue::defined;
use crate::nnue::inputs::{Context, Input, View, context, extra_material, output_bucket};
use crate::nnue::threats::{Threats, list_threats};

/// How one side's accumulator follows from the last lesson's.
#[derive(Clone, Default)]
pub(super) struct Change {
    /// Whether it starts from zero instead.
    pub(super) is_fresh: bool,
    /// Places in [`Lessons::rows`].
    pub(super) plus: Range<usize>,
    pub(super) minus: Range<usize>,
}

pub(super) struct Lesson {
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

impl Lesson {
    /// 0 for the side to move, and 1 for the other.
    #[inline(always)]
    pub(super) fn half(&self, side: usize) -> usize {
        usize::from(side != self.turn as usize)
    }
}

#[derive(Default)]
pub(super) struct Lessons {
    pub(super) list: Vec<Lesson>,
    /// Rows of a slab.
    pub(super) rows: Vec<u16>,
}

/// What the first layer sees of a position.
struct Features {
    men: Men,
    rules: Rules,
    inputs: Inputs,
}

/// Those that depend on several pieces.
#[derive(Default)]
struct Inputs {
    context: Context,
    threats: Threats,
}

impl Lessons {
    #[inline(always)]
    pub(super) fn prepare(&mut self, model: &Model, runs: &[&[Sample]], result_weight: f32) {
        self.list.clear();
        self.rows.clear();
        let (architecture, layout) = (model.architecture, model.layout);
        let empty = || Features { men: Men::EMPTY, rules: Rules::CHESS, inputs: Inputs::default() };
        let (mut now, mut before, mut views) = (&mut empty(), &mut empty(), [None; 2]);
        let (mut gained, mut lost) = (Inputs::default(), Inputs::default());
        for sample in runs.iter().copied().flatten() {
            (now.men, now.rules) = (sample.board(), sample.rules);
            now.inputs.context.clear();
            now.inputs.threats.clear();
            context(&now.men, now.rules, &mut now.inputs.context);
            if architecture.has_threats {
                list_threats(&now.men, now.rules, &mut now.inputs.threats);
            }
            let known = match now.rules.definition() {
                Some(game) => {
                    architecture.add_checks(game, sample.checks, &mut now.inputs.context);
                    defined::known(game, &now.men, sample.turn, sample.checks)
                }
                None => extra_material(&now.men, sample.turn),
            };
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
            let score = sigmoid(logit(sample.centipawns.into()));
            self.list.push(Lesson {
                changes,
                turn: sample.turn,
                bucket: output_bucket(&now.men),
                target: score + (f32::from(sample.half_points) / 2.0 - score) * result_weight,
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
        features: &Features,
        squares: Bitboard,
        inputs: &Inputs,
        view: View,
    ) -> Range<usize> {
        let (first, context) = (self.rows.len(), model.layout.context as u16);
        for (mut square, mut man) in features.men.on(squares & features.men.occupied()) {
            if let Some(game) = features.rules.definition() {
                let own = model.architecture.own_inputs(game, man, square);
                self.rows.extend(own.map(|input| context + input.context_row(view)));
                let Some(stand_in) = defined::stand_in(game, man, square) else { continue };
                (man, square) = stand_in;
            }
            self.rows.extend(Input::of(man, square).map(|input| input.piece_row(view)));
            if !features.rules.play_is_orthodox() {
                let corrections = Input::corrections_of(man, square, features.rules);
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
