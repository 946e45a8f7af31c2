//! The results in PGN files, paired again however the games were spread over the files.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::Path;

use super::{Crosstable, Points, Tally};
use crate::board::Color;
use crate::jobs::Done;
use crate::notation::pgn::{Entry, Reader};
use crate::notation::{ReadError, excerpt};

/// The tag that holds a match's id and the game's task.
pub(crate) const ID_TAG: &str = "MatchGame";
/// The tag that names the player that the match listed first, and gave its figures for.
pub(crate) const FIRST_TAG: &str = "MatchFirst";

/// White and Black, as their indices in the crosstable.
type Sides = [usize; 2];

/// What can be wrong with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    Nameless,
    OnePlayer,
    Unfinished,
    Copy,
    TwoResults,
}

/// Two games are a pair if they have the same `Round` tag, and the same players with the colours
/// reversed.
#[derive(Debug, Default)]
pub(crate) struct Results {
    /// The players are in the order in which they first played, White before Black.
    table: Crosstable,
    indices: HashMap<String, usize>,
    /// White's points in the games that still lack their other half, by round and by sides.
    waiting: HashMap<(String, Sides), VecDeque<Points>>,
    /// The games that have been counted, by the id of their match.
    counted: HashMap<String, Done>,
    /// How many games have each, and where the first is, if that helps.
    flaws: BTreeMap<Flaw, (u64, Option<ReadError>)>,
    first: Option<String>,
}

/// A name that is safe to print, and the same however it is spaced.
pub(crate) fn tidy(name: &str) -> String {
    let is_unseen = |letter: char| {
        let steers_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        letter.is_control() || steers_text || matches!(letter, '\u{200b}' | '\u{feff}')
    };
    let words = name.split(|letter: char| letter.is_whitespace() || is_unseen(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Results {
    /// Adds the games of one file. Only their tags and results are read.
    pub(crate) fn read(&mut self, path: &Path) -> Result<(), ReadError> {
        Reader::open(path)?.try_for_each(|entry| entry.map(|entry| self.add(&entry)))
    }

    fn add(&mut self, entry: &Entry) {
        let (tags, outcome) = (entry.tags(), entry.outcome());
        let here = |cause: String| Some(entry.place().error(cause));
        let [Some(white), Some(black)] = ["White", "Black"].map(|side| tags.get(side).map(tidy))
        else {
            let cause = "expected a game of PGN with White and Black tags";
            return self.note(Flaw::Nameless, here(cause.into()));
        };
        let Some(points) = Points::of(outcome, Color::White) else {
            return self.note(Flaw::Unfinished, None);
        };
        if white == black {
            let name = excerpt(&white);
            let cause = format!("both players are called {name:?}: give each a name of its own");
            return self.note(Flaw::OnePlayer, here(cause));
        } else if tags.get(ID_TAG).is_some_and(|id| self.is_copy(id)) {
            return self.note(Flaw::Copy, None);
        } else if let Some(marker) = entry.marker().filter(|&marker| marker != outcome) {
            let cause = format!("the Result tag says {outcome}, but the moves end with {marker}");
            self.note(Flaw::TwoResults, here(cause));
        }
        let first = tags.get(FIRST_TAG).map(tidy).filter(|first| [&white, &black].contains(&first));
        self.first = self.first.take().or(first);
        let sides = [self.index(white), self.index(black)];
        match tags.get("Round").map(str::trim).filter(|round| !matches!(*round, "" | "?" | "-")) {
            Some(round) => self.pair(round, sides, points),
            None => self.table.add(sides, Tally::of_game(points)),
        }
    }

    fn note(&mut self, flaw: Flaw, place: Option<ReadError>) {
        self.flaws.entry(flaw).or_insert((0, place)).0 += 1;
    }

    /// Notes a game's id, and tells whether it has come before.
    fn is_copy(&mut self, id: &str) -> bool {
        let Some((event, Ok(task))) = id.split_once('-').map(|(event, task)| (event, task.parse()))
        else {
            return false;
        };
        let counted = self.counted.entry(event.to_owned()).or_default();
        let is_copy = counted.contains(task);
        counted.insert(task);
        is_copy
    }

    fn pair(&mut self, round: &str, [white, black]: Sides, points: Points) {
        let reversed = (round.to_owned(), [black, white]);
        let Some(earlier) = self.waiting.get_mut(&reversed).and_then(VecDeque::pop_front) else {
            return self.waiting.entry((reversed.0, [white, black])).or_default().push_back(points);
        };
        if self.waiting[&reversed].is_empty() {
            self.waiting.remove(&reversed);
        }
        let mut pair = Tally::default();
        pair.add_pair(points, earlier.flipped());
        self.table.add([white, black], pair);
    }

    fn index(&mut self, name: String) -> usize {
        *self.indices.entry(name).or_insert_with_key(|name| {
            self.table.names.push(name.clone());
            self.table.names.len() - 1
        })
    }

    /// Of every game that counts, in a pair or not.
    pub(crate) fn crosstable(&self) -> Crosstable {
        let mut table = self.table.clone();
        for (&(_, sides), games) in &self.waiting {
            games.iter().for_each(|&points| table.add(sides, Tally::of_game(points)));
        }
        table
    }

    /// The player that `steeplechase match` gave its figures for, if it wrote the games.
    pub(crate) fn first(&self) -> Option<&str> {
        self.first.as_deref()
    }

    /// The first place at which a game is at fault.
    pub(crate) fn first_fault(&self) -> Option<&ReadError> {
        self.flaws.values().find_map(|(_, place)| place.as_ref())
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.flaws.iter().map(|(flaw, (count, place))| {
            let what = match flaw {
                Flaw::Nameless => "games that do not name their players are left out",
                Flaw::OnePlayer => "games with one name for both players are left out",
                Flaw::Unfinished => "games with no result are left out",
                Flaw::Copy => "copies of games already counted are left out",
                Flaw::TwoResults => "games with two results are counted by their Result tag",
            };
            let place = place.iter().map(|place| format!(" (as in {place})"));
            format!("{what}: {count}{}", place.collect::<String>())
        })
    }
}
