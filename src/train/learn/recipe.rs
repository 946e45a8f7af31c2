//! How a game is learnt. Short runs in several games chose these numbers.

use crate::nnue::kernels::TILE;
use crate::train::INHERITANCE;

#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// For each move of self-play.
    pub(super) nodes: u64,
    /// The weight of the next ply's label beside a position's own score, and that of the result.
    pub(super) hindsight: f32,
    pub(super) result_weight: f32,
    /// How often a position is learnt from, on average.
    pub(super) passes: u64,
    pub(super) batch: usize,
    /// At the start of the run.
    pub(super) rate: f32,
    /// The positions that the first network is taken to have learnt from.
    pub(super) inheritance: u64,
}

impl Recipe {
    /// For the rows that the chess network has for the inventors' rules. It plays those games well
    /// already, so only careful labels and small steps improve it.
    pub(super) const FOR_RULES: Recipe = Recipe {
        nodes: 600,
        hindsight: 0.8,
        result_weight: 0.1,
        passes: 2,
        batch: 1024,
        rate: 0.0003,
        inheritance: 0,
    };

    /// For a variant network. It learns most from many quick games, whose results are so much
    /// chance that its labels look only a few plies ahead. A longer run can afford better games.
    pub(super) fn for_variant(core_minutes: f64) -> Recipe {
        let nodes = (85.0 * core_minutes.max(1.0).powf(0.25)) as u64;
        Recipe {
            nodes,
            hindsight: 0.65,
            result_weight: 0.0,
            passes: 5,
            batch: 4096,
            rate: 0.002,
            inheritance: 0,
        }
    }

    /// For one that starts from other games' knowledge, which the usual steps and decay would wipe out.
    pub(super) fn from_stretched(core_minutes: f64) -> Recipe {
        Recipe { rate: 0.001, inheritance: 1_000_000, ..Recipe::for_variant(core_minutes) }
    }

    /// For a variant network whose own games are not at hand. Large steps would make it forget
    /// more than a short run can teach it.
    pub(super) fn for_inherited(core_minutes: f64) -> Recipe {
        let usual = Recipe::for_variant(core_minutes);
        let rate = usual.rate.min(0.0001 * core_minutes.sqrt() as f32);
        Recipe { rate, inheritance: INHERITANCE, ..usual }
    }
}

/// A wider network plays more slowly, and needs more games before it plays better.
pub(super) fn width(core_minutes: f64) -> usize {
    match core_minutes {
        ..100.0 => TILE,
        100.0..1000.0 => 2 * TILE,
        _ => 4 * TILE,
    }
}
