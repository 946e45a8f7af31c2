//! The one interface to the search, for UCI and every other caller.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::budget::Budget;
use super::candidates::{avoid_chasing, candidates, playing_on, rank_by_tables};
use super::resources::{check_memory, check_range, check_room};
#[cfg(feature = "tools")]
use super::sampler::{SampledLine, Sampler};
use super::setup::SetupSearch;
use super::team::{Finding, Listener, Task, Team};
use super::tt::TranspositionTable;
use super::value::to_score;
use super::{Bound, Control, Decision, Limits, Report, ResourceError, Score};
use crate::board::{Game, Position, Rules};
use crate::eval::Evaluation;
use crate::nnue::{Network, NetworkError, UNITS_PER_CENTIPAWN};
use crate::tablebase::{Found, Probing, Tablebases};

/// More than one thread ever uses, in MiB.
const THREAD_MEMORY: usize = 16;

/// Searches positions of any game, and remembers what it learns until the game changes.
pub struct Searcher {
    team: Team,
    network: Arc<Network>,
    /// The game that the team is ready for.
    rules: Rules,
    /// Whether the team has searched since it was last cleared.
    has_learnt: bool,
    /// Whether the user has been told if the network does not fit that game.
    has_checked_network: bool,
    rng: ChaCha8Rng,
}

impl Searcher {
    /// The size of a new searcher's transposition table, in MiB.
    pub const DEFAULT_HASH: usize = 16;
    /// The largest table, in MiB.
    pub const MAX_HASH: usize = 1 << 20;
    /// The most threads.
    pub const MAX_THREADS: usize = 1024;

    /// A searcher with one thread, the default table and a random coin.
    ///
    /// # Panics
    ///
    /// If the system has no memory for that table.
    pub fn new() -> Searcher {
        Searcher::with_network(Network::embedded())
    }

    pub(crate) fn with_network(network: Arc<Network>) -> Searcher {
        let tt = TranspositionTable::new(Searcher::DEFAULT_HASH)
            .expect("no memory for the default table");
        let rules = Rules::CHESS;
        let team = Team::new(tt, Evaluation::new(&network, rules));
        let rng = ChaCha8Rng::from_os_rng();
        Searcher { team, network, rules, has_learnt: false, has_checked_network: false, rng }
    }

