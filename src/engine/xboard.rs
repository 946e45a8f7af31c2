//! What XBoard must hear, and must not. The adapter uci2wb passes every `info string` on to it.

use std::collections::HashSet;

use crate::board::{Man, Position, Role, Rule, Rules};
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
    let is_native =
        ["chess", "3check", "berolina", "placement"].contains(&rules.to_string().as_str());
    (!is_native && (rules.is_defined() || SHOWN.includes(rules))).then(|| {
        let start = fen::write(&Position::start(rules));
        let (files, ranks, pocket) = (rules.files(), rules.ranks(), pocket_size(rules));
        format!(
            "variant {rules} files {files} ranks {ranks} pocket {pocket} template fairy startpos {start}"
        )
    })
}

/// How many kinds of piece one hand can hold.
fn pocket_size(rules: Rules) -> usize {
    let Some(game) = rules.definition().filter(|_| rules.has_hands()) else { return 0 };
    let start = Position::orthodox(rules);
    let mut kinds: HashSet<Role> = start.in_hand().into_iter().map(Man::role).collect();
    if let Some(hands) = game.hands.as_ref().filter(|hands| hands.takes_captures) {
        let at_first = start.men().map(|(_, man)| man.origin().unwrap_or(man.role()));
        let later = game.army.iter().map(|piece| piece.role).filter(|_| hands.keeps_promotions);
        kinds.extend(at_first.chain(later).filter(|&role| role != Role::King));
    }
    kinds.len()
}

/// XBoard takes these words, in this letter case, for a shell that could not start the engine, and
/// gives up. As installed it names Syzygy tables that are not there, which would bring them about.
pub(super) fn defuse(text: String) -> String {
    ["No such file", "Permission denied"]
        .into_iter()
        .fold(text, |text, words| text.replace(words, &words.to_lowercase()))
}
