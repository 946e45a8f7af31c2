//! The keys and the games of Fairy-Stockfish that are not played here.

use std::collections::BTreeSet;

use super::ini::Setting;

/// Keys that change nothing, or only refine a rule of [`UNSUPPORTED`].
const IDLE: &str = "variantTemplate pieceToCharTable pocketSize petrifyBlastPieces enclosingDropStart \
    wallingRegion wallingRegionWhite wallingRegionBlack connectPieceTypes connectVertical \
    connectHorizontal connectDiagonal connectValue adjudicateFullBoard";

/// The values that turn a rule off, and the keys that take them.
const UNSUPPORTED: [(&str, &str); 4] = [
    (
        "false",
        "twoBoards sittuyinPromotion wallOrMove cambodianMoves makpongRule moveRepetitionIllegal \
         shatarMateRule bikjangRule dropOnTop",
    ),
    ("none", "enclosingDrop wallingRule flipEnclosedPieces countingRule"),
    (
        "-",
        "petrifyOnCaptureTypes diagonalLines connectRegion1White connectRegion2White \
         connectRegion1Black connectRegion2Black",
    ),
    ("0", "connectN connectNxN collinearN"),
];

/// A rule that is not played, and the built-in games of Fairy-Stockfish that need it.
const MISSING: [(&str, &str); 8] = [
    ("countingRule", "makruk makpong cambodian karouk asean ai-wok sittuyin"),
    ("wallingRule", "duck isolation isolation7x7 snailtrail joust amazons"),
    ("walls", "gustav3 omicron troitzky"),
    ("petrifyOnCaptureTypes", "petrified"),
    ("twoBoards", "bughouse koedem supply"),
    ("shatarMateRule", "shatar"),
    ("flipEnclosedPieces", "ataxx flipersi flipello flipello10"),
    ("diagonalLines", "janggi janggitraditional janggimodern janggicasual"),
];

/// The keys that turn a rule on, and those that mean nothing without one of them.
const SWITCHES: &str = "pieceDrops seirawanGating capturesToHand promotedPieceType blastOnCapture \
    extinctionValue extinctionPseudoRoyal nFoldValue";
const REFINEMENTS: &str = "piecePromotionOnCapture mandatoryPiecePromotion pieceDemotion \
    blastImmuneTypes castlingDroppedPiece dropChecks mustDropType dropLoop firstRankPawnDrops \
    promotionZonePawnDrops dropRegionWhite dropRegionBlack whiteDropRegion blackDropRegion dropOnTop \
    sittuyinRookDrop dropPromoted dropNoDoubled dropNoDoubledCount shogiPawnDropMateIllegal \
    extinctionClaim extinctionPieceTypes extinctionPieceCount extinctionOpponentPieceCount dupleCheck \
    nFoldValueAbsolute castlingKingFile";

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|own| own == word)
}

pub(super) fn is_idle(key: &str) -> bool {
    lists(IDLE, key)
}

pub(super) fn turns_a_rule_on(setting: &Setting) -> bool {
    lists(SWITCHES, &setting.key) && !lists("false none - draw", &setting.value)
        || setting.key == "extinctionValue" && setting.value == "draw"
        || setting.key == "king" && setting.value == "-"
}

pub(super) fn is_refinement(key: &str) -> bool {
    lists(REFINEMENTS, key)
}

fn value_for_off(key: &str) -> Option<&'static str> {
    UNSUPPORTED.iter().find(|(_, keys)| lists(keys, key)).map(|row| row.0)
}

/// Why a game of Fairy-Stockfish's is not built in here, if it has this name.
pub(super) fn lack(game: &str) -> Option<String> {
    let (rule, _) = MISSING.iter().find(|(_, games)| lists(games, &game.to_ascii_lowercase()))?;
    Some(format!("{game} needs {rule}, and this rule is not supported"))
}

/// Why a game cannot have `setting`, whose key is none of those that are played.
pub(super) fn objection(setting: &Setting, all_keys: fn() -> BTreeSet<String>) -> Option<String> {
    Some(match value_for_off(&setting.key) {
        Some(off) if off == setting.value => return None,
        Some(_) => "this rule is not supported".into(),
        None if is_idle(&setting.key) => return None,
        None => misspelt(&setting.key, all_keys()),
    })
}

/// It suggests the shortest key that starts as `typed` does, in either case.
fn misspelt(typed: &str, keys: BTreeSet<String>) -> String {
    let is_like = |key: &&String| key.to_lowercase().starts_with(&typed.to_lowercase());
    match keys.iter().filter(is_like).min_by_key(|key| key.len()) {
        _ if keys.contains(&format!("{typed}White")) => {
            format!("this key needs a colour: write {typed}White and {typed}Black")
        }
        Some(key) => format!("there is no such key: did you mean {key}?"),
        None => "there is no such key".into(),
    }
}
