//! The chess network's examples, whose inputs are worked out afresh in each epoch.

use std::ops::Range;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::{Change, Example, Examples};
use crate::board::chess::{Bitboard, Men};
use crate::board::fairy::{self, Definition, State};
use crate::board::{Color, Rules};
use crate::nnue::Architecture;
use crate::nnue::features::threats::Threats;
use crate::nnue::features::{Context, Features, Input, View, chess, output_bucket, stand_in};
use crate::train::model::Model;
use crate::train::odds::logit;
use crate::train::samples::Sample;

/// What the first layer sees of a position.
struct ActiveFeatures {
    men: Men,
    rules: Rules,
    game: Option<Arc<Definition>>,
    inputs: Inputs,
}

impl ActiveFeatures {
    /// Becomes that of `sample`. Gives the centipawns that the network is not asked to find.
    #[inline(always)]
    fn load(&mut self, sample: &Sample, architecture: Architecture) -> i32 {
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
    #[inline(always)]
    pub(super) fn add_samples(&mut self, model: &Model, samples: &[&[Sample]]) {
        let (architecture, layout) = (model.architecture, model.layout);
        let empty = || ActiveFeatures {
            men: Men::EMPTY,
            rules: Rules::CHESS,
            game: None,
            inputs: Inputs::default(),
        };
        let (mut now, mut before, mut views) = (&mut empty(), &mut empty(), [None; 2]);
        let (mut gained, mut lost) = (Inputs::default(), Inputs::default());
        for sample in samples.iter().copied().flatten() {
            let known = now.load(sample, architecture);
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
        features: &ActiveFeatures,
        squares: Bitboard,
        inputs: &Inputs,
        view: View,
    ) -> Range<usize> {
        let (first, context) = (self.rows.len(), model.layout.context as u16);
        for (mut square, mut man) in features.men.on(squares & features.men.occupied()) {
            if let Some(game) = &features.game {
                let own = model.architecture.own_rows().own_inputs(game, man, square);
                self.rows.extend(own.map(|input| context + input.context_row(view)));
                let Some(stand_in) = stand_in::stand_in(game, man, square) else { continue };
                (man, square) = stand_in;
            }
            self.rows.extend(Input::of(man, square).map(|input| input.piece_row(view)));
            if !features.rules.set.play_is_orthodox() {
                let corrections = chess::corrections_of(man, square, features.rules.set);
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
