//! What a GUI is told of the games.

use std::collections::HashSet;

use crate::board::{CATALOGUE, Man, Position, Role, Rule, Rules};
use crate::notation::fen;
use crate::notation::variants::{Variants, built_in_names};

/// The inventors' rules that start as chess does, and in which a move shifts one man and no other.
pub(super) const PLAIN_RULES: Rules = Rules::of(&[
    Rule::Dynamic,
    Rule::DynamicRank4,
    Rule::DynamicRank5,
    Rule::Nimble,
    Rule::NimblePractice,
    Rule::NimbleDuck,
]);

/// The names to choose from: the built-in games, those of `variants`, and the game `first`.
pub(super) fn names(variants: &Variants, first: Rules) -> Vec<String> {
    let built_in = CATALOGUE.iter().map(|game| game.name).chain(built_in_names());
    let loaded = variants.games().filter(|(_, refusal)| refusal.is_none());
    let mut names: Vec<String> = built_in.map(String::from).collect();
    names.extend(loaded.map(|(name, _)| name.to_owned()).chain([first.to_string()]));
    // Cute Chess takes these two for games other than chess and Chess960.
    let mut seen = HashSet::from(["standard", "fischerandom"].map(String::from));
    names.retain(|name| seen.insert(name.to_ascii_lowercase()));
    names
}

/// The text of the `info string` that answers `UCI_Variant`, as Fairy-Stockfish has it. It tells
/// a match runner that a game which is not listed has been understood.
pub(super) fn description(rules: Rules) -> Option<String> {
    (rules.is_defined() || rules != Rules::CHESS && PLAIN_RULES.includes(rules)).then(|| {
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
