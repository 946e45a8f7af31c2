//! Putting the problems of a suite to our search, or to another engine.

use anyhow::{Result, anyhow};

use super::suite::Problem;
use super::{External, Player, Terms, Thought};
use crate::board::{Game, Move};
use crate::notation::san;
use crate::search::{Decision, Searcher};

pub(crate) enum Solver {
    Ours(Box<Searcher>),
    Other(Box<External>),
}

impl Solver {
    fn search(&mut self, problem: &Problem, terms: Terms) -> Result<(Option<Move>, Thought)> {
        match self {
            Solver::Ours(searcher) => {
                let Decision { best, score, depth, .. } =
                    problem.attempt(searcher, &terms.limits());
                Ok((best, Thought { score: Some(score), depth, ..Thought::default() }))
            }
            Solver::Other(engine) => {
                engine.new_game().map_err(|fault| anyhow!("the engine{fault}"))?;
                let opinion = engine.search(&problem.game, terms)?;
                Ok((opinion.line.first().copied(), opinion.thought))
            }
        }
    }

    fn count(&mut self, game: &Game, depth: u8) -> Result<u64> {
        Ok(match self {
            Solver::Ours(_) => game.position().perft(depth),
            Solver::Other(engine) => {
                engine.perft(game, depth)?.moves.iter().fold(0, |sum, it| it.1.saturating_add(sum))
            }
        })
    }

    /// Whether it solves the problem, and the words that say how it did.
    pub(crate) fn attempt(
        &mut self,
        problem: &Problem,
        terms: Terms,
        deepest: u8,
    ) -> Result<(bool, String)> {
        let mut row = String::new();
        for &(depth, expected) in problem.counts.iter().filter(|it| it.0 <= deepest) {
            match self.count(&problem.game, depth)? {
                count if count == expected => row = format!("D{depth} is {count}  "),
                count => return Ok((false, format!("D{depth} is {count}, not {expected}  "))),
            }
        }
        if problem.task.is_empty() {
            return Ok((true, row));
        }
        let (best, Thought { score, depth, .. }) = self.search(problem, terms)?;
        let mv = best.map_or("-".to_owned(), |mv| san::write(problem.game.position(), mv));
        let shown = score.map_or("-".to_owned(), |score| score.to_string());
        let row = format!("{mv:<7} {shown:>7}/{depth:<3} {:<14}  {row}", problem.task);
        Ok((problem.is_solved_by(best, score), row))
    }
}
