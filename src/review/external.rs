//! Another engine as the one that reviews.

use anyhow::{Context, Result, anyhow};

use super::job::Job;
use crate::analysis::analyst::{Analyst, Finding};
use crate::analysis::judge::Review;
use crate::board::{Game, Rules};
use crate::notation::fen;
use crate::players::{External, Launch, Player, Terms};

pub(super) struct ExternalAnalyst<'a> {
    launch: &'a Launch,
    /// It is started again for a game of other rules.
    running: Option<(Rules, External)>,
}

impl ExternalAnalyst<'_> {
    pub(super) fn new(launch: &Launch) -> ExternalAnalyst<'_> {
        ExternalAnalyst { launch, running: None }
    }

    /// `None` if the job is halted.
    pub(super) fn review(
        &mut self,
        analyst: &mut Analyst,
        game: &Game,
        job: &Job,
        on_search: impl FnMut(),
    ) -> Result<Option<Review>> {
        let rules = game.start().rules();
        let mut engine = match self.running.take().filter(|(own, _)| *own == rules) {
            Some((_, engine)) => engine,
            None => External::start(&Launch { rules, ..self.launch.clone() }, &job.halt)?,
        };
        let mut outcome = engine.new_game().map_err(|fault| anyhow!("the engine{fault}"));
        let search = |_: &mut Analyst, game: &Game| {
            outcome.as_ref().ok()?;
            ask(&mut engine, game, job.nodes).map_err(|error| outcome = Err(error)).ok()
        };
        let review = Review::by(analyst, game, 0, job.nodes, search, on_search);
        self.running = Some((rules, engine));
        // A halt ends the engine, which is no fault of its own.
        if job.halt.is_called() { Ok(None) } else { outcome.map(|()| review) }
    }
}

fn ask(engine: &mut External, game: &Game, nodes: u64) -> Result<Finding> {
    let opinion = engine.search(game, Terms { nodes: Some(nodes), ..Terms::default() })?;
    let score = opinion.thought.score.filter(|_| !opinion.line.is_empty());
    let score = score.with_context(|| {
        format!("the engine gives no score or no legal move in {}", fen::write(game.position()))
    })?;
    Ok(Finding { score, line: opinion.line })
}
