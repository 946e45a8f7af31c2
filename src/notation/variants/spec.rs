//! The settings in force, and their defaults.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::ByColor;

use super::ini::Setting;
use super::kinds::Kind;
use crate::board::fairy::Region;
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
            extra_rules: Rules::CHESS,
            jump_zones: both(None),
            jumps_for_height: [0, 1, 3, 7],
            last: BTreeMap::new(),
        }
    }
}
