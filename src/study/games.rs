//! The self-play games of a study. Each depends only on the seed and its number.

use std::path::Path;

use anyhow::{Context, Result};
use rand::Rng;

use super::marks::{self, Mark};
use super::{Study, cannot_go_on};
use crate::board::{Game, Position, Rules};
use crate::jobs::{self, Halt};
use crate::notation::pgn::{self, Outcome};
use crate::players::book::Book;
use crate::players::{GameLoop, Internal, Terms};
use crate::search::Searcher;
use crate::search::openings::{Opener, white_score};

const EVENT: &str = "Steeplechase study";
const RANDOM_PLIES: usize = 6;
/// By how many centipawns the random plies may move the score from the start's.
const MARGIN: u32 = 60;
const JUDGING_NODES: u64 = 3_000;
const MAX_ATTEMPTS: usize = 200;

/// The conditions, for the report.
pub(super) fn describe(nodes: u64, count: u64, seed: u64, has_book: bool) -> String {
    let starts = if has_book { "a random line of the book" } else { "one of its arrays" };
    format!(
        "{count} self-play games of each, at {nodes} nodes a move, with seed {seed}. A game starts \
         from {starts} and {RANDOM_PLIES} random plies, which are drawn again if they move a short \
         search's score by more than {MARGIN} centipawns. Nothing is adjudicated: only the rules \
         end a game."
    )
}

/// The games of one variant.
pub(super) struct Series {
    pub(super) rules: Rules,
    seed: u64,
    starts: Vec<Position>,
    book: Option<Book>,
}

impl Series {
    pub(super) fn new(rules: Rules, seed: u64, book: Option<&Path>) -> Result<Series> {
        let book = book.map(|path| Book::read(path, None, rules, None)).transpose();
        let book = book.with_context(|| format!("cannot use the book for {rules}"))?;
        book.iter().flat_map(Book::warnings).for_each(jobs::warn);
        Ok(Series { rules, seed, starts: rules.starts(), book })
    }

    /// Makes the study's PGN file of this variant hold `count` games, and gives them.
    pub(super) fn play(&self, study: &Study, count: u64) -> Result<Vec<String>> {
        let path = study.games_path(self.rules);
        let book = self
            .book
            .as_ref()
            .map_or("no book".into(), |book| format!("book {:x}", book.checksum()));
        let origins = study.origins(self.rules);
        let settings = format!("--nodes {} --seed {} and {book}{origins}", study.nodes, self.seed);
        let worker = || {
            Ok((
                study.searcher_for(JUDGING_NODES)?,
                Internal::new(study.searcher_for(study.nodes)?, study.halt.clone()),
            ))
        };
        let terms = [Terms { nodes: Some(study.nodes), ..Terms::default() }; 2];
        let play = |(judge, player): &mut (Searcher, Internal), number| {
            let game_loop = GameLoop { terms, coin: false, halt: &study.halt };
            let Some(opening) = self.opening(number, judge, &study.halt)? else { return Ok(None) };
            Ok(game_loop
                .play(opening, &mut [player], |_, _| None)
                .map(|played| write(played.game, number)))
        };
        let (job, workers) = ((self.rules.to_string(), count), study.workers(worker)?);
        let ledger = marks::open(&path, &settings, |mark| recover(&path, mark));
        ledger.with_context(|| cannot_go_on(&path))?.fill(job, workers, &study.halt, play)
    }

    /// `None` if it is halted first.
    fn opening(&self, number: u64, judge: &mut Searcher, halt: &Halt) -> Result<Option<Game>> {
        let mut rng = jobs::rng(self.seed, number);
        judge.clear();
        let start = match &self.book {
            Some(book) => *book.line(rng.random_range(0..book.len())).position(),
            None => self.starts[rng.random_range(0..self.starts.len())],
        };
        // The array is drawn once, or those with many quiet openings would come up more often.
        let array = Opener::from_starts(vec![start], 0)
            .draw(&mut rng)
            .context("the game is over at its start")?;
        // Random plies would only hide a forced win.
        let Some(par) = white_score(judge, &array, JUDGING_NODES) else { return Ok(Some(array)) };
        let opener = Opener::from_starts(vec![*array.position()], RANDOM_PLIES);
        // In a game so sharp that no opening is quiet, the quietest must do.
        let (mut least_shift, mut quietest) = (u32::MAX, None);
        for drawn in (0..MAX_ATTEMPTS).filter_map(|_| opener.draw(&mut rng)) {
            let shift =
                white_score(judge, &drawn, JUDGING_NODES).map_or(u32::MAX, |it| it.abs_diff(par));
            if shift < least_shift {
                (least_shift, quietest) = (shift, Some(drawn));
            }
            if least_shift <= MARGIN || halt.is_called() {
                break;
            }
        }
        let mut game = array;
        quietest.iter().flat_map(Game::moves).try_for_each(|&mv| game.play(mv))?;
        Ok((!halt.is_called()).then_some(game))
    }
}

fn write(game: Game, number: u64) -> String {
    let outcome = game.winner().map_or(Outcome::Draw, Outcome::Win);
    let mut record = pgn::Record::new(game);
    record.outcome = outcome;
    record.tags.set("Event", EVENT);
    record.tags.set("Round", number + 1);
    record.tags.set("White", "Steeplechase");
    record.tags.set("Black", "Steeplechase");
    pgn::write(&record)
}

/// The games of a file in format 1, as far as none is missing or unfinished. Others' are passed over.
fn recover(path: &Path, mark: &Mark) -> Result<Vec<String>> {
    let mut games = Vec::new();
    for entry in pgn::Reader::open(path)?.map_while(Result::ok) {
        let (number, tags) = (games.len() as u64, entry.tags());
        if tags.get("Event") == Some(EVENT) && tags.get("Round") == Some(&(number + 1).to_string())
        {
            let game = entry.record().ok().map(|record| record.game);
            games.extend(
                game.filter(|game| game.ending().is_some()).map(|game| write(game, number)),
            );
        }
    }
    if games.len() as u64 == mark.entries {
        mark.drop_stump(path, &pgn::tag_line(("Event", EVENT)))?;
    }
    Ok(games)
}
