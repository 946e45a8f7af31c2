//! FEN and PGN, in and out. Text comes as the bytes of a file, in any encoding.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::line::{self, Line};
use super::{Refusal, bad, tree, view};
use crate::notation::pgn::{self, Entry, MAX_TAGS, Outcome, Reader, Record, Tags, Tree};
use crate::notation::text::Lines;
use crate::notation::{decode, epd, excerpt, fen, notes};
use crate::referee::Verdict;

/// The most that a file may hold once it is unpacked, as a request may.
const MAX_MEBIBYTES: u64 = 1;
/// More games than a request can hold, unless they are all but empty.
const MAX_LISTED: usize = 50_000;
/// The tags that tell the games of a file apart.
const LISTED_TAGS: [&str; 7] = ["White", "Black", "Event", "Round", "Date", "Variant", "Placement"];

enum Item {
    Fen(String),
    Game(Entry),
}

type Items<'a> = Box<dyn Iterator<Item = Result<Item, Refusal>> + 'a>;

/// The games of a PGN, or the positions of a text with a FEN or an EPD on each line.
fn items(bytes: &[u8]) -> Result<Items<'_>, Refusal> {
    let mut lines = Lines::new(bytes).map_err(bad)?;
    if !lines.advance_to_content().map_err(bad)? {
        return Err(bad("there is nothing to read: give a FEN or a PGN"));
    }
    let mut words = lines.line().split_whitespace();
    let (first, has_turn) =
        (words.next().unwrap_or_default(), matches!(words.next(), Some("w" | "b")));
    // A result has two slashes, and a FEN that lacks a few fields still deserves a FEN's error.
    let slashes = first.matches('/').count();
    let is_board = first.trim_start_matches('+').starts_with(char::is_alphanumeric);
    let is_fen = is_board && (slashes > 2 || slashes > 0 && has_turn);
    if !is_fen {
        let entries = Reader::new(bytes).map_err(bad)?;
        return Ok(Box::new(entries.map(|entry| entry.map(Item::Game).map_err(bad))));
    }
    lines.hold();
    Ok(Box::new(std::iter::from_fn(move || {
        let found = lines.advance_to_content().map_err(bad);
        found.map(|found| found.then(|| Item::Fen(lines.line().into()))).transpose()
    })))
}

/// Values by the names of their tags.
type Row = BTreeMap<&'static str, String>;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Listing {
    /// Each game's main tags.
    games: Vec<Row>,
    /// Why the list ends early.
    fault: Option<String>,
}

/// A row for each game. After the first, a fault ends the list but does not spoil it.
pub(super) fn list(file: &[u8]) -> Result<Listing, Refusal> {
    let (mut games, mut fault) = (Vec::new(), None);
    for item in items(&decode::inflate(file, MAX_MEBIBYTES).map_err(bad)?)? {
        match item {
            Ok(item) if games.len() < MAX_LISTED => games.push(row(item)),
            Ok(_) => fault = Some(format!("only the first {MAX_LISTED} games are listed")),
            Err(refusal) if games.is_empty() => return Err(refusal),
            Err(refusal) => fault = Some(refusal.to_string()),
        }
        if fault.is_some() {
            break;
        }
    }
    Ok(Listing { games, fault })
}

fn row(item: Item) -> Row {
    match item {
        Item::Fen(text) => {
            let id = text.split_once(" id \"").and_then(|(_, rest)| rest.split('"').next());
            let id = id.map(|id| ("Event", excerpt(id)));
            id.into_iter().chain([("FEN", excerpt(&text))]).collect()
        }
        Item::Game(entry) => {
            let tag = |name| Some((name, excerpt(entry.tags().get(name)?)));
            let tags = LISTED_TAGS.into_iter().filter_map(tag);
            tags.chain([("Result", entry.outcome().to_string())]).collect()
        }
    }
}

#[derive(Deserialize)]
pub(super) struct ReadRequest {
    index: Option<String>,
    /// The rules of a FEN, or of moves with no tags.
    game: Option<String>,
    /// As `game`, and also for a game whose tags name no rules.
    variant: Option<String>,
    #[serde(default)]
    steps: bool,
}

/// One game of a file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Read {
    game: String,
    title: String,
    fen: String,
    tags: Vec<(String, String)>,
    /// The main line.
    plies: Vec<view::Ply>,
    /// Each under the number of plies before it.
    comments: BTreeMap<usize, String>,
    /// The result, if the rules do not give it.
    ending: Option<view::Ending>,
    /// The result, whatever gives it.
    outcome: Option<view::Ending>,
    /// Whether a null move ends the main line.
    is_cut_short: bool,
    /// The whole game, if it is asked for: the start, then each move after its parent. A parent's
    /// first child is its continuation.
    steps: Vec<tree::Step<view::Ply>>,
    /// What could not be kept as it was.
    notes: Vec<String>,
}

