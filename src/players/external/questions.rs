//! What an engine is asked outside a game: for a search, or for its counts of moves.

use anyhow::{Result, anyhow, bail};

use super::External;
use super::notes::{Notes, Reached};
use crate::board::{Game, Move};
use crate::notation::{coordinate, excerpt};
use crate::players::{Terms, Thought};

/// What a search found.
pub(crate) struct Opinion {
    pub(crate) thought: Thought,
    /// The move and the legal part of what follows it. Empty if the move is not legal.
    pub(crate) line: Vec<Move>,
}

/// The answer to `go perft`.
pub(crate) struct Counts {
    /// The command that gave the position.
    pub(crate) position: String,
    /// Each first move as it was written, with its count.
    pub(crate) moves: Vec<(String, u64)>,
}

impl External {
    fn show(&mut self, game: &Game) -> String {
        self.view.forget();
        let command = self.view.command(game).to_owned();
        self.process.tell(&command);
        command
    }

    /// Searches the end of `game`, which is not over, on terms that have no clock.
    pub(crate) fn search(&mut self, game: &Game, terms: Terms) -> Result<Opinion> {
        self.show(game);
        let go = terms.go();
        let patience = self.launch.timeouts.other + go.movetime.unwrap_or_default();
        self.process.tell(&go);
        let (mut notes, mut reached) = (Notes::default(), Reached::default());
        let is_busy = |line: &str| go.movetime.is_none() && reached.advances(line, terms);
        let answer = self.process.ask_while(patience, is_busy, |line| notes.hear(line));
        let best = answer.map_err(|fault| anyhow!("the engine{fault}"))?.best;
        let pv = Some(notes.pv()).filter(|pv| pv.first() == Some(&best)).unwrap_or(vec![best]);
        let line = pv.iter().scan(*game.position(), |position, text| {
            coordinate::read(position, text).ok().inspect(|&mv| *position = position.after(mv))
        });
        Ok(Opinion { thought: notes.thought(false), line: line.collect() })
    }

    /// Its counts of the sequences of `depth` plies from the end of `game`.
    pub(crate) fn perft(&mut self, game: &Game, depth: u8) -> Result<Counts> {
        let (position, mut moves) = (self.show(game), Vec::new());
        self.process.tell(format_args!("go perft {depth}"));
        // A deep count may take any time over each move.
        let patience = self.launch.timeouts.other * 30_u32.pow(u32::from(depth.clamp(5, 9)) - 5);
        let last = self.process.ask(patience, |line| {
            let (word, count) = line.split_once(':').unwrap_or_default();
            let is_move = !word.trim().contains(' ');
            moves.extend(
                count.trim().parse().ok().filter(|_| is_move).map(|it| (word.trim().into(), it)),
            );
            ["Nodes searched", "info depth", "bestmove"]
                .iter()
                .any(|it| line.starts_with(it))
                .then_some(line)
        });
        match last {
            Ok(line) if line.starts_with("Nodes") => Ok(Counts { position, moves }),
            Ok(line) => {
                bail!("the engine does not know `go perft`: it answers {:?}", excerpt(&line))
            }
            Err(fault) => bail!("the engine{fault} after `{position}` and `go perft {depth}`"),
        }
    }
}
