//! The results in PGN files, paired again however the games were spread over the files.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use super::{Points, Tally, Unit};
use crate::board::Color;
use crate::jobs::Done;
use crate::notation::ReadError;
use crate::notation::pgn::{Entry, Reader};

/// The tag that holds a match's id and the game's task.
pub(in crate::tournament) const ID_TAG: &str = "MatchGame";
/// The tag that names the player that the match listed first, and gave its figures for.
pub(in crate::tournament) const FIRST_TAG: &str = "MatchFirst";

/// Two players, as their indices in [`Results::players`].
type Sides = (usize, usize);

/// Two games are a pair if they have the same `Round` tag, and the same players with the colours
/// reversed.
#[derive(Debug, Default)]
pub(crate) struct Results {
    /// In the order in which they first played, White before Black.
    players: Vec<Player>,
    indices: HashMap<String, usize>,
    /// White's points in the games that still lack their other half, by round and by sides.
    waiting: HashMap<(String, Sides), VecDeque<Points>>,
    unfinished: u64,
    /// The games that have been counted, by the id of their match.
    counted: HashMap<String, Done>,
    copies: u64,
    first: Option<String>,
}

#[derive(Debug, Default)]
struct Player {
    name: String,
    /// Of every game.
    all: Tally,
    /// Of the games in pairs.
    paired: Tally,
}

impl Results {
    /// Adds the games of one file. Only their tags and results are read.
    pub(crate) fn read(&mut self, path: &Path) -> Result<(), ReadError> {
        Reader::open(path)?.try_for_each(|entry| self.add(&entry?))
    }

    fn add(&mut self, entry: &Entry) -> Result<(), ReadError> {
        let tags = entry.tags();
        let (Some(white), Some(black)) = (tags.get("White"), tags.get("Black")) else {
            return Err(entry.place().error("expected a game of PGN with White and Black tags"));
        };
        let Some(points) = Points::of(entry.outcome(), Color::White) else {
            self.unfinished += 1;
            return Ok(());
        };
        if white == black {
            let cause = format!("both players are called {white:?}: give each a name of its own");
            return Err(entry.place().error(cause));
        }
        if tags.get(ID_TAG).is_some_and(|id| self.is_copy(id)) {
            self.copies += 1;
            return Ok(());
        }
        let first = tags.get(FIRST_TAG).filter(|first| [white, black].contains(first));
        self.first = self.first.take().or_else(|| first.map(str::to_owned));
        let sides = (self.index(white), self.index(black));
        self.players[sides.0].all.add_game(points);
        self.players[sides.1].all.add_game(points.flipped());
        if let Some(round) = tags.get("Round").filter(|round| !matches!(*round, "" | "?" | "-")) {
            self.pair(round, sides, points);
        }
        Ok(())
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

    fn pair(&mut self, round: &str, (white, black): Sides, points: Points) {
        let reversed = (round.to_owned(), (black, white));
        let Some(earlier) = self.waiting.get_mut(&reversed).and_then(VecDeque::pop_front) else {
            return self.waiting.entry((reversed.0, (white, black))).or_default().push_back(points);
        };
        if self.waiting[&reversed].is_empty() {
            self.waiting.remove(&reversed);
        }
        self.players[white].paired.add_pair(points, earlier.flipped());
        self.players[black].paired.add_pair(points.flipped(), earlier);
    }

    fn index(&mut self, name: &str) -> usize {
        *self.indices.entry(name.to_owned()).or_insert_with(|| {
            self.players.push(Player { name: name.to_owned(), ..Player::default() });
            self.players.len() - 1
        })
    }

    /// Each player's tally against all others. With pairs as the unit, other games are left out.
    pub(crate) fn standings(&self, unit: Unit) -> Vec<(&str, Tally)> {
        let tally = |player: &Player| if unit == Unit::Pairs { player.paired } else { player.all };
        self.players.iter().map(|player| (player.name.as_str(), tally(player))).collect()
    }

    /// How many games count with this unit.
    pub(crate) fn games(&self, unit: Unit) -> u64 {
        self.standings(unit).iter().map(|(_, tally)| tally.games()).sum::<u64>() / 2
    }

    /// The player that `steeplechase match` gave its figures for, if it wrote the games.
    pub(crate) fn first(&self) -> Option<&str> {
        self.first.as_deref()
    }

    /// How many games had been counted already.
    pub(crate) fn copies(&self) -> u64 {
        self.copies
    }

    /// How many games have no result.
    pub(crate) fn unfinished(&self) -> u64 {
        self.unfinished
    }
}