    /// Replaces the transposition table with an empty one. On an error the old one stays.
    #[doc(alias("tt"))]
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), ResourceError> {
        check_range(mebibytes, Searcher::MAX_HASH)?;
        check_memory(mebibytes)?;
        self.team.set_table(TranspositionTable::new(mebibytes)?);
        Ok(())
    }

    /// Sets the number of threads that search. No more of them run than the machine has cores, as
    /// the rest would only keep the first from its work. On an error the old number stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        check_range(threads, Searcher::MAX_THREADS)?;
        let threads =
            std::thread::available_parallelism().map_or(threads, |cores| threads.min(cores.get()));
        check_room(threads * THREAD_MEMORY)?;
        self.team.set_helpers(threads - 1)
    }

    /// Evaluates with the network in a file wherever that can play the game, or with `None` the
    /// built-in ones. On an error the old network stays.
    #[doc(alias("nnue", "EvalFile"))]
    pub fn set_network(&mut self, path: Option<&Path>) -> Result<(), NetworkError> {
        self.network = match path {
            Some(path) => Arc::new(Network::load(path)?),
            None => Network::embedded(),
        };
        self.start_over();
        Ok(())
    }

    /// Evaluates `rules` in this way, until another game is searched.
    #[cfg(feature = "tools")]
    pub(crate) fn set_evaluation(&mut self, rules: Rules, evaluation: Evaluation) {
        self.rules = rules;
        self.clear();
        self.team.set_evaluation(evaluation);
    }

    /// Uses the Syzygy tables in `folders`, and returns the number of files found. On an error the
    /// old tables stay.
    #[doc(alias("syzygy", "tablebase"))]
    pub fn set_endgame_tables(&mut self, folders: &[PathBuf]) -> io::Result<usize> {
        Ok(self.use_tablebases(Tablebases::find(folders).whole()?))
    }

    /// Returns the number of files.
    pub(crate) fn use_tablebases(&mut self, found: Found) -> usize {
        let old = std::mem::replace(&mut self.team.tablebases, found.tablebases);
        self.set_probing(|probing| *probing = old.probing());
        found.files
    }

    /// Changes how the endgame tables are used.
    pub(crate) fn set_probing(&mut self, change: impl FnOnce(&mut Probing)) {
        let mut probing = self.team.tablebases.probing();
        change(&mut probing);
        self.team.tablebases.set_probing(probing);
        self.clear();
    }

    /// Why tables have failed since the last call.
    pub(crate) fn take_table_faults(&mut self) -> Vec<String> {
        self.team.tablebases.take_faults()
    }

    /// Keeps `share` of the level, quiet positions that later searches meet, and fewer of the rest.
    #[cfg(feature = "tools")]
    pub(crate) fn sample_positions(&mut self, share: f32) {
        self.team.main.sampler = Some(Box::new(Sampler::new(share)));
    }

    /// The lines to the positions that were kept since the last call.
    #[cfg(feature = "tools")]
    pub(crate) fn take_sampled_lines(&mut self) -> Vec<SampledLine> {
        self.team.main.sampler.iter_mut().flat_map(|sampler| sampler.lines.drain(..)).collect()
    }

    /// Makes the coin, and the mistakes below full strength, repeatable, or with `None` random again.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.rng = seed.map_or_else(ChaCha8Rng::from_os_rng, ChaCha8Rng::seed_from_u64);
    }

    /// Forgets all that earlier searches learnt.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.has_learnt) {
            self.team.clear();
        }
    }

    fn prepare_for(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.start_over();
        }
    }

    fn start_over(&mut self) {
        self.clear();
        self.has_checked_network = false;
        self.team.set_evaluation(Evaluation::new(&self.network, self.rules));
    }

    /// The static evaluation in centipawns, for the side to move. A set-up in progress has none.
    pub fn evaluate(&mut self, position: &Position) -> Option<i32> {
        self.prepare_for(position.rules());
        let evaluator = &mut self.team.main.evaluator;
        (!position.in_setup()).then(|| evaluator.reset(position) / UNITS_PER_CENTIPAWN)
    }

    /// Searches the last position of `game`, on this thread and any helpers, until a limit is met.
    ///
    /// There is always at least one report, and the last of rank 1 starts with the move chosen.
    /// With one thread and no time limit, the same calls give the same results. Where the coin is
    /// due, the move is a fair toss.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(&Report),
    ) -> Decision {
        self.decide(game, limits, control, &mut on_report)
    }

    fn decide(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        listener: Listener,
    ) -> Decision {
        let game = &*playing_on(game);
        let position = game.position();
        self.prepare_for(position.rules());
        if !std::mem::replace(&mut self.has_checked_network, true)
            && self.team.evaluation.passes_over(&self.network)
        {
            log::warn!("the network does not fit {}, so the built-in evaluation plays", self.rules);
        }
        let has_entry = self.has_learnt && !position.coin_is_due();
        let entry = self.team.tt.probe(position.key()).filter(|_| has_entry);
        let mut moves = candidates(position, &limits.moves, entry.map_or(0, |it| it.best));
        if position.coin_is_due() {
            moves = Vec::from_iter(moves.choose(&mut self.rng).copied());
        }
        if moves.is_empty() {
            return without_moves(position, listener);
        }
        avoid_chasing(game, &mut moves);
        let lines = limits.lines.clamp(1, moves.len());
        let (nodes, blur) = limits.strength.handicap(position, || self.rng.random());
        // A weaker game wants the worse moves too.
        let outlooks = match nodes {
            None => rank_by_tables(&self.team.tablebases, game, &mut moves, lines),
            Some(_) => Vec::new(),
        };
        self.has_learnt = true;
        self.team.tt.begin_search();
        let budget = Budget::new(limits, nodes, control);
        let task = Task { game, moves: &moves, outlooks: &outlooks, lines, budget, blur };
        if position.in_setup() {
            return SetupSearch::new(&mut self.team, &task).run(&task, listener);
        }
        let Finding { best, nodes, .. } = self.team.run(&task, Some(listener));
        Decision {
            best: best.line.first().copied(),
            ponder: best.line.get(1).copied(),
            score: to_score(best.shown(best.assured)),
            depth: best.depth as u32,
            nodes,
        }
    }
}

impl Default for Searcher {
    fn default() -> Searcher {
        Searcher::new()
    }
}

/// The answer once the game is over. `Mate(1)` stands for one that the side to move has won.
fn without_moves(position: &Position, listener: Listener) -> Decision {
    let score = match position.winner() {
        Some(winner) => Score::Mate(i32::from(winner == position.turn())),
        None => Score::Centipawns(0),
    };
    listener(&Report {
        depth: 0,
        selective_depth: 0,
        rank: 1,
        score,
        bound: Bound::Exact,
        nodes: 0,
        elapsed: Duration::ZERO,
        hash_full: 0,
        endgame_hits: 0,
        moves: Vec::new(),
    });
    Decision { best: None, ponder: None, score, depth: 0, nodes: 0 }
}
