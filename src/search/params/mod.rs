//! The numbers of the search, each with the range in which it is sound. They are constants, unless
//! the cargo feature `tune` makes them UCI options.
//!
//! Margins are in the evaluation's units, SEE thresholds in hundredths of a pawn, depths in plies,
//! reductions in 1024ths of a ply, and the histories' weights in 16ths.

#[cfg(feature = "tune")]
mod tunable;

#[cfg(feature = "tune")]
pub(crate) use tunable::Param;
#[cfg(feature = "tune")]
use tunable::params;

pub(super) const PLY: i32 = 1024;
pub(super) const HISTORY_LIMIT: i32 = 16_384;
// For `go mate`.
pub(super) const DEPTH_PER_MOVE_OF_MATE: u32 = 8;
pub(super) const UNPRUNED_PLIES_OF_MATE: usize = 4;

#[cfg(not(feature = "tune"))]
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $min:literal..=$max:literal;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(super) const fn $name() -> i32 {
            const { assert!($min <= $value && $value <= $max) };
            $value
        }
    )*};
}

params! {
    // The table.
    tt_trusted_halfmoves = 90, 60..=99;
    tt_keep_deeper_by = 4, 1..=8;
    tt_keep_deeper_on_pv = 6, 1..=10;
    tt_age_weight = 4, 1..=10;

    /// The halfmove clock at which the evaluation would have faded to nothing.
    fading_plies = 259, 150..=400;
    /// In 1024ths of the evaluation.
    weight_per_man = 9, 0..=24;
    /// In games of giving away, what having all the material is worth. It grows so much with each
    /// iteration after `reserves_depth`, for `reserves_plies` of them.
    reserves_per_ply = 110, 0..=200;
    reserves_depth = 3, 0..=8;
    reserves_plies = 8, 0..=16;
    /// Beyond this, margins grow by each `doubt`.
    decided_value = 800, 200..=2000;
    /// Beyond this, the evaluation grows `flattening` times more slowly.
    won_value = 1400, 600..=3000;
    flattening = 4, 1..=8;
    /// In a decided game, what each square of the losing king is worth to its side, at most.
    flight_value = 50, 0..=150;
    usual_flights = 3, 0..=8;

    /// What a thread's vote counts for each ply, if its value is the lowest.
    vote_base = 14, 1..=60;

    // Aspiration windows.
    aspiration_growth_percent = 150, 120..=220;
    aspiration_discount = 3, 0..=5;
    aspiration_depth = 4, 2..=8;
    aspiration_width = 9, 6..=50;
    /// The 64ths of the value that the window also spans.
    aspiration_share = 6, 0..=16;

    // Pruning a whole node.
    rfp_depth = 9, 4..=16;
    rfp_margin = 53, 0..=140;
    rfp_margin_per_square_ply = 6, 0..=20;
    rfp_per_correction = 9, 0..=24;
    rfp_doubt = 16, 0..=160;
    razor_depth = 4, 0..=8;
    razor_margin = 270, 0..=600;
    razor_margin_per_square_ply = 150, 0..=400;
    nmp_depth = 3, 1..=6;
    nmp_margin = 85, 0..=240;
    nmp_margin_per_ply = 10, 0..=24;
    nmp_doubt = 16, 0..=160;
    nmp_reduction = 5, 2..=7;
    nmp_depth_per_ply = 3, 2..=6;
    nmp_surplus_per_ply = 196, 80..=400;
    nmp_surplus_plies = 3, 0..=6;
    /// A side with no more moves than this does not pass.
    zugzwang_moves = 6, 0..=12;
    nmp_verify_depth = 14, 8..=20;
    probcut_depth = 5, 3..=9;
    probcut_reduction = 4, 2..=6;
    probcut_margin = 190, 60..=400;
    probcut_improving = 45, 0..=120;
    probcut_see = 10, 0..=24;
    iir_depth = 3, 2..=8;
    /// A move from an entry that is this much shallower counts as none.
    iir_entry_shortfall = 5, 3..=20;

    // How much more a fail-high's value counts than beta: for each ply, and in quiescence.
    cutoff_trust = 1, 1..=8;
    qs_cutoff_trust = 1, 1..=8;

    // Pruning one move.
    lmp_base = 8, 0..=14;
    lmp_history_divisor = 6000, 2000..=20000;
    futility_depth = 8, 0..=16;
    futility_margin = 87, 0..=300;
    futility_margin_per_ply = 66, 0..=200;
    futility_history_divisor = 480, 100..=2000;
    futility_doubt = 16, 0..=160;
    /// Up to this depth, a node that is far enough below alpha lists no quiet moves.
    hopeless_depth = 3, 0..=6;
    hopeless_margin = 60, 0..=300;
    hopeless_margin_per_ply = 70, 0..=200;
    capture_futility_margin = 180, 0..=600;
    capture_futility_margin_per_ply = 99, 0..=300;
    capture_futility_weight = 44, 24..=80;
    pruning_history_divisor = 9, 3..=24;
    see_history_divisor = 48, 16..=160;
    history_pruning_depth = 4, 0..=8;
    history_pruning_per_ply = -4891, -8000..=0;
    see_quiet_per_square_ply = -23, -40..=0;
    see_noisy_per_ply = -118, -180..=0;
    see_check_per_ply = -160, -800..=0;
    /// In a game from a file, where checks may count or bring drops.
    see_variant_check_per_ply = -400, -800..=0;

    // Mating nets: the squares left to the king, and the material that is given up for it.
    net_flights = 1, 0..=2;
    net_lead = 300, 100..=1500;

    // Extensions.
    singular_depth = 6, 4..=10;
    singular_entry_shortfall = 3, 0..=6;
    /// In 16ths, for each ply.
    singular_margin = 15, 4..=40;
    shallow_singular_margin = 12, 0..=200;
    pv_extension_margin = 140, 0..=400;
    double_extension_margin = 11, 0..=30;
    triple_extension_margin = 125, 30..=250;
    not_singular_extension = -2, -3..=0;
    check_extension_answers = 2, 0..=4;

    // Reductions.
    lmr_base = 1000, 200..=1800;
    /// Times the binary logarithms of the depth and of the move's number.
    lmr_slope = 180, 100..=320;
    lmr_noisy = -850, -2000..=0;
    lmr_pv = -280, -1500..=0;
    lmr_non_pv = 1289, 0..=1800;
    /// For a node that has been on the PV, and whose value in the table is above alpha.
    lmr_was_good = -700, -1500..=0;
    lmr_cut_node = 690, 0..=2800;
    lmr_not_improving = 800, 0..=1200;
    lmr_after_noisy_best = 900, 0..=1600;
    lmr_often_refuted = 1080, 0..=1600;
    often_refuted = 2, 0..=4;
    lmr_check = -1150, -1800..=0;
    lmr_tactic = -900, -1800..=0;
    lmr_per_correction = 6, 0..=20;
    /// A first move that the table does not know loses a ply where a late one would lose this many.
    lmr_first_move_plies = 3, 1..=8;
    after_best_depth = 12, 0..=20;
    hindsight_reduction = 3, 1..=6;
    hindsight_loss = -40, -400..=0;
    lmr_history_divisor = 15, 4..=32;
    gently_reduced_plies = 2, 0..=4;
    sharp_move_depth = 8, 0..=16;
    lmr_deeper_margin = 68, 0..=100;
    lmr_deeper_margin_per_ply = 2, 0..=4;
    lmr_shallower_margin = 8, 0..=16;

    // Quiescence.
    qs_moves = 3, 1..=6;
    qs_compulsory_moves = 1, 1..=6;
    qs_futility_margin = 99, 0..=360;
    qs_see = -35, -150..=50;

    // Ordering and histories.
    victim_weight = 17, 0..=32;
    good_capture_history_divisor = 66, 16..=160;
    safe_check_bonus = 12500, 0..=20000;
    escape_bonus = 11000, 0..=16000;
    tactic_bonus = 6000, 0..=16000;
    fourth_ply_weight = 5, 0..=20;
    pawn_history_weight = 8, 0..=20;
    table_bonus_weight = 11, 0..=20;
    fail_low_weight = 13, 0..=20;
    fail_low_surprise = 100, 0..=240;
    gain_weight = 5, 0..=14;
    gain_offset = 40, 0..=100;
    gain_limit = 822, 200..=1600;
    history_bonus_per_ply = 423, 150..=600;
    history_bonus_offset = -60, -150..=100;
    history_bonus_limit = 2250, 0..=4400;
    history_penalty_weight = 13, 2..=30;
    unrivalled_depth = 2, 0..=4;
    /// A cutoff by this much counts as a ply deeper.
    clear_cutoff = 60, 0..=200;
    correction_rate = 5, 1..=10;
    correction_step_limit = 4000, 0..=8000;
    correction_divisor = 335, 128..=600;

    // Time. Shares and scales are per cent.
    tm_moves_to_go = 20, 12..=40;
    tm_overheads_in_reserve = 10, 4..=16;
    tm_increment_share = 80, 40..=100;
    tm_soft_share = 60, 30..=100;
    tm_hard_share = 500, 150..=600;
    tm_most_of_clock = 70, 40..=90;
    /// For the last move before the clock is refilled.
    tm_last_move_share = 85, 50..=95;
    /// Scales the soft limit by the iterations for which the best move has stood.
    tm_stable_0 = 215, 100..=260;
    tm_stable_1 = 138, 80..=180;
    tm_stable_2 = 107, 70..=150;
    tm_stable_3 = 93, 60..=130;
    tm_stable_4 = 79, 50..=120;
    /// Scales the soft limit when the best move took none of the nodes, and all of them.
    tm_no_effort = 250, 120..=300;
    tm_all_effort = 42, 30..=100;
    /// In 16ths, for each unit by which the value has fallen.
    tm_per_fall = 22, 0..=48;
    /// The same for its fall since the last search.
    tm_per_setback = 13, 0..=48;
}