/// One game of the list.
pub(super) fn read(file: &[u8], request: ReadRequest) -> Result<Read, Refusal> {
    let named = request.variant.as_ref().or(request.game.as_ref());
    let rules = line::rules(named.map_or("chess", String::as_str))?;
    let (record, tree, mut notes) = match find(file, request.index)? {
        Item::Fen(text) => {
            let epd = epd::read(rules, &text).map_err(bad)?;
            let (record, tree) = from_epd(&epd)?;
            (record, request.steps.then_some(tree), notes(&epd.repairs).collect())
        }
        Item::Game(entry) => {
            let has_own_rules = match request.variant {
                Some(_) => {
                    ["Variant", "Placement"].iter().any(|tag| entry.tags().get(tag).is_some())
                }
                None => entry.tags().iter().next().is_some(),
            };
            let rules = if has_own_rules { entry.rules().map_err(bad)? } else { rules };
            let mut notes: Vec<String> = notes(&entry.start(rules).map_err(bad)?.1).collect();
            notes.extend(entry.is_unplayed().then(|| "this game was not played".into()));
            let tree = request.steps.then(|| entry.tree_as(rules)).transpose().map_err(bad)?;
            (entry.record_as(rules).map_err(bad)?, tree, notes)
        }
    };
    let (game, start) = (&record.game, record.game.start());
    line::check_length(game.moves().len())?;
    // The rules' own endings come with the last position, and with their cause.
    let is_decided_otherwise = ![Outcome::Unknown, Outcome::of(game)].contains(&record.outcome);
    let (result, reason) = (record.outcome.to_string(), record.outcome.in_words().into());
    let ending = is_decided_otherwise.then_some(view::Ending { result, reason });
    Ok(Read {
        game: start.rules().portable(),
        title: start.rules().title(),
        fen: fen::write(start),
        tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        plies: view::plies(game),
        ending: ending.clone(),
        outcome: ending.or_else(|| Verdict::by_rules(game).map(view::Ending::from)),
        is_cut_short: record.is_cut_short,
        steps: tree.map_or(Ok(Vec::new()), |tree| tree::steps(&tree, &mut notes))?,
        comments: record.comments,
        notes,
    })
}

fn find(file: &[u8], index: Option<String>) -> Result<Item, Refusal> {
    let index = index.map_or(Ok(0), |text| text.parse());
    let index: usize = index.map_err(|_| bad("index must be a whole number"))?;
    let file = decode::inflate(file, MAX_MEBIBYTES).map_err(bad)?;
    let item = items(&file)?.nth(index);
    item.ok_or_else(|| bad(format!("there is no game with index {index}")))?
}

/// EPD's `id` names the position, and its other operations become a comment in the tree.
fn from_epd(epd: &epd::Record) -> Result<(Record, Tree), Refusal> {
    let mut record = Record::new(epd.game().map_err(bad)?);
    let mut tree = Tree::from(&record.game);
    for (opcode, operands) in &epd.operations {
        match opcode.as_str() {
            "id" => record.tags.set("Event", operands.join(" ")),
            "moves" => {}
            _ => tree[Tree::ROOT].comments.push(format!("{opcode} {};", operands.join(" "))),
        }
    }
    Ok((record, tree))
}

#[derive(Deserialize)]
pub(super) struct PgnRequest {
    #[serde(flatten)]
    line: Line,
    #[serde(default)]
    tags: Vec<(String, String)>,
    /// Each under the number of plies before it.
    #[serde(default)]
    comments: BTreeMap<usize, String>,
    /// In place of the moves and their comments.
    steps: Option<Vec<tree::Step<String>>>,
    result: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Pgn {
    pgn: String,
}

pub(super) fn write(request: PgnRequest) -> Result<Pgn, Refusal> {
    let game = request.line.replay()?;
    if request.tags.len() > MAX_TAGS {
        return Err(bad(format!("the game has over {MAX_TAGS} tags")));
    }
    let unknown = || bad("result must be 1-0, 0-1, 1/2-1/2 or *");
    let outcome =
        request.result.map(|text| Outcome::read(&text).ok_or_else(unknown)).transpose()?;
    let mut tags = Tags::default();
    for (name, value) in request.tags {
        tags.set(&name, value);
    }
    let pgn = if let Some(steps) = request.steps {
        let mut tree = tree::grow(&game, steps)?;
        (tree.tags, tree.outcome) = (tags, outcome.unwrap_or(tree.outcome));
        pgn::write_tree(&tree)
    } else {
        let outcome = outcome.unwrap_or(Outcome::of(&game));
        pgn::write(&Record { tags, outcome, comments: request.comments, ..Record::new(game) })
    };
    Ok(Pgn { pgn })
}
