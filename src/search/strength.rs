//! Playing below full strength. A weaker level looks at fewer positions and misjudges them, as a
//! person does, so its mistakes have a plan behind them.

use super::value::Value;
use crate::board::{Position, Role, on_board};

/// The nodes that level 0 may search, and how many times more each level gets.
const FEWEST_NODES: f64 = 12.0;
const NODES_GROWTH: f64 = 1.55;
/// By how much level 0 may misjudge a position, in the evaluation's units, and the share of that
/// which each further level keeps.
const GREATEST_BLUR: f64 = 1800.0;
const BLUR_KEPT: f64 = 0.82;
/// Enough to mate a bare king with a rook.
const DRILL_NODES: u64 = 4_000;

/// How well to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(alias("Skill"))]
pub struct Strength {
    hundredths_of_level: u32,
}

impl Strength {
    /// The level that holds nothing back.
    pub const MAX_LEVEL: u32 = 20;
    /// The rating that stands for level 0.
    pub const MIN_ELO: u32 = 600;
    /// The rating that stands for full strength.
    pub const MAX_ELO: u32 = 3200;
    /// As well as the limits allow.
    pub const FULL: Strength = Strength::level(Strength::MAX_LEVEL);

    /// From 0, a beginner, to [`Strength::MAX_LEVEL`]. A higher number counts as that.
    pub const fn level(level: u32) -> Strength {
        let level = if level < Strength::MAX_LEVEL { level } else { Strength::MAX_LEVEL };
        Strength { hundredths_of_level: 100 * level }
    }

    /// A rough rating, on a scale that runs evenly through the levels.
    pub fn elo(rating: u32) -> Strength {
        let above = rating.clamp(Strength::MIN_ELO, Strength::MAX_ELO) - Strength::MIN_ELO;
        let range = Strength::MAX_ELO - Strength::MIN_ELO;
        Strength { hundredths_of_level: Strength::FULL.hundredths_of_level * above / range }
    }

    /// The nodes that a search of `position` may take, and its errors. `seed` is called only below
    /// full strength.
    pub(super) fn handicap(
        self,
        position: &Position,
        seed: impl FnOnce() -> u64,
    ) -> (Option<u64>, Blur) {
        let level = f64::from(self.hundredths_of_level) / 100.0;
        let nodes = (FEWEST_NODES * NODES_GROWTH.powf(level)) as u64;
        if self == Strength::FULL {
            (None, Blur::NONE)
        } else if is_mating_drill(position) {
            (Some(nodes.max(DRILL_NODES)), Blur::NONE)
        } else {
            let size = (GREATEST_BLUR * BLUR_KEPT.powf(level)) as Value;
            (Some(nodes), Blur { size, seed: seed() })
        }
    }
}

/// Whether the side to move hunts a king that has at most pawns, with at least a rook's worth of
/// pieces. People learn those mates by heart, however often they blunder elsewhere.
fn is_mating_drill(position: &Position) -> bool {
    let (rules, mut worth) = (position.rules(), 0);
    let mut pieces = position.men().filter(|(_, man)| !man.is(Role::Pawn) && !man.is(Role::King));
    let has_prey = on_board!(position, _ => true,
        it => it.king(!it.turn).is_some() && it.hands.held(!it.turn).is_empty());
    has_prey
        && pieces.all(|(_, man)| {
            worth += rules.worth(man.role());
            man.color() == position.turn()
        })
        && worth >= Role::Rook.worth()
}

impl Default for Strength {
    fn default() -> Strength {
        Strength::FULL
    }
}

/// An error in the evaluation that is the same whenever one search meets a position.
#[derive(Clone, Copy)]
pub(super) struct Blur {
    size: Value,
    seed: u64,
}

impl Blur {
    const NONE: Blur = Blur { size: 0, seed: 0 };

    #[inline(always)]
    pub(super) fn at(self, key: u64) -> Value {
        let mixed = (key ^ self.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (Value::from((mixed >> 48) as i16) * self.size) >> 15
    }
}
