//! `-engine` and `-each`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::conf;
use super::game::GameFlags;
use super::words::{Errors, Flag, Value, unknown};
use crate::players::{Launch, Timeouts, split_arguments};
use crate::referee::{TimeControl, read_seconds};
use crate::tournament::logbook::printable;
use crate::tournament::plan::{Entrant, Plan};

const MAX_ENGINES: usize = 256;

/// An engine that is told `movetime` uses all of it, so with no margin it would always lose.
const MOVE_TIME_MARGIN: Duration = Duration::from_millis(100);

const KEYS: &str = "cmd conf name dir args arg stderr initstr option.NAME tc st timemargin tscale \
                    nodes depth plies book bookdepth restart proto blind ponder whitepov debug trust";
/// The keys that Cute Chess gives no value.
const SWITCHES: &[&str] = &["ponder", "whitepov", "debug", "trust"];

/// An engine, while its keys are read.
#[derive(Default)]
struct EngineKeys {
    entrant: Entrant,
    margin: Option<Duration>,
    timeout_scale: Option<f64>,
    /// What `option.UCI_Variant` says.
    game: Option<String>,
    has_both_controls: bool,
}

pub(super) fn count(flags: &[Flag]) -> usize {
    flags.iter().filter(|flag| flag.name == "engine").count()
}

/// Gives the plan its engines, each starting from `common`. What they say of the game goes
/// to `game`.
pub(super) fn read(
    plan: &mut Plan,
    flags: &[Flag],
    common: &Launch,
    game: &mut GameFlags,
    errors: &mut Errors,
) {
    let named = |name| flags.iter().filter(move |flag| flag.name == name);
    if !(2..=MAX_ENGINES).contains(&count(flags)) {
        let example = "-engine cmd=self name=a -engine cmd=self name=b -each tc=2+0.02";
        let error = anyhow!("a match needs from 2 to {MAX_ENGINES} engines, as in `{example}`");
        errors.note::<()>("-engine", Err(error));
    }
    for (number, own) in (1..=MAX_ENGINES).zip(named("engine")) {
        let (mut draft, mut is_sound) = (EngineKeys::default(), true);
        draft.entrant.launch = common.clone();
        // As in fastchess, `-each` has the last word.
        for &flag in [own].into_iter().chain(named("each")) {
            is_sound &= errors.note(&format!("-{}", flag.name), draft.apply(flag)).is_some();
        }
        game.add_engine(&draft.entrant.launch, draft.game.take());
        if is_sound {
            errors.note(&format!("engine {number}"), draft.enter(plan));
        }
    }
}

impl EngineKeys {
    fn apply(&mut self, flag: Flag) -> Result<()> {
        flag.settings_with(SWITCHES, |key, value| self.set(key, value))
    }

    fn set(&mut self, key: &str, value: Value) -> Result<()> {
        let Entrant { name, launch, terms, restart, book, book_depth } = &mut self.entrant;
        match key {
            "conf" => self.apply(Flag { name: key, words: &conf::words(value.0)? })?,
            "cmd" => launch.command = value.0.into(),
            "name" => *name = printable(value.0),
            "dir" => launch.directory = Some(value.0.into()),
            "args" => launch.arguments = split_arguments(value.0)?,
            "arg" => launch.arguments.push(value.0.into()),
            "stderr" => launch.errors = Some(value.0.into()),
            "initstr" => launch.preamble.push(value.0.replace("\\n", "\n")),
            "tc" => self.set_time(value.parse()?),
            "st" => match read_seconds(value.0) {
                Some(Duration::ZERO) => {}
                Some(time) if time.as_millis() > 0 => self.set_time(TimeControl::PerMove(time)),
                _ => bail!("use seconds, from 0.001 up"),
            },
            "timemargin" => self.margin = Some(Duration::from_millis(value.count(0)?)),
            "tscale" => {
                let scale = value.0.parse().ok().filter(|scale| (0.01..=1000.0).contains(scale));
                self.timeout_scale = Some(scale.context("use a factor from 0.01 to 1000")?);
            }
            "nodes" => terms.nodes = Some(value.within(0..=u64::MAX)?).filter(|&nodes| nodes > 0),
            "depth" | "plies" => terms.depth = value.limit()?,
            "book" => *book = Some(value.0.into()),
            "bookdepth" => *book_depth = Some(value.count(1)?),
            "restart" => {
                *restart = value.choice(&[("off", false), ("on", true), ("auto", false)])?
            }
            "proto" => ensure!(value.0.eq_ignore_ascii_case("uci"), "only uci is supported"),
            "blind" => launch.blind = value.boolean()?,
            "ponder" => launch.ponders = value.boolean()?,
            "whitepov" => launch.scores_for_white = value.boolean()?,
            "debug" => launch.debugs = value.boolean()?,
            // It is about claims of a result, and UCI has none.
            "trust" => _ = value.boolean()?,
            _ => match key.strip_prefix("option.") {
                Some(name) if name.eq_ignore_ascii_case("UCI_Variant") => {
                    self.game = Some(value.0.into());
                }
                Some(name) => {
                    launch.options.retain(|(old, _)| !old.eq_ignore_ascii_case(name));
                    launch.options.push((name.into(), value.0.into()));
                }
                None => unknown(key, KEYS)?,
            },
        }
        Ok(())
    }

    fn set_time(&mut self, time: TimeControl) {
        use TimeControl::{Clock, PerMove};
        let before = std::mem::replace(&mut self.entrant.terms.time, time);
        self.has_both_controls |=
            matches!((before, time), (Clock(_), PerMove(_)) | (PerMove(_), Clock(_)));
    }

    /// Checks that nothing is missing, and adds the engine to the plan under a name of its own.
    fn enter(mut self, plan: &mut Plan) -> Result<()> {
        let Entrant { name, launch, terms, book, book_depth, .. } = &mut self.entrant;
        ensure!(!launch.command.is_empty(), "it needs cmd=PROGRAM, or cmd=self");
        ensure!(
            terms.time != TimeControl::Unlimited || terms.nodes.is_some() || terms.depth.is_some(),
            "it needs a limit: tc=, st=, nodes= or depth="
        );
        let is_per_move = matches!(terms.time, TimeControl::PerMove(_));
        terms.margin = self.margin.or(is_per_move.then_some(MOVE_TIME_MARGIN)).unwrap_or_default();
        if let Some(scale) = self.timeout_scale {
            let Timeouts { startup, new_game, other } = &mut launch.timeouts;
            [startup, other]
                .into_iter()
                .chain(new_game)
                .for_each(|time| *time = time.mul_f64(scale));
        }
        let stem = match launch.command.as_str() {
            _ if !name.is_empty() => name.clone(),
            "self" => "steeplechase".into(),
            command => Path::new(command).file_stem().unwrap_or_default().display().to_string(),
        };
        let mut names = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}_{n}")));
        let is_free = |name: &String| plan.entrants.iter().all(|other| other.name != *name);
        *name = names.find(is_free).unwrap_or_default();
        if self.has_both_controls {
            plan.warnings.push(format!("{name} has both tc= and st=, and plays at {}", terms.time));
        }
        if book.is_none() && book_depth.is_some() {
            plan.warnings.push(format!("{name} has bookdepth=, which does nothing without book="));
        }
        plan.entrants.push(self.entrant);
        Ok(())
    }
}
