//! What a match shows to those who watch it. The match only leaves facts here, under locks that a
//! reader holds no longer than it takes to copy them, so no browser can hold the match up.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::plan::Plan;
pub(crate) use super::plan::Watch;
use super::schedule::Fixture;
use crate::board::{Game, Move, Position, Rules};
use crate::notation::pgn::Outcome;
use crate::players::{Ply, Thought};
use crate::referee::{TimeControl, seat};
use crate::stats::{Anchor, Crosstable, Sprt, Unit};

/// Finished games that are kept, at about 600 bytes each.
const MAX_GAMES: usize = 500_000;
/// When the LLR's path has this many points, it drops every other one.
const MAX_POINTS: usize = 1024;

/// A page that is hidden still looks more often than this.
const PATIENCE: Duration = Duration::from_secs(4);

/// Starts to serve a broadcast, and gives the page's address.
pub(crate) type Serve = fn(Arc<Broadcast>, Watch) -> anyhow::Result<String>;

pub(crate) struct Broadcast {
    pub(crate) event: String,
    pub(crate) rules: Rules,
    pub(crate) names: Vec<String>,
    pub(crate) planned: u64,
    pub(crate) unit: Unit,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) anchor: Option<Anchor>,
    /// One for each slot.
    boards: Vec<Mutex<Option<Live>>>,
    results: Mutex<Scoreboard>,
    games: Mutex<Games>,
    audience: Mutex<Audience>,
    news: Condvar,
}

#[derive(Default)]
struct Audience {
    ending: Option<Ending>,
    last_look: Option<Instant>,
}

/// What becomes of the server once the match is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Stays,
    Goes,
}

/// A game under way, or the last one of its slot. Each array has White's, then Black's.
#[derive(Clone)]
pub(crate) struct Live {
    pub(crate) number: u64,
    pub(crate) engines: [usize; 2],
    pub(crate) position: Position,
    /// The last move, and the position before it.
    pub(crate) last: Option<(Position, Move)>,
    pub(crate) clocks: [Option<Duration>; 2],
    pub(crate) thoughts: [Option<Thought>; 2],
    /// When the side to move began to think.
    pub(crate) since: Instant,
    pub(crate) ending: Option<(Outcome, String)>,
}

#[derive(Clone, Default)]
pub(crate) struct Scoreboard {
    pub(crate) table: Crosstable,
    pub(crate) games: u64,
    /// Numbers of games, each with the LLR after it. The last is the present one.
    pub(crate) path: Vec<(u64, f64)>,
    /// The fewest games between two earlier points.
    stride: u64,
}

pub(crate) struct Finished {
    pub(crate) number: u64,
    /// From 0.
    pub(crate) round: u64,
    pub(crate) engines: [usize; 2],
    pub(crate) start: Position,
    pub(crate) moves: Box<[Move]>,
    pub(crate) outcome: Outcome,
    pub(crate) reason: String,
}

impl Finished {
    pub(super) fn new(
        fixture: &Fixture,
        game: &Game,
        outcome: Outcome,
        reason: String,
    ) -> Finished {
        let (Fixture { number, round, engines, .. }, start) = (*fixture, *game.start());
        Finished { number, round, engines, start, moves: game.moves().into(), outcome, reason }
    }
}

/// In the order in which they ended, and indexed so from 0.
#[derive(Default)]
struct Games {
    dropped: usize,
    kept: VecDeque<Arc<Finished>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the match does.
impl Broadcast {
    pub(super) fn new(plan: &Plan, planned: u64) -> Broadcast {
        let (results, games, audience, news) = Default::default();
        Broadcast {
            event: plan.event.clone(),
            rules: plan.rules,
            names: plan.entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            planned,
            unit: plan.reporting.unit,
            sprt: plan.sprt,
            anchor: plan.anchor.clone(),
            boards: (0..plan.concurrency).map(|_| Mutex::default()).collect(),
            results,
            games,
            audience,
            news,
        }
    }

