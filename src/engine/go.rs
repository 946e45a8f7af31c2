//! `go`: its words as limits for the search, and the search's reports as `info` lines.

use std::io;
use std::time::{Duration, Instant};

use uci::{Go, Info, Message};

use super::job::Work;
use super::output::{complain, nodes_per_second, say};
use super::placement::Placement;
use super::situation::Situation;
use super::{Engine, SharedSearcher};
use crate::board::{Color, Move, Position};
use crate::notation::coordinate::{self, Castling};
use crate::search::{Bound, Clock, Control, Limits, Report, Score};

/// How long a search runs before it says which move it is on.
const QUIET_START: Duration = Duration::from_secs(3);

pub(super) fn plan(engine: &Engine, go: &Go) -> Work {
    let (castling, shows_chances) = (engine.situation.castling(), engine.shows_chances);
    let show = move |position: &Position, report: &Report| {
        say(info(
            report,
            write_line(position, report.moves.iter().copied(), castling),
            shows_chances,
        ))
    };
    let work = plan_showing(engine, &engine.situation, go, show);
    Box::new(move |control| {
        let started = Instant::now();
        control.watch(Box::new(move |position, depth, mv, number| {
            if started.elapsed() >= QUIET_START {
                let mut info = Info::default();
                (info.depth, info.currmovenumber) = (Some(depth), Some(number));
                info.currmove = Some(coordinate::write(position, mv, castling));
                // If the output has closed, the next report will find that out.
                let _ = say(info);
            }
        }));
        work(control)
    })
}

/// A search of `situation`, whose reports go to `show` with the position that they are about.
pub(super) fn plan_showing(
    engine: &Engine,
    situation: &Situation,
    go: &Go,
    show: impl Fn(&Position, &Report) -> io::Result<()> + Send + 'static,
) -> Work {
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
    let (searcher, situation, go) = (engine.searcher.clone(), situation.for_search(), go.clone());
    Box::new(move |control| {
        let mut line = search(&searcher, &situation, &go, limits, show, control)?.into_iter();
        Ok(Some(Message::BestMove { best: line.next(), ponder: line.next() }))
    })
}

/// Prints the search's progress, and returns the best move and the expected reply, if any.
fn search(
    searcher: &SharedSearcher,
    situation: &Situation,
    go: &Go,
    mut limits: Limits,
    show: impl Fn(&Position, &Report) -> io::Result<()>,
    control: &Control,
) -> io::Result<Vec<String>> {
    let game = match situation.game() {
        Ok(game) => game,
        Err(error) => return complain(error).map(|()| Vec::new()),
    };
    limits.clock = clock(go, game.position().turn());
    limits.moves = legal_among(&go.searchmoves, game.position())?;
    let fillings = Placement::of(game).map(|it| it.fillings()).unwrap_or_default();
    if limits.moves.is_empty() && !fillings.is_empty() {
        (limits.moves, limits.depth) = (fillings, Some(1));
    }
    let mut printed = Ok(());
    let decision = searcher.lock().search(game, &limits, control, |report: &Report| {
        if let Err(error) = show(game.position(), report) {
            printed = Err(error);
            control.stop();
        }
    });
    searcher.lock().take_table_faults().into_iter().try_for_each(complain)?;
    let line = decision.best.into_iter().chain(decision.ponder);
    printed.map(|()| write_line(game.position(), line, situation.castling()))
}

fn write_line(
    start: &Position,
    moves: impl Iterator<Item = Move>,
    castling: Castling,
) -> Vec<String> {
    start.along(moves).map(|(position, mv)| coordinate::write(&position, mv, castling)).collect()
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
fn legal_among(texts: &[String], position: &Position) -> io::Result<Vec<Move>> {
    let mut moves = Vec::new();
    for text in texts {
        match coordinate::read(position, text) {
            Ok(mv) => moves.push(mv),
            Err(error) => complain(format_args!("searchmoves: {error}"))?,
        }
    }
    Ok(moves)
}

fn info(report: &Report, pv: Vec<String>, shows_chances: bool) -> Info {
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
    info.pv = pv;
    info
}
