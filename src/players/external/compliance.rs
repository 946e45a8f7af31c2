//! `--compliance`: whether an engine speaks as much UCI as match runners rely on.

use std::io::Write;
use std::iter;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use uci::Message;

use super::notes::Notes;
use super::options::Options;
use super::process::Process;
use super::{External, Launch};
use crate::board::{Game, Move, Position, Rules};
use crate::jobs::Halt;
use crate::notation::{coordinate, excerpt, fen};

/// How long any answer may take. The searches are given a tenth of a second.
const PATIENCE: Duration = Duration::from_secs(10);
const MIDDLEGAME: &str = "r2q1rk1/pp2bppp/2n1pn2/3p4/3P4/2NBPN2/PP3PPP/R2Q1RK1 w - - 4 11";
const BLACK_TO_MOVE: &str = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1";

/// Searches, each with its FEN in chess, the plies from there and its limits. `None` is `ucinewgame`.
const SCRIPT: [Option<(Option<&str>, usize, &str)>; 8] = [
    None,
    Some((Some(MIDDLEGAME), 0, "wtime 100")),
    Some((Some(BLACK_TO_MOVE), 0, "btime 100")),
    Some((Some(BLACK_TO_MOVE), 0, "wtime 100 winc 100 btime 100 binc 100")),
    Some((Some(BLACK_TO_MOVE), 0, "btime 100 binc 100 wtime 100 winc 100")),
    None,
    Some((None, 0, "wtime 100 btime 100")),
    Some((None, 2, "wtime 100 btime 100")),
];

struct Examination<'a> {
    out: &'a mut dyn Write,
    steps: u32,
}

/// Prints each step that the engine passes, and fails at the first that it does not.
pub(crate) fn check(launch: &Launch, out: &mut dyn Write) -> Result<()> {
    let mut exam = Examination { out, steps: 0 };
    let mut process = exam.step("the engine starts", launch.spawn(&Halt::on_signals()?))?;
    let (mut options, mut messages) = (Options::default(), Vec::new());
    launch.preamble.iter().for_each(|line| process.tell(line));
    process.tell("uci");
    let introduction = process.ask(launch.timeouts.startup, |line| {
        messages.extend(options.hear(&line));
        (messages.last()? == &Message::UciOk).then_some(())
    });
    exam.step("`uci` gets `uciok`", introduction.map_err(|fault| anyhow!("the engine{fault}")))?;
    let name = messages.iter().find(|message| matches!(message, Message::IdName(_)));
    exam.step("it gives its name", name.context("there is no `id name`"))?;
    let author = messages.iter().find(|message| matches!(message, Message::IdAuthor(_)));
    exam.step("it gives its author", author.context("there is no `id author`"))?;
    exam.is_ready_after(&mut process, "uci")?;
    let (rules, engine) = (launch.rules, External::introduced(process, options, launch));
    let mut engine = exam.step(&format!("it offers {rules}, and takes its options"), engine)?;
    for entry in SCRIPT {
        match entry {
            Some((start, plies, limits)) => {
                exam.search(&mut engine, &game(rules, start, plies)?, limits)?;
            }
            None => {
                engine.process.tell("ucinewgame");
                exam.is_ready_after(&mut engine.process, "ucinewgame")?;
            }
        }
    }
    Ok(writeln!(exam.out, "Engine passed all compliance checks.")?)
}

/// In any game but chess, a position with the same side to move stands in for the FEN.
fn game(rules: Rules, chess_fen: Option<&str>, plies: usize) -> Result<Game> {
    const MAX_PLIES: usize = 64;
    let first = Position::start(rules);
    let start = match chess_fen.map(|text| fen::read(Rules::CHESS, text)).transpose()? {
        Some(position) if rules == Rules::CHESS => position,
        Some(like) => {
            let mut positions = line_from(first).take(MAX_PLIES).map(|(_, after)| after);
            positions.find(|it| !it.in_setup() && it.turn() == like.turn()).unwrap_or(first)
        }
        None => first,
    };
    let mut game = Game::new(start);
    line_from(start).take(plies).try_for_each(|(mv, _)| game.play(mv))?;
    Ok(game)
}

/// Moves that do not end the game, each with the position after it.
fn line_from(start: Position) -> impl Iterator<Item = (Move, Position)> {
    let step = |position: Position| {
        let mut steps = position.legal_moves().into_iter().map(|mv| (mv, position.after(mv)));
        steps.find(|(_, after)| after.ending().is_none())
    };
    iter::successors(step(start), move |&(_, position)| step(position))
}

impl Examination<'_> {
    fn step<T>(&mut self, what: &str, result: Result<T>) -> Result<T> {
        self.steps += 1;
        let passed = result.with_context(|| format!("Failed Step {}: {what}", self.steps))?;
        writeln!(self.out, "Passed Step {}: {what}", self.steps)?;
        Ok(passed)
    }

    fn is_ready_after(&mut self, process: &mut Process, command: &str) -> Result<()> {
        let ready = process.synchronise(PATIENCE).map_err(|fault| anyhow!("the engine{fault}"));
        self.step(&format!("it is ready after `{command}`"), ready)
    }

    fn search(&mut self, engine: &mut External, game: &Game, limits: &str) -> Result<()> {
        let External { process, view, .. } = engine;
        view.forget();
        let command = view.command(game);
        process.tell(command);
        self.is_ready_after(process, command)?;

        let mut notes = Notes::default();
        process.tell(format_args!("go {limits}"));
        let answer = process.ask(PATIENCE, |line| notes.hear(line));
        let answer = answer.map_err(|fault| anyhow!("the engine{fault}"));
        let best = self.step(&format!("`go {limits}` gets `bestmove`"), answer)?.best;
        self.step(
            "the move is legal",
            coordinate::read(game.position(), &best).map_err(Into::into),
        )?;
        let score =
            notes.thought(false).score.context("no `info` line has `score cp` or `score mate`");
        self.step("it gives a score", score)?;
        self.step("its numbers are whole", notes.lines.iter().try_for_each(|line| is_whole(line)))
    }
}

fn is_whole(line: &str) -> Result<()> {
    let mut words = line.split_whitespace().take_while(|&word| word != "string");
    while let Some(word) = words.next().filter(|_| line.trim_start().starts_with("info")) {
        if matches!(word, "time" | "nps" | "cp" | "mate") {
            let Some(value) = words.next() else { bail!("`{word}` has no value") };
            ensure!(value.parse::<i128>().is_ok(), "`{word}` is {:?}", excerpt(value));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_speeds_and_scores_must_be_whole() {
        for line in ["info time 0.5", "info depth 1 nps 1e6", "info score cp 0.31", "info time"] {
            assert!(super::is_whole(line).is_err(), "{line}");
        }
        for line in ["info score mate -3 time 5 nps 9", "info string time 0.5", "my time is up"] {
            assert!(super::is_whole(line).is_ok(), "{line}");
        }
    }
}
