//! The keys of rules that are not played here.

use super::ini::Setting;

/// Keys that change nothing, or only refine a rule of [`UNSUPPORTED`].
const IDLE: &str = "variantTemplate pieceToCharTable pocketSize piecePromotionOnCapture \
    mandatoryPiecePromotion pieceDemotion blastImmuneTypes petrifyBlastPieces castlingDroppedPiece \
    castlingKingFile dropChecks mustDropType dropLoop firstRankPawnDrops promotionZonePawnDrops \
    enclosingDropStart dropRegionWhite dropRegionBlack whiteDropRegion blackDropRegion dropOnTop \
    sittuyinRookDrop dropPromoted dropNoDoubled dropNoDoubledCount wallingRegion wallingRegionWhite \
    wallingRegionBlack shogiPawnDropMateIllegal extinctionClaim extinctionPieceTypes \
    extinctionPieceCount extinctionOpponentPieceCount dupleCheck connectPieceTypes connectVertical \
    connectHorizontal connectDiagonal connectValue nFoldValueAbsolute adjudicateFullBoard";

/// The values that turn a rule off, and the keys that take them.
const UNSUPPORTED: [(&[&str], &str); 6] = [
    (
        &["false"],
        "twoBoards sittuyinPromotion blastOnCapture oppositeCastling mustDrop pieceDrops \
         capturesToHand dropOppositeColoredBishop immobilityIllegal gating wallOrMove seirawanGating \
         cambodianMoves pass passWhite passBlack passOnStalemate passOnStalemateWhite \
         passOnStalemateBlack makpongRule flyingGeneral perpetualCheckIllegal moveRepetitionIllegal \
         stalematePieceCount shatarMateRule bikjangRule extinctionPseudoRoyal",
    ),
    (
        &["none"],
        "enclosingDrop wallingRule flipEnclosedPieces chasingRule extinctionValue materialCounting \
         countingRule",
    ),
    (
        &["-"],
        "promotedPieceType mutuallyImmuneTypes petrifyOnCaptureTypes diagonalLines castlingWins \
         connectRegion1White connectRegion2White connectRegion1Black connectRegion2Black",
    ),
    (&["0"], "connectN connectNxN collinearN"),
    (&["1"], "soldierPromotionRank"),
    (&["draw"], "nFoldValue"),
];

pub(super) fn is_idle(key: &str) -> bool {
    IDLE.split(' ').any(|own| own == key)
}

pub(super) fn is_unsupported(key: &str) -> bool {
    values_for_off(key).is_some()
}

fn values_for_off(key: &str) -> Option<&'static [&'static str]> {
    UNSUPPORTED.iter().find(|(_, keys)| keys.split(' ').any(|own| own == key)).map(|row| row.0)
}

/// Why a game cannot have `setting`, whose key is none of those that are played.
pub(super) fn objection(setting: &Setting, key_like: fn(&str) -> Option<String>) -> Option<String> {
    Some(match values_for_off(&setting.key) {
        Some(off) if off.contains(&setting.value.as_str()) => return None,
        Some(_) => "this rule is not supported".into(),
        None if is_idle(&setting.key) => return None,
        None => match key_like(&setting.key) {
            Some(key) => format!("there is no such key: did you mean {key}?"),
            None => "there is no such key".into(),
        },
    })
}
