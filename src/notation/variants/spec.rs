//! The settings in force, and their defaults.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::ByColor;

use super::ini::Setting;
use super::kinds::Kind;
use crate::board::fairy::{Flips, HandRules, Region, RepetitionRules, Tiebreak};
use crate::board::{File, Payoff, Rank, Rules, Size};

pub(super) type Kinds = BTreeSet<Kind>;

/// What is said of a kind of piece. It outlasts the piece's removal, as in Fairy-Stockfish.
#[derive(Clone, Default)]
pub(super) struct Traits {
    pub(super) betza: Option<String>,
    pub(super) name: Option<String>,
    pub(super) zones: ByColor<Region>,
    pub(super) promotion_limit: u32,
    /// In the middlegame and the endgame, or 0.
    pub(super) values: [u32; 2],
    pub(super) height: Option<u8>,
    pub(super) synonym: Option<char>,
    /// What it turns over to.
    pub(super) promoted: Option<Kind>,
}

#[derive(Default)]
pub(super) struct HandSpec {
    /// Those that name no piece.
    pub(super) rules: HandRules,
    pub(super) must_drop: bool,
    /// `None` for any piece.
    pub(super) urgent: Option<Kind>,
    pub(super) zones: ByColor<Region>,
    pub(super) pawns_on_first_rank: bool,
    pub(super) pawns_in_promotion_zone: bool,
    pub(super) rooks_on_first_rank: bool,
    pub(super) pairs_bishops: bool,
    pub(super) forbids_pawn_mate: bool,
    pub(super) undoubled: Option<Kind>,
    pub(super) file_limit: u32,
    pub(super) has_gates: bool,
}

#[derive(Default)]
pub(super) struct ExtinctionSpec {
    pub(super) payoff: Option<Payoff>,
    /// `None` for all pieces together.
    pub(super) kinds: Vec<Option<Kind>>,
    pub(super) count: u32,
    pub(super) opponents_count: u32,
    pub(super) allows_reply: bool,
    pub(super) are_royal: bool,
    pub(super) has_duple_check: bool,
}

/// The settings in force.
pub(super) struct Spec {
    pub(super) size: Size,
    /// The pieces, with their letters in upper case.
    pub(super) letters: BTreeMap<Kind, char>,
    pub(super) traits: BTreeMap<Kind, Traits>,
    pub(super) promotion_zones: ByColor<Region>,
    pub(super) promoters: ByColor<Kinds>,
    pub(super) promotions: ByColor<Kinds>,
    pub(super) must_promote: bool,
    pub(super) has_double_step: bool,
    pub(super) double_steps: ByColor<Region>,
    pub(super) triple_steps: ByColor<Region>,
    pub(super) en_passant_zones: ByColor<Region>,
    pub(super) en_passant_takers: ByColor<Kinds>,
    pub(super) clock_resetters: ByColor<Kinds>,
    pub(super) has_castling: bool,
    pub(super) is_chess960: bool,
    pub(super) castling_rank: Rank,
    pub(super) king_files: [File; 2],
    pub(super) partner_files: [File; 2],
    pub(super) castling_kings: ByColor<Kinds>,
    pub(super) castling_partners: ByColor<Kinds>,
    pub(super) may_check: bool,
    pub(super) must_capture: bool,
    pub(super) counts_checks: bool,
    pub(super) move_limit: u32,
    pub(super) repetitions: u32,
    pub(super) checkmate: Payoff,
    pub(super) stalemate: Payoff,
    /// `None` for any piece.
    pub(super) flag_bearers: ByColor<Option<Kind>>,
    pub(super) flag_zones: ByColor<Region>,
    pub(super) flag_count: u32,
    pub(super) flag_wins_when_full: bool,
    pub(super) flag_allows_reply: bool,
    pub(super) flag_must_be_safe: bool,
    pub(super) main_pawns: ByColor<Option<Kind>>,
    pub(super) king_start: File,
    pub(super) hands: HandSpec,
    pub(super) flips: Flips,
    pub(super) must_stay_mobile: bool,
    pub(super) explodes: bool,
    pub(super) blast_immune: Kinds,
    pub(super) mutually_immune: Kinds,
    pub(super) extinction: ExtinctionSpec,
    pub(super) stalemate_counts_pieces: bool,
    pub(super) repetition: RepetitionRules,
    pub(super) tiebreak: Option<Tiebreak>,
    pub(super) passes: ByColor<bool>,
    pub(super) passes_in_stalemate: ByColor<bool>,
    pub(super) castling_wins: ByColor<[bool; 2]>,
    pub(super) castles_on_opposite_wings: bool,
    pub(super) has_flying_general: bool,
    pub(super) soldier_rank: Rank,
    pub(super) extra_rules: Rules,
    pub(super) jump_zones: ByColor<Option<Region>>,
    pub(super) jumps_for_height: [u8; 4],
    /// The last setting of each key.
    pub(super) last: BTreeMap<String, Setting>,
}

