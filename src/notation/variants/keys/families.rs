//! The keys of the rules that chess lacks: hands, pieces that turn over, explosions and other endings.

use shakmaty::ByColor;

use super::{Done, Keys, kind, kinds, one_kind};
use crate::board::Color;
use crate::board::fairy::Tiebreak;
use crate::notation::variants::spec::Spec;
use crate::notation::variants::values::{
    Read, number, one_of, pairs, payoff, rank, squares, switch,
};

impl Keys<'_> {
    pub(super) fn hands(&self, spec: &mut Spec) -> Done {
        let (hands, one_kind) = (&mut spec.hands, one_kind(&spec.letters));
        for (key, target) in [
            ("pieceDrops", &mut hands.rules.may_drop),
            ("seirawanGating", &mut hands.rules.may_gate),
            ("capturesToHand", &mut hands.rules.takes_captures),
            ("dropLoop", &mut hands.rules.keeps_promotions),
            ("dropChecks", &mut hands.rules.may_check),
            ("dropPromoted", &mut hands.rules.may_drop_promoted),
            ("castlingDroppedPiece", &mut hands.rules.grants_castling),
            ("mustDrop", &mut hands.must_drop),
            ("firstRankPawnDrops", &mut hands.pawns_on_first_rank),
            ("promotionZonePawnDrops", &mut hands.pawns_in_promotion_zone),
            ("sittuyinRookDrop", &mut hands.rooks_on_first_rank),
            ("dropOppositeColoredBishop", &mut hands.pairs_bishops),
            ("shogiPawnDropMateIllegal", &mut hands.forbids_pawn_mate),
            ("gating", &mut hands.has_gates),
        ] {
            self.set(key, target, switch)?;
        }
        self.set("mustDropType", &mut hands.urgent, one_kind)?;
        self.set("dropNoDoubled", &mut hands.undoubled, one_kind)?;
        self.set("dropNoDoubledCount", &mut hands.file_limit, |text| number(text, 0..=10))?;
        self.set("whiteDropRegion", &mut hands.zones.white, squares)?;
        self.set("blackDropRegion", &mut hands.zones.black, squares)?;
        self.by_color("dropRegion", &mut hands.zones, squares)
    }

    pub(super) fn flips(&self, spec: &mut Spec) -> Done {
        self.get("promotedPieceType", |text| {
            for (letter, promoted) in pairs(text)? {
                let promoted = one_kind(&spec.letters)(promoted)?;
                spec.traits.entry(kind(&spec.letters, letter)?).or_default().promoted = promoted;
            }
            Ok(())
        })?;
        self.set("mandatoryPiecePromotion", &mut spec.flips.are_mandatory, switch)?;
        self.set("piecePromotionOnCapture", &mut spec.flips.need_a_capture, switch)?;
        self.set("pieceDemotion", &mut spec.flips.can_demote, switch)?;
        self.set("immobilityIllegal", &mut spec.must_stay_mobile, switch)
    }

    pub(super) fn explosions(&self, spec: &mut Spec) -> Done {
        let kinds = kinds(&spec.letters);
        self.set("blastOnCapture", &mut spec.explodes, switch)?;
        self.set("blastImmuneTypes", &mut spec.blast_immune, |text| match text.contains('*') {
            true => Ok(spec.letters.keys().copied().collect()),
            false => kinds(text),
        })?;
        self.set("mutuallyImmuneTypes", &mut spec.mutually_immune, kinds)
    }

    pub(super) fn extinction(&self, spec: &mut Spec) -> Done {
        let own = &mut spec.extinction;
        self.set("extinctionValue", &mut own.payoff, |text| match text {
            "none" => Ok(None),
            _ => payoff(text).map(Some).map_err(|_| "expected win, draw, loss or none".into()),
        })?;
        self.set("extinctionPieceTypes", &mut own.kinds, |text| {
            let all = text.contains('*').then_some(None);
            Ok(all.into_iter().chain(kinds(&spec.letters)(text)?.into_iter().map(Some)).collect())
        })?;
        self.set("extinctionPieceCount", &mut own.count, |text| number(text, 0..=1000))?;
        self.set("extinctionOpponentPieceCount", &mut own.opponents_count, |text| {
            number(text, 0..=1000)
        })?;
        self.set("extinctionClaim", &mut own.allows_reply, switch)?;
        self.set("extinctionPseudoRoyal", &mut own.are_royal, switch)?;
        self.set("dupleCheck", &mut own.has_duple_check, switch)?;
        self.set("stalematePieceCount", &mut spec.stalemate_counts_pieces, switch)
    }

    pub(super) fn other_endings(&self, spec: &mut Spec) -> Done {
        self.set("nFoldValue", &mut spec.repetition.payoff, payoff)?;
        self.set("nFoldValueAbsolute", &mut spec.repetition.is_for_white, switch)?;
        self.set("perpetualCheckIllegal", &mut spec.repetition.forbids_perpetual_check, switch)?;
        self.set(
            "materialCounting",
            &mut spec.tiebreak,
            one_of(&[
                ("none", None),
                ("unweighted", Some(Tiebreak::MorePieces)),
                ("janggi", Some(Tiebreak::Points)),
                ("whitedrawodds", Some(Tiebreak::Odds(Color::White))),
                ("blackdrawodds", Some(Tiebreak::Odds(Color::Black))),
            ]),
        )?;
        self.either("pass", &mut spec.passes, switch)?;
        self.either("passOnStalemate", &mut spec.passes_in_stalemate, switch)?;
        self.set("castlingWins", &mut spec.castling_wins, wings)?;
        self.set("oppositeCastling", &mut spec.castles_on_opposite_wings, switch)
    }

    pub(super) fn xiangqi(&self, spec: &mut Spec) -> Done {
        self.set("flyingGeneral", &mut spec.has_flying_general, switch)?;
        self.set("soldierPromotionRank", &mut spec.soldier_rank, rank)?;
        self.set(
            "chasingRule",
            &mut spec.repetition.forbids_chasing,
            one_of(&[("none", false), ("axf", true)]),
        )
    }
}

/// Reads letters such as `KQk`.
fn wings(text: &str) -> Read<ByColor<[bool; 2]>> {
    match text.chars().all(|letter| "KQkq- ".contains(letter)) {
        true => Ok(ByColor { white: ['K', 'Q'], black: ['k', 'q'] }
            .map(|it| it.map(|it| text.contains(it)))),
        false => Err("expected some of KQkq, or -".into()),
    }
}
