//! Rough values for goals that a network may never have met. All are in centipawns.

use crate::board::Color;
use crate::board::fairy::{Extinction, Position, Width};

/// By the checks that are left to give.
const FOR_CHECKS_LEFT: [i32; 6] = [0, 640, 250, 90, 35, 12];
/// For a kind that must not die out. It is divided by the square of the losses that would end it.
const NEAR_EXTINCTION: i32 = 300;

/// What `color` has gained by its checks.
#[inline(always)]
pub(crate) fn for_checks<W: Width>(position: &Position<W>, color: Color) -> i32 {
    *FOR_CHECKS_LEFT.get(usize::from(position.checks[color as usize])).unwrap_or(&0)
}

/// What it costs `color` to have few pieces of the kinds that it must keep.
#[inline(always)]
pub(crate) fn risk<W: Width>(position: &Position<W>, rules: &Extinction, color: Color) -> i32 {
    let mut risk = 0;
    for &kind in &rules.kinds {
        let spare = position.population(color, kind).saturating_sub(rules.count).max(1) as i32;
        risk += NEAR_EXTINCTION / (spare * spare);
    }
    risk
}

/// The lead of the side to move by that, where the loss of one piece can end the game.
#[inline(always)]
pub(super) fn survival<W: Width>(position: &Position<W>) -> i32 {
    let Some(rules) = position.game.sudden_extinction() else { return 0 };
    risk(position, rules, !position.turn) - risk(position, rules, position.turn)
}
