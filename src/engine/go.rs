//! `go`: its words as limits for the search, and the search's reports as `info` lines.

use std::io;

use uci::{Go, Info, Message};

use super::job::Work;
use super::output::{complain, nodes_per_second, say};
use super::placement::Placement;
use super::situation::Situation;
use super::{Engine, SharedSearcher};
use crate::board::{Color, Move, Position};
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
        if let Err(error) = say(info(report, situation, shows_chances)) {
            printed = Err(error);
            control.stop();
        }
    });
    searcher.lock().take_table_faults().into_iter().try_for_each(complain)?;
    printed.map(|()| situation.write_line(decision.best.into_iter().chain(decision.ponder)))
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
