//! A match as its page draws it. `web/watch/types.ts` is generated from these types.

use serde::Serialize;

use crate::api::view::{self, Ending, Ply};
use crate::board::{Color, Game};
use crate::notation::pgn::{self, Record};
use crate::referee::seat;
use crate::stats::{Figures, RatingList, Test};
use crate::tournament::watch::{self, Broadcast, Finished, Live};

const BOARDS: usize = 8;
const LISTED: usize = 20;
/// The games that a page keeps once the server has gone, at about 40 KB each.
const REPLAYS: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct State<'a> {
    event: &'a str,
    title: String,
    names: &'a [String],
    planned: u64,
    played: u64,
    is_over: bool,
    /// Whether the server is about to go.
    is_leaving: bool,
    slots: usize,
    boards: Vec<Option<LiveGame<'a>>>,
    /// The first engine's, if there are two.
    #[cfg_attr(test, ts(type = r#"Figures & Pick<Row, "wins" | "draws" | "losses"> | null"#))]
    results: Option<Figures>,
    ratings: RatingList,
    test: Option<Test>,
    /// Numbers of games, each with the LLR after it.
    path: Vec<(u64, f64)>,
    /// The newest first.
    games: Vec<FinishedGame<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LiveGame<'a> {
    number: u64,
    position: view::Picture,
    last: Option<Ply>,
    /// Null once it is over.
    due: Option<view::Side>,
    white: Engine<'a>,
    black: Engine<'a>,
    ending: Option<Ending>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Engine<'a> {
    name: &'a str,
    /// In milliseconds, as it stands now.
    clock: Option<u128>,
    /// As White sees it.
    score: Option<String>,
    depth: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FinishedGame<'a> {
    index: usize,
    number: u64,
    white: &'a str,
    black: &'a str,
    result: String,
    reason: String,
}

/// A finished game, with all that it takes to show it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Replay<'a> {
    summary: FinishedGame<'a>,
    pgn: String,
    start: view::Picture,
    frames: Vec<view::Frame>,
}

/// With the boards from `slot` on, and the last games below the index `end`.
pub(super) fn state(
    broadcast: &Broadcast,
    ending: Option<watch::Ending>,
    slot: usize,
    end: usize,
) -> State<'_> {
    let (is_over, listed) = (ending.is_some(), broadcast.games(end, LISTED).into_iter().rev());
    let (names, unit, results) = (&broadcast.names[..], broadcast.unit, broadcast.results());
    let slots = (slot..broadcast.slots()).take(BOARDS);
    let totals = results.table.totals();
    State {
        event: &broadcast.event,
        title: broadcast.rules.title().to_string(),
        names,
        planned: broadcast.planned,
        played: results.games,
        is_over,
        is_leaving: ending == Some(watch::Ending::Goes),
        slots: broadcast.slots(),
        boards: slots.map(|slot| Some(board(names, &broadcast.board(slot)?, is_over))).collect(),
        results: (totals.len() == 2).then(|| Figures::of(&totals[0].1, unit)),
        ratings: RatingList::of(&results.table, unit, broadcast.anchor.as_ref()),
        test: broadcast.sprt.zip(results.path.last()).map(|(sprt, &(_, llr))| Test::of(&sprt, llr)),
        path: results.path,
        games: listed.map(|(index, game)| summary(names, index, &game)).collect(),
    }
}

fn summary<'a>(names: &'a [String], index: usize, game: &Finished) -> FinishedGame<'a> {
    let [white, black] = game.engines.map(|engine| &*names[engine]);
    let (number, result, reason) = (game.number, game.outcome.to_string(), game.reason.clone());
    FinishedGame { index, number, white, black, result, reason }
}

/// The last games, the newest first.
pub(super) fn replays(broadcast: &Broadcast) -> Vec<Replay<'_>> {
    let games = broadcast.games(usize::MAX, REPLAYS).into_iter().rev();
    let replay = |index, game: &Finished| Replay {
        summary: summary(&broadcast.names, index, game),
        pgn: pgn(broadcast, game),
        start: view::picture(&game.start),
        frames: game.start.along(game.moves.iter().copied()).map(view::frame).collect(),
    };
    games.map(|(index, game)| replay(index, &game)).collect()
}

fn board<'a>(names: &'a [String], live: &Live, is_over: bool) -> LiveGame<'a> {
    let due = (live.ending.is_none() && !is_over).then(|| live.position.turn());
    let side = |color: Color| {
        let place = seat(color);
        let spent = if due == Some(color) { live.since.elapsed() } else { Default::default() };
        let thought = live.thoughts[place];
        let score = thought.and_then(|thought| thought.score).map(|score| score.for_white(color));
        Engine {
            name: &names[live.engines[place]],
            clock: live.clocks[place].map(|clock| clock.saturating_sub(spent).as_millis()),
            score: score.map(|score| score.to_string()),
            depth: thought.map(|thought| thought.depth),
        }
    };
    let ending = live.ending.clone();
    LiveGame {
        number: live.number,
        position: view::picture(&live.position),
        last: live.last.map(|(before, mv)| view::ply(&before, mv)),
        due: due.map(Into::into),
        white: side(Color::White),
        black: side(Color::Black),
        ending: ending.map(|(outcome, reason)| Ending { result: outcome.to_string(), reason }),
    }
}

pub(super) fn pgn(broadcast: &Broadcast, finished: &Finished) -> String {
    let mut game = Game::new(finished.start);
    // They were played once.
    let _ = finished.moves.iter().try_for_each(|&mv| game.play(mv));
    let mut record = Record::new(game);
    record.outcome = finished.outcome;
    record.comments.insert(finished.moves.len(), finished.reason.clone());
    record.tags.set("Event", &broadcast.event);
    record.tags.set("Round", finished.round + 1);
    for (side, engine) in ["White", "Black"].into_iter().zip(finished.engines) {
        record.tags.set(side, &broadcast.names[engine]);
    }
    pgn::write(&record)
}

#[test]
fn the_types_of_a_watched_match_are_fresh() {
    crate::api::typescript::Types::beyond_questions()
        .with::<State>()
        .with::<Figures>()
        .with::<Replay>()
        .check("watch");
}
