//! What is amiss with an engine, in the forms that testers' scripts expect of fastchess.

use anyhow::Result;
use log::Level;

use super::contest::Contest;
use super::plan::Entrant;
use super::schedule::Fixture;
use crate::board::{Color, Game, Position, Rule};
use crate::notation::coordinate::{self, Castling};
use crate::notation::fen;
use crate::players::{Complaint, External, Fault, Played, Ply};
use crate::referee::seat;
use crate::search::Score;

/// Says what an engine was asked for and does not have.
pub(super) fn report_options(
    contest: &Contest,
    entrant: &Entrant,
    engine: &External,
) -> Result<()> {
    let (Contest { plan, logbook, .. }, name) = (contest, &entrant.name);
    for (option, _) in entrant.launch.options.iter().filter(|own| !engine.has_option(&own.0)) {
        if plan.reporting.test_env {
            logbook.warn_scripts(&[format!("{name} doesn't have option {option}")])?;
        } else {
            logbook.warn(format!("{name} has no option {option}, so it is not set"));
        }
    }
    if entrant.launch.ponders && !engine.can_ponder() {
        logbook.warn(format!("{name} has no option Ponder, so it does not ponder"));
    }
    Ok(())
}

/// Says what is wrong with the last of the `plies` of `game`.
pub(super) fn report_move(
    contest: &Contest,
    fixture: &Fixture,
    game: &Game,
    plies: &[Ply],
) -> Result<()> {
    let Contest { plan, logbook, .. } = contest;
    let [earlier @ .., ply @ Ply { remarks: Some(remarks), thought: Some(_), .. }] = plies else {
        return Ok(());
    };
    let mover = !game.position().turn();
    let name = |side: Color| &plan.entrants[fixture.engines[seat(side)]].name;
    if plan.reporting.latency {
        let (elapsed, reported) =
            (ply.time.as_millis(), remarks.time.unwrap_or_default().as_millis());
        let (name, latency) = (name(mover), ply.latency());
        logbook.say(format!(
            "Engine {name} latency: {latency}ms (elapsed: {elapsed}, reported: {reported})"
        ))?;
    }
    for Complaint { flaw, line } in &remarks.findings {
        let [start, moves] = whereabouts(game, game.moves().len() - 1);
        let what = format!("{flaw} {}", name(mover));
        logbook.warn_scripts(&[what, format!("Info; {line}"), start, moves])?;
    }
    if let Some(before @ Ply { remarks: Some(theirs), .. }) = earlier.last()
        && let (Some(first), Some(second)) = (mate(before), mate(ply))
        && first.signum() * second.signum() > 0
    {
        let [them, us] = [!mover, mover]
            .map(|side| format!("{} ({})", name(side), side.fold_wb("White", "Black")));
        let what =
            format!("Sign mismatch in mate scores {first} and {second} from {them} and {us}");
        let [start, moves] = whereabouts(game, game.moves().len());
        let lines = format!("Infos; {} ; {}", theirs.line, remarks.line);
        logbook.warn_scripts(&[what, lines, start, moves])?;
    }
    Ok(())
}

/// Makes a warning of the fault that ended a game.
pub(super) fn report_game(contest: &Contest, fixture: &Fixture, played: &Played) -> Result<()> {
    let Some((side, fault)) = &played.fault else { return Ok(()) };
    let name = &contest.plan.entrants[fixture.engines[seat(*side)]].name;
    if let Fault::Illegal(text) = fault {
        return contest.logbook.warn_scripts(&[format!("Illegal move {text} played by {name}")]);
    }
    contest.logbook.note(Level::Warn, format!("engine {name}{fault}"));
    Ok(())
}

fn mate(ply: &Ply) -> Option<i32> {
    if let Score::Mate(moves) = ply.thought?.score? { Some(moves) } else { None }
}

/// The start and the first `plies` of a game, from which a search can be repeated.
fn whereabouts(game: &Game, plies: usize) -> [String; 2] {
    let (start, rules) = (game.start(), game.start().rules());
    let is_usual = *start == Position::start(rules) && !rules.has(Rule::Chess960);
    let start = if is_usual { "startpos".into() } else { format!("fen {}", fen::write(start)) };
    let write = |(position, mv)| coordinate::write(&position, mv, Castling::Usual);
    let moves: Vec<String> = game.plies().take(plies).map(write).collect();
    [format!("Position; {start}"), format!("Moves; {}", moves.join(" "))]
}
