//! `go`: its words as limits for the search, and the search's reports as `info` lines.

use std::cmp::Reverse;
use std::fmt::Display;
use std::io;
use std::time::Instant;

use uci::{Go, Info, Message};

use super::job::Work;
use super::output::{complain, nodes_per_second, say};
use super::placement::{Placement, Ply};
use super::situation::Situation;
use super::{Engine, SharedSearcher};
use crate::board::{Color, Position};
use crate::notation::coordinate;
use crate::search::{Bound, Clock, Control, Limits, Report, Score};

pub(super) fn plan(engine: &Engine, go: &Go) -> Work {
    let limits = Limits {
        move_time: go.movetime,
        overhead: engine.overhead,
        // No search could find a mate in 0, so that is an empty limit, like `depth 0`.
        depth: if go.mate == Some(0) { Some(0) } else { go.depth },
        nodes: go.nodes,
        mate: go.mate,
        lines: engine.lines,
        strength: engine.handicap.strength(),
        ..Limits::default()
    };
    let (searcher, situation, go) =
        (engine.searcher.clone(), engine.situation.for_search(), go.clone());
    let shows_chances = engine.shows_chances;
    Box::new(move |control| {
        let mut line =
            search(&searcher, &situation, &go, limits, shows_chances, control)?.into_iter();
        Ok(Some(Message::BestMove { best: line.next(), ponder: line.next() }))
    })
}

/// Prints the search's progress, and returns the best move and the expected reply, if any.
fn search(
    searcher: &SharedSearcher,
    situation: &Situation,
    go: &Go,
    mut limits: Limits,
    shows_chances: bool,
    control: &Control,
) -> io::Result<Vec<String>> {
    if let Some(setup) = situation.placing() {
        return place(searcher, setup, go, limits.lines);
    }
    let game = match situation.game() {
        Ok(game) => game,
        Err(error) => return complain(error).map(|()| Vec::new()),
    };
    limits.clock = clock(go, game.position().turn());
    limits.moves = legal_among(&go.searchmoves, |text| coordinate::read(game.position(), text))?;
    let mut printed = Ok(());
    let decision = searcher.lock().search(game, &limits, control, |report: &Report| {
        if let Err(error) = say(info(report, situation, shows_chances)) {
            printed = Err(error);
            control.stop();
        }
    });
    searcher.lock().take_table_faults().into_iter().try_for_each(complain)?;
    printed.map(|()| situation.write_line(decision.best.into_iter().chain(decision.ponder)))
}

/// Chooses a ply of `placement` that is none of JockeyChess's eight, and so gets no search.
fn place(
    searcher: &SharedSearcher,
    setup: &Placement,
    go: &Go,
    lines: usize,
) -> io::Result<Vec<String>> {
    let (started, mut searcher, mut nodes) = (Instant::now(), searcher.lock(), 0);
    let mut plies = legal_among(&go.searchmoves, |text| setup.read(text))?;
    if plies.is_empty() {
        plies = setup.choices();
    }
    let mut evaluate = |array: &Position| {
        nodes += 1;
        searcher.evaluate(array).unwrap_or(0)
    };
    let mut rated: Vec<(i32, Ply)> =
        plies.into_iter().map(|ply| (setup.rate(ply, &mut evaluate), ply)).collect();
    rated.sort_by_key(|&(score, _)| Reverse(score));
    for (rank, (score, ply)) in (1..).zip(&rated).take(lines) {
        let mut info = Info::default();
        (info.depth, info.seldepth, info.multipv) = (Some(1), Some(1), Some(rank));
        (info.score, info.pv) = (Some(uci::Score::Cp(*score)), vec![ply.to_string()]);
        (info.nodes, info.time) = (Some(nodes), Some(started.elapsed()));
        say(info)?;
    }
    Ok(rated.iter().take(1).map(|(_, ply)| ply.to_string()).collect())
}

/// The clock of `side`. If only the other one is given, it is the best guess that there is.
fn clock(go: &Go, side: Color) -> Option<Clock> {
    Some(Clock {
        time: side.fold_wb(go.wtime.or(go.btime), go.btime.or(go.wtime))?,
        increment: side.fold_wb(go.winc, go.binc).unwrap_or_default(),
        moves_to_go: go.movestogo,
    })
}

/// The legal moves among `texts`. Each of the others gets an error.
fn legal_among<T, E: Display>(
    texts: &[String],
    read: impl Fn(&str) -> Result<T, E>,
) -> io::Result<Vec<T>> {
    let mut moves = Vec::new();
    for text in texts {
        match read(text) {
            Ok(mv) => moves.push(mv),
            Err(error) => complain(format_args!("searchmoves: {error}"))?,
        }
    }
    Ok(moves)
}

fn info(report: &Report, situation: &Situation, shows_chances: bool) -> Info {
    let mut info = Info::default();
    info.depth = Some(report.depth);
    info.seldepth = Some(report.selective_depth);
    info.multipv = Some(report.rank);
    info.score = Some(match report.score {
        Score::Centipawns(centipawns) => uci::Score::Cp(centipawns),
        Score::Mate(moves) => uci::Score::Mate(moves),
    });
    info.bound = match report.bound {
        Bound::Exact => uci::Bound::Exact,
        Bound::Lower => uci::Bound::Lower,
        Bound::Upper => uci::Bound::Upper,
    };
    if shows_chances {
        let [win, draw, loss] = report.score.chances();
        info.wdl = Some(uci::Wdl { win, draw, loss });
    }
    info.tbhits = (report.endgame_hits > 0).then_some(report.endgame_hits);
    info.nodes = Some(report.nodes);
    info.nps = Some(nodes_per_second(report.nodes, report.elapsed));
    info.hashfull = Some(report.hash_full);
    info.time = Some(report.elapsed);
    info.pv = situation.write_line(report.moves.iter().copied());
    info
}