    /// Shows a game at its start, or after the last of `plies`.
    pub(super) fn show(
        &self,
        slot: usize,
        plan: &Plan,
        fixture: &Fixture,
        game: &Game,
        plies: &[Ply],
    ) {
        let (position, since) = (*game.position(), Instant::now());
        let mut board = lock(&self.boards[slot]);
        if let Some((live, ply)) = board.as_mut().zip(plies.last()) {
            let side = seat(live.position.turn());
            live.clocks[side] = ply.time_left.or(live.clocks[side]);
            live.thoughts[side] = ply.thought.or(live.thoughts[side]);
            (live.last, live.position, live.since) =
                (Some((live.position, ply.mv)), position, since);
            return;
        }
        let Fixture { number, engines, .. } = *fixture;
        let clocks = engines.map(|index| match plan.entrants[index].terms.time {
            TimeControl::Clock(clock) => Some(clock.time + clock.increment),
            _ => None,
        });
        let (last, thoughts, ending) = Default::default();
        *board = Some(Live { number, engines, position, last, clocks, thoughts, since, ending });
    }

    pub(super) fn end(&self, slot: usize, outcome: Outcome, reason: String) {
        if let Some(live) = &mut *lock(&self.boards[slot]) {
            live.ending = Some((outcome, reason));
        }
    }

    pub(super) fn file(&self, game: Finished) {
        let mut games = lock(&self.games);
        games.kept.push_back(Arc::new(game));
        if games.kept.len() > MAX_GAMES {
            games.kept.pop_front();
            games.dropped += 1;
        }
    }

    /// Leaves room for the games of earlier runs.
    pub(super) fn expect_earlier(&self, count: usize) {
        lock(&self.games).dropped = count;
    }

    pub(super) fn file_earlier(&self, earlier: Vec<Finished>) {
        let games = &mut *lock(&self.games);
        for game in earlier.into_iter().rev().take(games.dropped) {
            games.kept.push_front(Arc::new(game));
            games.dropped -= 1;
        }
    }

    pub(super) fn score(&self, table: Crosstable, games: u64, llr: Option<f64>) {
        let results = &mut *lock(&self.results);
        (results.table, results.games) = (table, games);
        if let [.., (before, _), (last, _)] = results.path[..]
            && last - before < results.stride
        {
            results.path.pop();
        }
        if results.path.len() == MAX_POINTS {
            results.path = results.path.iter().copied().step_by(2).collect();
            results.stride = 2 * results.stride.max(1);
        }
        results.path.extend(llr.map(|llr| (games, llr)));
    }

    /// Says that the match is over. If its server is about to go, and a page is open, this waits a
    /// little for that page to take the last games.
    pub(super) fn close(&self, stays: bool) {
        let mut audience = lock(&self.audience);
        audience.ending = Some(if stays { Ending::Stays } else { Ending::Goes });
        self.news.notify_all();
        let is_watched = |it: &mut Audience| it.last_look.is_some_and(|at| at.elapsed() < PATIENCE);
        let waited =
            self.news.wait_timeout_while(audience, PATIENCE, |it| !stays && is_watched(it));
        drop(waited);
    }
}

/// What its readers do.
impl Broadcast {
    /// Waits that long, or until the match is over, and tells whether it is.
    pub(crate) fn wait(&self, time: Duration) -> Option<Ending> {
        let mut audience = lock(&self.audience);
        audience.last_look = Some(Instant::now());
        let waited = self.news.wait_timeout_while(audience, time, |it| it.ending.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.ending
    }

    /// Says that the page has all that it needs.
    pub(crate) fn leave(&self) {
        lock(&self.audience).last_look = None;
        self.news.notify_all();
    }

    pub(crate) fn slots(&self) -> usize {
        self.boards.len()
    }

    pub(crate) fn board(&self, slot: usize) -> Option<Live> {
        lock(self.boards.get(slot)?).clone()
    }

    pub(crate) fn results(&self) -> Scoreboard {
        lock(&self.results).clone()
    }

    /// Up to `count` games, by their indices: the last ones below `end`.
    pub(crate) fn games(&self, end: usize, count: usize) -> BTreeMap<usize, Arc<Finished>> {
        let Games { dropped, kept } = &*lock(&self.games);
        let end = end.saturating_sub(*dropped).min(kept.len());
        let places = end.saturating_sub(count)..end;
        places.map(|place| (dropped + place, Arc::clone(&kept[place]))).collect()
    }
}
