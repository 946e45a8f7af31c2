//! The `Variant` tag: the many spellings of a game's name, and the one that is written.

use crate::board::{CATALOGUE, Rule, Rules, RulesError};
use crate::notation::variants::Variants;
use crate::notation::{excerpt, is_dash};

/// What other programs and servers call a game, where that is neither its name nor its title.
const OTHER_NAMES: [(&str, &str); 4] = [
    (
        "chess",
        "none classic classical orthodox regular fromposition setup odds shuffle untimed bullet \
         lightning blitz rapid wild/0 wild/1 wild/2 wild/3 wild/4 wild/5 wild/7 wild/8 wild/8a",
    ),
    ("chess960", "frc fischer fischerrandom freestyle 9lx wild/fr wild/22"),
    ("3check", "3checks wild/25"),
    ("kingofthehill", "koth"),
];

/// Lichess reads these games by no other name.
const LICHESS_NAMES: [(&str, &str); 7] = [
    ("3check", "Three-check"),
    ("antichess", "Antichess"),
    ("atomic", "Atomic"),
    ("crazyhouse", "Crazyhouse"),
    ("horde", "Horde"),
    ("kingofthehill", "King of the Hill"),
    ("racingkings", "Racing Kings"),
];

/// The game that a tag names, among those of `variants` and the built-in ones.
pub(super) fn read(tag: &str, variants: &Variants) -> Result<Rules, RulesError> {
    if tag.trim().is_empty() {
        return Ok(Rules::CHESS);
    }
    tag.split('+')
        .try_fold(Rules::CHESS, |rules, part| rules.join(read_part(part.trim(), variants)?))
}

fn read_part(text: &str, variants: &Variants) -> Result<Rules, RulesError> {
    let is_listed = || variants.games().any(|(name, _)| name.eq_ignore_ascii_case(text));
    let unknown = match variants.rules(text) {
        Err(unknown @ RulesError::Unknown(_)) if !text.is_empty() => unknown,
        // A game that other programs play and we only know of.
        Err(RulesError::Refused(_)) if !text.contains('(') && !is_listed() => {
            RulesError::Unknown(excerpt(text))
        }
        known => return known,
    };
    let find = |wanted: &str| {
        let (name, _) = spellings(variants).find(|(_, spelling)| key(spelling) == wanted)?;
        Some(variants.rules(name))
    };
    let wanted = key(text);
    let shuffled = || Some(find(wanted.strip_suffix("960")?)?.and_then(|it| it.join(CHESS960)));
    find(&wanted).or_else(shuffled).unwrap_or(Err(unknown))
}

const CHESS960: Rules = Rules::of(&[Rule::Chess960]);

/// Each game's name, with each way to spell it.
fn spellings(variants: &Variants) -> impl Iterator<Item = (&str, &str)> {
    let own = CATALOGUE.iter().flat_map(|game| {
        let all = [game.name, game.title].into_iter().chain(game.aliases.iter().copied());
        all.map(|spelling| (game.name, spelling))
    });
    let defined = variants.titles().flat_map(|(name, title)| [(name, name), (name, title)]);
    let others =
        OTHER_NAMES.iter().flat_map(|&(name, all)| all.split(' ').map(move |other| (name, other)));
    let built_in = |(name, spelling): (&'static str, &'static str)| (name, spelling);
    own.map(built_in).chain(defined).chain(others.map(built_in))
}

/// What the spellings of one name share: `Three-check Chess` and `3 check` are both `3check`.
fn key(spelling: &str) -> String {
    let is_mark = |it: char| it.is_whitespace() || it.is_ascii_punctuation() || is_dash(it);
    let letters = spelling.to_lowercase().replace("'s", "").replace(is_mark, "");
    letters.replace("chess", "").replace("three", "3").replace("five", "5")
}

/// Whether a tag names this game, though its file may not be at hand.
pub(super) fn names(tag: &str, rules: Rules) -> bool {
    if rules.needs_a_file() {
        return [rules.to_string(), rules.title()].iter().any(|own| key(own) == key(tag));
    }
    // A name with brackets holds a definition, which reading it would put in use.
    !tag.trim().is_empty() && !tag.contains('(') && read(tag, &Variants::default()) == Ok(rules)
}

pub(super) fn write(rules: Rules) -> String {
    let name = rules.to_string();
    match LICHESS_NAMES.iter().find(|(own, _)| *own == name && !rules.needs_a_file()) {
        Some(&(_, theirs)) => theirs.into(),
        // The one name that Cute Chess knows.
        None if rules == CHESS960 => "fischerandom".into(),
        None => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_game_is_known_by_its_name_and_title_however_spelt() {
        let variants = Variants::default();
        let games: Vec<Rules> = variants.titles().flat_map(|(name, _)| name.parse()).collect();
        assert!(games.len() > 20);
        for rules in games.into_iter().chain(Rules::all()) {
            for text in [rules.to_string(), rules.title(), write(rules)] {
                let run_together = text.replace([' ', '-'], "").to_uppercase();
                for tag in [text.replace(" Chess", ""), text.replace('-', " "), run_together, text]
                {
                    assert_eq!(read(&tag, &variants), Ok(rules), "{tag}");
                }
            }
        }
    }

    #[test]
    fn usual_spellings_are_read_and_others_are_not_guessed_at() {
        let variants = Variants::read("[mine:chess]\ntitle = Réti's Game\n[blitz:mine]").unwrap();
        for (tag, name) in [
            ("3-check", Some("3check")),
            ("Three–check", Some("3check")),
            ("Five-check", Some("5check")),
            ("KOTH", Some("kingofthehill")),
            ("Jockey Chess", Some("jockey")),
            ("Jack be Nimble + File-Sharing", Some("filesharing+nimble")),
            ("Three-check 960", Some("3check+chess960")),
            ("Fischer Random Chess", Some("chess960")),
            ("?", Some("chess")),
            ("RÉTI'S GAME", Some("mine")),
            ("Blitz", Some("blitz")),
            ("Four-check", None),
            ("Chess 2", None),
            ("Chess+", None),
            ("шахматы", None),
        ] {
            let found = read(tag, &variants).ok().map(|rules| rules.to_string());
            assert_eq!(found.as_deref(), name, "{tag}");
        }
    }
}
