//! The numbers of the search, in one place.
//!
//! Margins are in the evaluation's units, exchange thresholds in hundredths of a pawn, depths in
//! plies, and reductions in 1024ths of a ply.

use super::value::Value;

// The table.
pub(super) const TT_TRUSTED_HALFMOVES: u32 = 90;
pub(super) const TT_KEEP_DEEPER_BY: i32 = 4;
pub(super) const TT_KEEP_DEEPER_ON_PV: i32 = 6;
pub(super) const TT_AGE_WEIGHT: i32 = 4;

/// The halfmove clock at which the evaluation would have faded to nothing.
pub(super) const FADING_PLIES: Value = 256;
pub(super) const DEPTH_PER_MOVE_OF_MATE: u32 = 8;
pub(super) const UNPRUNED_PLIES_OF_MATE: usize = 4;

// Aspiration windows.
pub(super) const ASPIRATION_GROWTH_PERCENT: Value = 150;
pub(super) const ASPIRATION_DISCOUNT: i32 = 3;
pub(super) const ASPIRATION_DEPTH: i32 = 4;
pub(super) const ASPIRATION_WIDTH: Value = 16;

// Pruning a whole node.
pub(super) const RFP_DEPTH: i32 = 9;
pub(super) const RFP_MARGIN: Value = 70;
pub(super) const RFP_MARGIN_PER_SQUARE_PLY: Value = 10;
pub(super) const RAZOR_DEPTH: i32 = 4;
pub(super) const RAZOR_MARGIN: Value = 300;
pub(super) const RAZOR_MARGIN_PER_SQUARE_PLY: Value = 200;
pub(super) const NMP_DEPTH: i32 = 3;
pub(super) const NMP_REDUCTION: i32 = 4;
pub(super) const NMP_DEPTH_PER_PLY: i32 = 3;
pub(super) const NMP_SURPLUS_PER_PLY: Value = 200;
pub(super) const NMP_SURPLUS_PLIES: i32 = 3;
pub(super) const NMP_VERIFY_DEPTH: i32 = 14;
pub(super) const IIR_DEPTH: i32 = 4;

// Pruning one move.
pub(super) const LMP_BASE: i32 = 3;
pub(super) const FUTILITY_DEPTH: i32 = 8;
pub(super) const FUTILITY_MARGIN: Value = 150;
pub(super) const FUTILITY_MARGIN_PER_PLY: Value = 100;
pub(super) const HISTORY_PRUNING_DEPTH: i32 = 4;
pub(super) const HISTORY_PRUNING_PER_PLY: i32 = -3000;
pub(super) const SEE_QUIET_PER_SQUARE_PLY: i32 = -20;
pub(super) const SEE_NOISY_PER_PLY: i32 = -90;
pub(super) const SEE_CHECK_PER_PLY: i32 = -400;

// Extensions.
pub(super) const SINGULAR_DEPTH: i32 = 6;
pub(super) const SINGULAR_ENTRY_SHORTFALL: i32 = 3;
pub(super) const SINGULAR_MARGIN_PER_PLY: Value = 1;
pub(super) const DOUBLE_EXTENSION_MARGIN: Value = 15;
pub(super) const NOT_SINGULAR_EXTENSION: i32 = -2;
pub(super) const CHECK_EXTENSION_ANSWERS: usize = 2;

// Reductions.
pub(super) const PLY: i32 = 1024;
pub(super) const LMR_BASE: i32 = 800;
/// Times the binary logarithms of the depth and of the move's number.
pub(super) const LMR_SLOPE: i32 = 200;
pub(super) const LMR_NOISY: i32 = -1000;
pub(super) const LMR_NON_PV: i32 = 700;
pub(super) const LMR_CUT_NODE: i32 = 1400;
pub(super) const LMR_NOT_IMPROVING: i32 = 600;
pub(super) const LMR_AFTER_NOISY_BEST: i32 = 800;
pub(super) const LMR_OFTEN_REFUTED: i32 = 800;
pub(super) const OFTEN_REFUTED: u32 = 2;
pub(super) const LMR_CHECK: i32 = -900;
pub(super) const LMR_HISTORY_DIVISOR: i32 = 10;
pub(super) const GENTLY_REDUCED_PLIES: usize = 2;
pub(super) const SHARP_MOVE_DEPTH: i32 = 4;
pub(super) const LMR_DEEPER_MARGIN: Value = 50;
pub(super) const LMR_DEEPER_MARGIN_PER_PLY: Value = 2;
pub(super) const LMR_SHALLOWER_MARGIN: Value = 8;

// Quiescence.
pub(super) const QS_MOVES: u32 = 3;
pub(super) const QS_FUTILITY_MARGIN: Value = 180;
pub(super) const QS_SEE: i32 = -30;

// Ordering and histories.
pub(super) const VICTIM_WEIGHT: i32 = 16;
pub(super) const GOOD_CAPTURE_HISTORY_DIVISOR: i32 = 64;
pub(super) const SAFE_CHECK_BONUS: i32 = 8000;
pub(super) const PAWN_ESCAPE_BONUS: i32 = 8000;
pub(super) const HISTORY_LIMIT: i32 = 16_384;
pub(super) const HISTORY_BONUS_PER_PLY: i32 = 260;
pub(super) const HISTORY_BONUS_OFFSET: i32 = -120;
pub(super) const HISTORY_BONUS_LIMIT: i32 = 2200;
pub(super) const CORRECTION_RATE: i32 = 2;
pub(super) const CORRECTION_STEP_LIMIT: i32 = 4000;
pub(super) const CORRECTION_DIVISOR: i32 = 300;

// Time, in shares of the clock.
pub(super) const MOVES_ASSUMED_TO_GO: u32 = 22;
pub(super) const OVERHEADS_IN_RESERVE: u32 = 10;
pub(super) const INCREMENT_SPENT: f64 = 0.8;
pub(super) const SOFT_SHARE: f64 = 0.6;
pub(super) const HARD_SHARE: f64 = 3.5;
pub(super) const MOST_OF_THE_CLOCK: f64 = 0.7;
/// Scales the soft limit by the iterations for which the best move has stood.
pub(super) const STABILITY_SCALE: [f64; 5] = [1.7, 1.25, 1.05, 0.95, 0.85];
/// Scales the soft limit: when the best move took none of the nodes, and all of them.
pub(super) const EFFORT_SCALE: (f64, f64) = (2.1, 0.6);
