//! Finds a puzzle in one game. Each test is far cheaper than the next, and few positions pass it.

use anyhow::Result;
use rand::Rng;

use super::job::Job;
use super::puzzle::{Puzzle, falls_short, is_no_win, wins};
use crate::analysis::analyst::{Analyst, Finding, departures, expected_score, recast};
use crate::board::{Game, Man, Move, Position, Role, Rules};
use crate::jobs::Halt;
use crate::notation::pgn::Outcome;
use crate::players::{Choice, Fault, GameLoop, Player, Ply, Thought, Turn};
use crate::search::{Control, Limits, Score, Searcher, Strength};

/// The nodes of the look at a sideline, of the search that picks candidates, and of those that try
/// one before it is checked.
const SIDELINE_NODES: u64 = 120;
const SIFTING_NODES: u64 = 600;
const TRIAL_NODES: [u64; 2] = [2_000, 20_000];
/// How far into the sifting search's line a rule must show.
const RULE_PLIES: usize = 4;

/// Our own games are weak ones, which leave many chances and take little time.
const STRENGTH: Strength = Strength::level(8);
/// They end at this length, or once either side is this many centipawns ahead.
const MAX_PLIES: usize = 160;
const DECIDED: i32 = 400;

pub(super) struct Miner {
    /// For short searches in the game itself, and in chess.
    quick: Searcher,
    orthodox: Searcher,
    analyst: Analyst,
    halt: Halt,
    nodes: u64,
    needs_rule: bool,
}

impl Miner {
    pub(super) fn new(job: &Job, needs_rule: bool) -> Result<Miner> {
        // A small table is quick to clear.
        let small = || {
            let mut searcher = Searcher::with_network(job.network.clone());
            searcher.set_hash(1).map(|()| searcher)
        };
        let analyst = Analyst::new(job.network.clone(), job.halt.control());
        Ok(Miner {
            quick: small()?,
            orthodox: small()?,
            analyst,
            halt: job.halt.clone(),
            nodes: job.nodes,
            needs_rule,
        })
    }

    /// The line of the game's first puzzle, or an empty text if it has none. `None` if it is halted.
    pub(super) fn in_game(&mut self, game: &Game) -> Option<String> {
        self.clear();
        let line = game.plies().skip(game.setup_plies()).find_map(|last| self.after(last));
        self.unless_halted(line)
    }

    /// As [`Miner::in_game`], for a game that it plays. It goes from the end, as openings are much
    /// alike, and for puzzles that need the rule it tries the moves that were not played too.
    pub(super) fn in_own_game(&mut self, opening: Game, rng: &mut impl Rng) -> Option<String> {
        let game = self.play(opening, rng)?;
        let plies: Vec<_> = game.plies().skip(game.setup_plies()).collect();
        let line = plies.into_iter().rev().find_map(|(before, mv)| {
            self.after((before, mv)).or_else(|| self.in_sidelines(&before, mv))
        });
        self.unless_halted(line)
    }

    fn clear(&mut self) {
        self.quick.clear();
        self.orthodox.clear();
        self.analyst.clear();
    }

    fn unless_halted(&self, line: Option<String>) -> Option<String> {
        (!self.analyst.control.is_stopped()).then(|| line.unwrap_or_default())
    }

    /// `None` if it is halted.
    fn play(&mut self, opening: Game, rng: &mut impl Rng) -> Option<Game> {
        self.quick.set_seed(Some(rng.random()));
        self.orthodox.set_seed(Some(rng.random()));
        let halt = self.halt.clone();
        let game_loop = GameLoop { terms: Default::default(), coin: false, halt: &halt };
        let stop = |game: &Game, plies: &[Ply]| {
            let score = plies.last().and_then(|ply| ply.thought?.score);
            let is_open =
                score.is_none_or(|it| matches!(it, Score::Centipawns(it) if it.abs() < DECIDED));
            (!is_open || game.moves().len() >= MAX_PLIES).then_some(Outcome::Draw)
        };
        Some(game_loop.play(opening, &mut [self], stop)?.game)
    }

