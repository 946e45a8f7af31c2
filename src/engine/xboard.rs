//! What XBoard must hear, and must not. The adapter uci2wb passes every `info string` on to it.

use crate::board::{Position, Rule, Rules};
use crate::notation::fen;

/// The rules that start as chess does, and in which a move shifts one man and no other.
const SHOWN: Rules = Rules::of(&[
    Rule::Dynamic,
    Rule::DynamicRank4,
    Rule::DynamicRank5,
    Rule::Nimble,
    Rule::NimblePractice,
    Rule::NimbleDuck,
]);

/// The games from a file for which XBoard's limit on the `UCI_Variant` line leaves room.
pub(super) const LISTED: [&str; 4] = ["3check", "kingofthehill", "racingkings", "berolina"];

/// The text of the `info string` that answers `UCI_Variant`, if XBoard needs one and can use it.
/// It also tells a match runner that a game which is not listed has been understood.
pub(super) fn description(rules: Rules) -> Option<String> {
    let is_native = ["chess", "3check", "berolina"].contains(&rules.to_string().as_str());
    (!is_native && (rules.is_defined() || SHOWN.includes(rules))).then(|| {
        let start = fen::write(&Position::start(rules));
        let (files, ranks) = (rules.files(), rules.ranks());
        format!(
            "variant {rules} files {files} ranks {ranks} pocket 0 template fairy startpos {start}"
        )
    })
}

/// XBoard takes these words, in this letter case, for a shell that could not start the engine, and
/// gives up. As installed it names Syzygy tables that are not there, which would bring them about.
pub(super) fn defuse(text: String) -> String {
    ["No such file", "Permission denied"]
        .into_iter()
        .fold(text, |text, words| text.replace(words, &words.to_lowercase()))
}
