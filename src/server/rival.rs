//! Another engine as the page's opponent, for `play --engine`. Hints and analysis stay ours.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use crate::board::{Game, Move, Rules};
use crate::jobs::Halt;
use crate::players::{External, Launch, Player, Terms, Turn};
use crate::referee::TimeControl;
use crate::search::{Limits, Score};

/// How late an answer may come. The page's own clock decides whether that loses.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct Rival {
    launch: Launch,
    pub(super) name: String,
    /// It is started again for a game of other rules, and after a fault.
    running: Mutex<Option<Running>>,
}

struct Running {
    engine: External,
    /// The game as it stood at its last move.
    last: Game,
}

impl Rival {
    /// Fails if the program is no UCI engine.
    pub(crate) fn new(launch: Launch) -> Result<Rival> {
        let name = External::name_of(&launch, &Halt::default())?;
        Ok(Rival { launch, name, running: Mutex::default() })
    }

    pub(super) fn choose(&self, game: &Game, limits: &Limits) -> Result<(Move, Option<Score>)> {
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let rules = game.start().rules();
        let (mut engine, goes_on) =
            match running.take().filter(|it| it.last.start().rules() == rules) {
                Some(Running { engine, last }) => {
                    (engine, last.start() == game.start() && game.moves().starts_with(last.moves()))
                }
                None => (self.start(rules)?, false),
            };
        let time = limits.move_time.filter(|_| limits.clock.is_none());
        let terms = Terms {
            time: time.map_or(TimeControl::Unlimited, TimeControl::PerMove),
            ..Terms::default()
        };
        let longest = limits.clock.map(|clock| clock.time).or(time).map(|it| it + PATIENCE);
        let turn = Turn { terms, clock: limits.clock, other_clock: None, longest };
        let ready = if goes_on { Ok(()) } else { engine.new_game() };
        let choice = ready.and_then(|()| engine.choose(game, &turn));
        let choice = choice.map_err(|fault| anyhow!("{}{fault}", self.name))?;
        *running = Some(Running { engine, last: game.clone() });
        Ok((choice.mv, choice.thought.and_then(|thought| thought.score)))
    }

    fn start(&self, rules: Rules) -> Result<External> {
        let launch = Launch { rules, plays_setups: rules.has_setup(), ..self.launch.clone() };
        External::start(&launch, &Halt::default())
            .with_context(|| format!("{} cannot play {}", self.name, rules.title()))
    }
}
