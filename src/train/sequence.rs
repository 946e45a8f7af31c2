//! Samples in a row from one game, which stay together when the data is shuffled.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use arrayvec::ArrayVec;

use super::data::LabelledGame;
use super::samples::{Mates, Sample, each_quiet_position, samples_of};
use crate::board::{Color, Rules, on_board};
use crate::eval::{Evaluation, Evaluator};
use crate::nnue::features::variant::{Binding, Mirrors, Planes, Rows, Variant, known};
use crate::nnue::{Network, UNITS_PER_CENTIPAWN};

/// The most samples in one.
pub(super) const SEQUENCE: usize = 8;
/// Beyond this many centipawns, nothing that a network could add would change the expected score.
const DECIDED: i32 = 2500;

pub(super) enum Sequence {
    Chess(Box<[Sample]>),
    Variant(Box<Described>),
}

/// Positions as a variant network sees them. Working that out takes as long as learning from it, so
/// it is done once.
pub(super) struct Described {
    /// Those of its game.
    pub(super) rows: Arc<Rows>,
    pub(super) mirrors: Mirrors,
    pub(super) samples: ArrayVec<DescribedSample, SEQUENCE>,
    /// For each sample, the inputs that it has and the one before lacks, and then the other way round.
    pub(super) changes: Vec<u16>,
}

pub(super) struct DescribedSample {
    /// How many inputs it gains, and how many it loses.
    pub(super) changes: [u16; 2],
    pub(super) turn: Color,
    pub(super) bucket: u8,
    /// For the side to move, as are the next two.
    pub(super) half_points: u8,
    pub(super) centipawns: i16,
    /// What the network is not asked to find.
    pub(super) known: i16,
}

impl Sequence {
    pub(super) fn of_samples(samples: &[Sample]) -> impl Iterator<Item = Sequence> {
        samples.chunks(SEQUENCE).map(|samples| Sequence::Chess(samples.into()))
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Sequence::Chess(samples) => samples.len(),
            Sequence::Variant(described) => described.samples.len(),
        }
    }

    pub(super) fn labels(&self) -> Vec<i16> {
        match self {
            Sequence::Chess(samples) => samples.iter().map(|it| it.centipawns).collect(),
            Sequence::Variant(it) => it.samples.iter().map(|it| it.centipawns).collect(),
        }
    }
}

pub(super) fn positions_in<'a>(sequences: impl IntoIterator<Item = &'a Sequence>) -> u64 {
    sequences.into_iter().map(|sequence| sequence.len() as u64).sum()
}

/// Turns games into sequences for one kind of network.
pub(super) struct Sequencer {
    /// `None` for the chess network.
    variant: Option<Variant>,
    /// See [`each_quiet_position`].
    hindsight: f32,
    describers: HashMap<Rules, Option<Describer>>,
}

/// The sequences of some games.
#[derive(Default)]
pub(super) struct Sequences {
    whole: Vec<Sequence>,
    /// Those for the chess network run on from game to game.
    uncut: Vec<Sample>,
}

impl Sequences {
    pub(super) fn extend(&mut self, samples: &[Sample]) {
        self.uncut.extend(samples);
    }

    pub(super) fn finish(mut self) -> Vec<Sequence> {
        self.whole.extend(Sequence::of_samples(&self.uncut));
        self.whole
    }
}

impl Sequencer {
    pub(super) fn new(variant: Option<Variant>, hindsight: f32) -> Sequencer {
        Sequencer { variant, hindsight, describers: HashMap::new() }
    }

    pub(super) fn add(&mut self, game: &LabelledGame, into: &mut Sequences) -> Result<()> {
        let rules = game.start.rules();
        let Some(variant) = self.variant else {
            ensure!(
                rules.is_like_chess(),
                "the chess network cannot learn {rules}: train one of its own with --variant"
            );
            into.uncut.extend(samples_of(game, self.hindsight));
            return Ok(());
        };
        let refusal = || format!("it has games of {rules}, and the network is for another game");
        let describer =
            self.describers.entry(rules).or_insert_with(|| Describer::new(variant, rules));
        let describer = describer.as_mut().with_context(refusal)?;
        describer.describe(game, self.hindsight, &mut into.whole);
        Ok(())
    }
}

struct Describer {
    binding: Binding,
    rows: Arc<Rows>,
    /// The chess network, if the variant builds on that.
    base: Option<Evaluator>,
}

impl Describer {
    fn new(variant: Variant, rules: Rules) -> Option<Describer> {
        let binding = variant.bind(&*rules.definition()?)?;
        let base = variant.builds_on_chess.then(|| Evaluation::by(&Network::embedded(), rules));
        let rows = Arc::new(Rows::new(&binding));
        Some(Describer { binding, rows, base: base.flatten().map(|it| it.evaluator(0)) })
    }

    fn describe(&mut self, game: &LabelledGame, hindsight: f32, into: &mut Vec<Sequence>) {
        let (binding, blank) = (&self.binding, Planes::new(&self.binding.variant));
        let (mut now, mut before, mut room) = (blank.clone(), blank.clone(), blank.room());
        let mut all: Vec<Described> = Vec::new();
        each_quiet_position(game, hindsight, Mates::Kept, |position, centipawns| {
            let base = self.base.as_mut().map(|it| it.reset(position) / UNITS_PER_CENTIPAWN);
            let (mirrors, known) = on_board!(position, _ => return, it => {
                binding.describe(it, &mut now);
                (binding.mirrors(it), base.unwrap_or_else(|| known(it)))
            });
            if known.abs() > DECIDED {
                return;
            }
            if all.last().is_none_or(|last| last.samples.is_full() || last.mirrors != mirrors) {
                let (rows, samples) = (Arc::clone(&self.rows), ArrayVec::new());
                all.push(Described { rows, mirrors, samples, changes: Vec::new() });
                before.clone_from(&blank);
            }
            let (changes, turn) = (now.changes(&before, &mut room), position.turn());
            let last = all.last_mut().expect("one was just added");
            changes.iter().for_each(|inputs| last.changes.extend_from_slice(inputs));
            last.samples.push(DescribedSample {
                changes: changes.map(|inputs| inputs.len() as u16),
                turn,
                bucket: binding.bucket(turn) as u8,
                half_points: turn.fold_wb(game.white_half_points, 2 - game.white_half_points),
                centipawns,
                known: known as i16,
            });
            std::mem::swap(&mut now, &mut before);
        });
        all.iter_mut().for_each(|described| described.changes.shrink_to_fit());
        into.extend(all.into_iter().map(|described| Sequence::Variant(described.into())));
    }
}