fn both<T: Clone>(value: T) -> ByColor<T> {
    ByColor::new_with(|_| value.clone())
}

/// The ranks between two of a side's own, and those two.
pub(super) fn ranks(size: Size, from: Rank, to: Rank) -> ByColor<Region> {
    ByColor::new_with(|color| {
        let fits =
            |rank| rank <= size.last_rank && (from..=to).contains(&size.relative_rank(color, rank));
        Region::of(Size::LARGEST, |square| fits(square.rank()))
    })
}

impl Spec {
    /// The rules of chess, with its pieces or with none.
    pub(super) fn new(has_pieces: bool) -> Spec {
        let kinds = Kind::all().take(5).chain([Kind::KING]).filter(|_| has_pieces);
        let pawn = both(Kinds::from([Kind::PAWN]));
        Spec {
            size: Size::CHESS,
            letters: kinds.clone().zip("PNBRQK".chars()).collect(),
            traits: BTreeMap::new(),
            promotion_zones: ranks(Size::CHESS, Rank::Eighth, Rank::Eighth),
            promoters: pawn.clone(),
            promotions: both(kinds.skip(1).take(4).collect()),
            must_promote: true,
            has_double_step: true,
            double_steps: ranks(Size::CHESS, Rank::Second, Rank::Second),
            triple_steps: both(Region::EMPTY),
            en_passant_zones: both(Region::whole(Size::LARGEST)),
            en_passant_takers: pawn.clone(),
            clock_resetters: pawn,
            has_castling: true,
            is_chess960: false,
            castling_rank: Rank::First,
            king_files: [File::G, File::C],
            partner_files: [File::L, File::A],
            castling_kings: both(Kinds::from([Kind::KING])),
            castling_partners: both(Kinds::from([Kind::ROOK])),
            may_check: true,
            must_capture: false,
            counts_checks: false,
            move_limit: 50,
            repetitions: 3,
            checkmate: Payoff::Loss,
            stalemate: Payoff::Draw,
            flag_bearers: both(None),
            flag_zones: both(Region::EMPTY),
            flag_count: 1,
            flag_wins_when_full: false,
            flag_allows_reply: false,
            flag_must_be_safe: false,
            main_pawns: both(Some(Kind::PAWN)),
            king_start: File::E,
            hands: HandSpec {
                rules: HandRules { may_check: true, ..HandRules::default() },
                zones: both(Region::whole(Size::LARGEST)),
                file_limit: 1,
                ..HandSpec::default()
            },
            flips: Flips::default(),
            must_stay_mobile: false,
            explodes: false,
            blast_immune: Kinds::new(),
            mutually_immune: Kinds::new(),
            extinction: ExtinctionSpec::default(),
            stalemate_counts_pieces: false,
            repetition: RepetitionRules::DRAW,
            tiebreak: None,
            passes: both(false),
            passes_in_stalemate: both(false),
            castling_wins: both([false; 2]),
            castles_on_opposite_wings: false,
            has_flying_general: false,
            soldier_rank: Rank::First,
            extra_rules: Rules::CHESS,
            jump_zones: both(None),
            jumps_for_height: [0, 1, 3, 7],
            last: BTreeMap::new(),
        }
    }
}
