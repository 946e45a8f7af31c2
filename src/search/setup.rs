//! Choosing a set-up ply: alpha-beta over the plies still to come, with the coin averaged, down to
//! finished arrays that the ordinary search values. Each round searches the arrays one ply deeper.

use std::cmp::Reverse;
use std::collections::HashMap;

use web_time::Instant;

use super::budget::{Budget, Iteration};
use super::strength::Blur;
use super::team::{Listener, Task, Team};
use super::value::{INFINITE, Value, Window, as_estimate, flattened, of_payoff, to_score};
use super::{Bound, Decision, Report};
use crate::board::{Game, Move, Position};

/// With this many plies or fewer to go, so few arrays remain that each can be searched alone.
const PLIES_FOR_A_CLEAN_SLATE: usize = 2;

/// The budget ran out in the middle of a round.
struct Interrupted;

pub(super) struct SetupSearch<'a> {
    team: &'a mut Team,
    budget: Budget<'a>,
    blur: Blur,
    started: Instant,
    nodes: u64,
    /// The depth of this round's searches. Round 0 only evaluates, and always finishes.
    depth: i32,
    /// Whether each array is searched as if nothing had been searched before it.
    clean_slate: bool,
    /// The value of each array in this round, by key.
    arrays: HashMap<u64, Value>,
    /// The best ply found so far in each position, by key.
    favourites: HashMap<u64, Move>,
}

/// A first ply and what follows it up to the coin, with its value for the side that makes it.
type Rated = (Value, Vec<Move>);

impl<'a> SetupSearch<'a> {
    pub(super) fn new(
        team: &'a mut Team,
        &Task { budget, blur, .. }: &Task<'a>,
    ) -> SetupSearch<'a> {
        let (started, arrays, favourites) = (Instant::now(), HashMap::new(), HashMap::new());
        SetupSearch {
            team,
            budget,
            blur,
            started,
            nodes: 0,
            depth: 0,
            clean_slate: false,
            arrays,
            favourites,
        }
    }

    pub(super) fn run(mut self, task: &Task, listener: Listener) -> Decision {
        let position = task.game.position();
        let mut rated: Vec<Rated> = task.moves.iter().map(|&mv| (0, vec![mv])).collect();
        let mut finished_depth = 0;
        loop {
            let (round, is_whole) = self.round(position, &rated, task.lines);
            // The favourite comes first, so a part of a round can only have improved on it.
            if is_whole || task.lines == 1 && !round.is_empty() {
                (rated, finished_depth) = (round, self.depth);
                self.report(&rated[..task.lines], listener);
            }
            if !is_whole || position.coin_is_due() || !self.wants_another_round(&rated) {
                break;
            }
            self.begin_next_round(position);
        }
        let (value, line) = &rated[0];
        let (best, ponder) = (line.first().copied(), line.get(1).copied());
        Decision {
            best,
            ponder,
            score: to_score(*value),
            depth: finished_depth as u32,
            nodes: self.nodes,
        }
    }

    fn wants_another_round(&self, rated: &[Rated]) -> bool {
        let (depth, nodes, value, is_forced) =
            (self.depth, self.nodes, rated[0].0, rated.len() == 1);
        let progress = Iteration {
            depth,
            nodes,
            value,
            fall: 0,
            expected: None,
            is_forced,
            stability: 0,
            effort: 1.0,
        };
        !(is_forced && self.budget.is_timed()) && self.budget.allows_another_iteration(&progress)
    }

    fn begin_next_round(&mut self, position: &Position) {
        self.depth += 1;
        self.arrays.clear();
        // Clearing a large table takes time, so only a search to a fixed depth pays for it.
        self.clean_slate = self.depth == self.budget.depth
            && !self.budget.is_timed()
            && position.setup_plies_left() <= PLIES_FOR_A_CLEAN_SLATE;
    }

    /// Rates the plies again, best first, and tells whether it got through them all. Only the best
    /// `lines` get exact values.
    fn round(&mut self, position: &Position, last: &[Rated], lines: usize) -> (Vec<Rated>, bool) {
        let mut rated: Vec<Rated> = Vec::new();
        for (_, line) in last {
            let alpha = rated.get(lines - 1).map_or(-INFINITE, |(value, _)| *value);
            match self.rate(position, line[0], Window { alpha, beta: INFINITE }) {
                Ok(rating) => rated.push(rating),
                Err(Interrupted) => return (rated, false),
            }
            rated.sort_by_key(|(value, _)| Reverse(*value));
        }
        (rated, true)
    }

    fn rate(
        &mut self,
        position: &Position,
        mv: Move,
        window: Window,
    ) -> Result<Rated, Interrupted> {
        let (value, mut line) = self.value(&position.after(mv), window.flipped())?;
        line.insert(0, mv);
        Ok((-value, line))
    }

    fn value(&mut self, position: &Position, mut window: Window) -> Result<Rated, Interrupted> {
        if !position.in_setup() {
            return Ok((self.value_of_array(position)?, Vec::new()));
        }
        let mut moves = position.legal_moves();
        if position.coin_is_due() {
            let values = moves.iter().map(|&mv| self.value_of_array(&position.after(mv)));
            return Ok((-values.sum::<Result<Value, _>>()? / moves.len() as Value, Vec::new()));
        }
        let favourite = self.favourites.get(&position.key()).copied();
        moves.sort_by_key(|&mv| Some(mv) != favourite);
        let mut best = (-INFINITE, Vec::new());
        for mv in moves {
            let rated = self.rate(position, mv, window)?;
            if rated.0 > best.0 {
                window.alpha = window.alpha.max(rated.0);
                self.favourites.insert(position.key(), mv);
                best = rated;
            }
            if best.0 >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    fn value_of_array(&mut self, array: &Position) -> Result<Value, Interrupted> {
        if let Some(&value) = self.arrays.get(&array.key()) {
            return Ok(value);
        }
        let value = match array.result() {
            // In a file's game, an array may end the game at once.
            Some((_, payoff)) => of_payoff(payoff, 0),
            None if self.depth == 0 => {
                flattened(self.team.main.evaluator.reset(array) + self.blur.at(array.key()))
            }
            None => self.search(array)?,
        };
        // Mates cannot be averaged, and no line past the coin could show one.
        let value = as_estimate(value);
        self.arrays.insert(array.key(), value);
        Ok(value)
    }

    fn search(&mut self, array: &Position) -> Result<Value, Interrupted> {
        if self.clean_slate {
            self.team.clear();
            self.team.tt.begin_search();
        }
        let budget = self.budget.part(self.depth, self.nodes);
        let task = Task {
            game: &Game::new(*array),
            moves: &array.legal_moves(),
            outlooks: &[],
            lines: 1,
            budget,
            blur: self.blur,
        };
        let finding = self.team.run(&task, None);
        self.nodes += finding.nodes;
        let is_whole = !finding.aborted && finding.best.depth == self.depth;
        if is_whole && !self.budget.is_spent(self.nodes) {
            Ok(finding.best.value)
        } else {
            Err(Interrupted)
        }
    }

    fn report(&self, rated: &[Rated], listener: Listener) {
        for (rank, (value, line)) in (1..).zip(rated) {
            listener(&Report {
                depth: self.depth as u32,
                selective_depth: self.depth as u32 + line.len() as u32,
                rank,
                score: to_score(*value),
                bound: Bound::Exact,
                nodes: self.nodes,
                elapsed: self.started.elapsed(),
                hash_full: self.team.tt.fullness(),
                endgame_hits: 0,
                moves: line.clone(),
            });
        }
    }
}
