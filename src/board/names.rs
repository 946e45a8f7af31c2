//! What a game is called, and what it calls its pieces.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::catalogue::NamedGame;
use super::{Color, Man, Role, Rules};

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

    /// The role that has this letter, in either case.
    pub(crate) fn role_of(self, letter: char) -> Option<Role> {
        match self.definition() {
            Some(game) => game.army.role_of(letter),
            None => Role::from_letter(letter),
        }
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
