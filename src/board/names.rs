//! What a game is called, what it calls its pieces, and what else a person may ask about it.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::catalogue::NamedGame;
use super::{Color, DrawRules, Man, Role, Rule, Rules, Size, Square};

impl Rules {
    /// A name that [`str::parse`] reads in any process. For a game from a file it holds the
    /// definition, and for any other it is the usual name.
    pub fn portable(self) -> String {
        let game = self.identity();
        self.named(game.map(|game| if game.is_built_in { &*game.name } else { &game.portable }))
    }

    /// Whether its usual name means nothing without the file that defines it.
    pub(crate) fn needs_a_file(self) -> bool {
        self.identity().is_some_and(|game| !game.is_built_in)
    }

    /// The inventors' games that are in force, less those that a definition brings with it.
    fn additions(self) -> impl Iterator<Item = &'static NamedGame> {
        self.parts().filter(move |part| !self.base().includes(part.rules))
    }

    fn named(self, base: Option<&str>) -> String {
        let names: Vec<&str> = base.into_iter().chain(self.additions().map(|it| it.name)).collect();
        if names.is_empty() { "chess".into() } else { names.join("+") }
    }

    /// The full name, as people write it.
    pub(crate) fn title(self) -> String {
        let game = self.definition();
        let base = game.iter().map(|game| game.caption.title.as_str());
        let titles: Vec<&str> = base.chain(self.additions().map(|it| it.title)).collect();
        if titles.is_empty() { "Chess".into() } else { titles.join(" + ") }
    }

    pub(crate) fn size(self) -> Size {
        self.definition().map_or(Size::CHESS, |game| game.size)
    }

    /// The number of files on the game's board.
    pub fn files(self) -> u8 {
        self.size().files().len() as u8
    }

    /// The number of ranks on the game's board.
    pub fn ranks(self) -> u8 {
        self.size().ranks().len() as u8
    }

    /// The squares of the game's board, from a1, rank by rank.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        self.size().squares()
    }

    /// The letter of `man` in this game's FEN: upper case for White.
    pub fn letter(self, man: Man) -> char {
        self.letters()(man)
    }

    /// [`Rules::letter`], for many men.
    pub(crate) fn letters(self) -> impl Fn(Man) -> char {
        let game = self.definition();
        move |man| {
            let piece = game.as_ref().and_then(|game| game.army.get(man.role()));
            let letter = piece.map_or(man.role().letter(), |piece| piece.spec.letter);
            man.color().fold_wb(letter, letter.to_ascii_lowercase())
        }
    }

    /// The English name of a role in this game, in lower case.
    pub fn piece_name(self, role: Role) -> &'static str {
        let own =
            self.definition().and_then(|game| Some(interned(&game.army.get(role)?.spec.name)));
        own.unwrap_or(role.name())
    }

    /// The upper-case letter of a role in this game.
    pub(crate) fn role_letter(self, role: Role) -> char {
        self.letter(role.of(Color::White))
    }

    /// The letter of a role in SAN: its synonym, unless that names another piece.
    pub(crate) fn san_letter(self, role: Role) -> char {
        let synonym = self.definition().and_then(|game| game.army.get(role)?.spec.synonym);
        let own = synonym.filter(|&letter| self.role_of(letter) == Some(role));
        own.unwrap_or_else(|| self.role_letter(role))
    }

    /// Whether its FEN has brackets for pieces in hand.
    pub fn has_hands(self) -> bool {
        self.definition().is_some_and(|game| game.hands.as_ref().is_some_and(|it| it.are_used()))
    }

    /// The role that has this letter, in either case.
    pub(crate) fn role_of(self, letter: char) -> Option<Role> {
        match self.definition() {
            Some(game) => game.army.role_of(letter),
            None => Role::from_letter(letter),
        }
    }

    /// The roles that this game has.
    #[cfg(feature = "api")]
    pub(crate) fn roles(self) -> Vec<Role> {
        match self.definition() {
            Some(game) => game.army.iter().map(|piece| piece.role).collect(),
            None => Role::ALL
                .into_iter()
                .filter(|it| self.has(Rule::Nimble) || !it.is_extra())
                .collect(),
        }
    }

    /// Whether `role` is the pawn of chess, which has no letter in SAN.
    pub(crate) fn is_pawn(self, role: Role) -> bool {
        let own = self.definition().map(|game| game.army.get(role).is_some_and(|it| it.is_pawn));
        own.unwrap_or(role == Role::Pawn)
    }

    /// Whether Jack-be-Nimble Chess counts the jumps of this role.
    pub(crate) fn is_jumper(self, role: Role) -> bool {
        self.definition().map_or(role.is_jumper(), |game| game.army[role].is_jumper)
    }

    /// What a role is worth in this game, in centipawns.
    pub(crate) fn worth(self, role: Role) -> i32 {
        self.definition().map_or(role.worth(), |game| game.army[role].worth)
    }

    /// Whether castling is always written as the king taking its partner.
    pub(crate) fn castles_as_in_chess960(self) -> bool {
        self.has(Rule::Chess960) || self.definition().is_some_and(|game| game.is_chess960)
    }

    pub(crate) fn has_castling(self) -> bool {
        self.set.has_castling() && self.definition().is_none_or(|game| game.castling.is_some())
    }

    pub(super) fn draws(self) -> DrawRules {
        self.definition().map_or(DrawRules::CHESS, |game| game.goals.draws)
    }

    /// Whether its pieces and moves have short forms, and the network of chess can play it.
    #[cfg(feature = "tools")]
    pub(crate) fn is_like_chess(self) -> bool {
        self.definition().is_none_or(|game| game.is_like_chess())
    }
}

/// A copy of `name` that outlasts its definition.
fn interned(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(kept);
    kept
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.named(self.identity().map(|game| game.name.as_str())))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