    fn in_sidelines(&mut self, before: &Position, played: Move) -> Option<String> {
        let others = before.legal_moves().into_iter().filter(|&mv| mv != played && self.needs_rule);
        let mut sidelines: Vec<_> = others.map(|mv| (mv, blows(&before.after(mv)))).collect();
        sidelines.retain(|(_, blows)| !blows.is_empty());
        sidelines.first()?;
        // Where the side to move has lost already, every sideline would pass the next test.
        let now = sift(&mut self.quick, before, &self.analyst.control)?;
        is_no_win(1.0 - expected_score(now.score)).then_some(())?;
        sidelines.into_iter().find_map(|(mv, moves)| {
            let limits = Limits { nodes: Some(SIDELINE_NODES), moves, ..Limits::default() };
            let game = Game::new(before.after(mv));
            let blow = Finding::of(&mut self.quick, &game, &limits, &self.analyst.control)?;
            wins(blow.score).then(|| self.after((*before, mv)))?
        })
    }

    /// The line of the puzzle that a move from a position leads to.
    fn after(&mut self, (before, mv): (Position, Move)) -> Option<String> {
        let start = before.after(mv);
        self.candidate(&before, &start)?;
        for nodes in TRIAL_NODES {
            self.solve(start, nodes.min(self.nodes))?;
        }
        self.solve(start, self.nodes)?.write(&mut self.analyst, (before, mv))
    }

    /// Passes a position in which the last move seems to have given a win away, or else that seems
    /// won by the rule and not in chess.
    fn candidate(&mut self, before: &Position, start: &Position) -> Option<()> {
        let lacks_rule = || {
            start.rules().only_adds_moves() && start.legal_moves().iter().all(|it| it.is_orthodox())
        };
        if start.ending().is_some() || self.needs_rule && lacks_rule() {
            return None;
        }
        let control = &self.analyst.control;
        let now = sift(&mut self.quick, start, control).filter(|it| wins(it.score))?;
        let otherwise = if self.needs_rule {
            departures(start, &now.line, RULE_PLIES).next()?;
            expected_score(sift(&mut self.orthodox, &recast(start, Rules::CHESS)?, control)?.score)
        } else {
            1.0 - expected_score(sift(&mut self.quick, before, control)?.score)
        };
        falls_short(otherwise, now.score).then_some(())
    }

    fn solve(&mut self, start: Position, nodes: u64) -> Option<Puzzle> {
        let puzzle = Puzzle::at(&mut self.analyst, start, nodes);
        puzzle.filter(|puzzle| !self.needs_rule || puzzle.point.is_some())
    }
}

/// For puzzles that need the rule, both sides think that they are playing chess.
impl Player for Miner {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.clear();
        Ok(())
    }

    fn choose(&mut self, game: &Game, _: &Turn) -> Result<Choice, Fault> {
        let moves = game.position().legal_moves();
        let limits = Limits { strength: STRENGTH, moves, ..Limits::default() };
        let control = &self.analyst.control;
        let decision = match recast(game.position(), Rules::CHESS).filter(|_| self.needs_rule) {
            Some(chess) => self.orthodox.search(&Game::new(chess), &limits, control, |_| {}),
            None => self.quick.search(game, &limits, control, |_| {}),
        };
        let mv = decision.best.ok_or_else(|| Fault::Illegal("(none)".into()))?;
        Ok(Choice {
            mv,
            thought: Some(Thought { score: Some(decision.score), ..Thought::default() }),
        })
    }
}

fn sift(searcher: &mut Searcher, position: &Position, control: &Control) -> Option<Finding> {
    let limits = Limits { nodes: Some(SIFTING_NODES), ..Limits::default() };
    Finding::of(searcher, &Game::new(*position), &limits, control)
}

/// The moves by which a rule might win at once: one that chess lacks and that attacks a piece, and
/// a capture or check that the rule keeps from being taken.
fn blows(position: &Position) -> Vec<Move> {
    let us = position.turn();
    let is_target = |man: Man| man.color() != us && man.role() != Role::Pawn;
    let mut moves = position.legal_moves();
    moves.retain(|&mv| {
        if !mv.is_orthodox() {
            return [-1, 1].into_iter().any(|side| {
                let square = mv.to().shifted(side, us.fold_wb(1, -1));
                square.and_then(|square| position.man_at(square)).is_some_and(is_target)
            });
        }
        let may_be_immune = !position.rules().only_adds_moves()
            && (position.is_noisy(mv) || position.after(mv).in_check());
        may_be_immune && position.after(mv).objections().iter().any(|it| it.to == Some(mv.to()))
    });
    moves
}
