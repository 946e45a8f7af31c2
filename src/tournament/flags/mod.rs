//! Reads the flags of fastchess and Cute Chess into a [`Plan`]. What is not supported is an error.

mod compliance;
mod conf;
mod config;
mod cpus;
mod engines;
mod files;
mod game;
mod results;
mod rounds;
mod shorthand;
mod stopping;
#[cfg(test)]
mod tests;
mod tuning;
mod words;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::plan::{Kind, Plan, Shard};
use crate::notation::variants::Variants;
use crate::players::{Audit, Launch};
use crate::stats::{Model, Unit};
pub(crate) use compliance::compliance_engine;
pub(super) use conf::path as engines_file;
pub(crate) use conf::{configured_engines, read_engines};
pub(super) use config::{name_engines, take_config};
use cpus::Cpus;
use game::GameFlags;
use rounds::Rounds;
pub(crate) use shorthand::with_dated_files;
pub(super) use tuning::{Tuning, read as read_tuning};
pub(super) use words::flag_name;
use words::{Errors, Flag, Value, split, suggestion, unknown};

pub(crate) const HELP: &str = include_str!("help.txt");

/// What the flags have said so far.
#[derive(Default)]
struct Reading {
    plan: Plan,
    /// What each engine starts from.
    common: Launch,
    audit: Audit,
    rounds: Rounds,
    cpus: Cpus,
    game: GameFlags,
}

/// Where a flag is given twice, the later one holds. The error has a line for each fault.
pub(super) fn read(arguments: &[String]) -> Result<Plan> {
    let arguments = shorthand::without_quick(arguments);
    let (flags, mut errors) = (split(&arguments), Errors::default());
    let mut reading = Reading::default();
    for &flag in &flags {
        let place = flag.spelt().next().unwrap_or_default();
        errors.note(&place, reading.apply(flag));
    }
    let Reading { mut plan, mut common, audit, rounds, cpus, mut game } = reading;
    common.audit = Some(audit);
    engines::read(&mut plan, &flags, &common, &mut game, &mut errors);
    plan.rules = game.settle(&mut errors);
    plan.entrants.iter_mut().for_each(|entrant| entrant.launch.rules = plan.rules);
    errors.note("-rounds", rounds.settle(&mut plan));
    errors.note("-use-affinity", cpus.settle(&mut plan));
    errors.note("-tournament", check_tournament(&plan, &flags));
    if plan.entrants.len() == engines::count(&flags) {
        errors.note("-anchor", results::check_anchor(&plan));
    }
    errors.into_result("error: ")?;
    choose_unit(&mut plan);
    warn_of_idle_flags(&mut plan, &flags);
    Ok(plan)
}

impl Reading {
    fn apply(&mut self, flag: Flag) -> Result<()> {
        let Reading { plan, common, audit, rounds, cpus, game } = self;
        let millis = |least| flag.value()?.count(least).map(Duration::from_millis);
        match flag.name {
            "" => bail!("this is not a flag: see -help"),
            "engine" | "each" => {}
            "config" => config::Config::default().apply(flag)?,
            "quick" => _ = shorthand::quick(flag)?,
            "variant" => game.variant = Some(flag.value()?.0.into()),
            "variants" => {
                let path = Path::new(flag.value()?.0);
                game.variants = Some(Variants::open(path)?);
                common.variants = Some(std::path::absolute(path)?);
            }
            "rounds" | "games" | "repeat" => rounds.apply(flag)?,
            "tournament" => plan.tournament.kind = flag.value()?.choice(KINDS)?,
            "seeds" => plan.tournament.seeds = flag.value()?.count(0)?,
            "noswap" => plan.tournament.swap_colors = !flag.alone()?,
            "reverse" => plan.tournament.reverse_colors = flag.alone()?,
            "shard" => plan.tournament.shard = shard(flag.value()?)?,
            "openings" => files::openings(plan, flag)?,
            "bookmode" => {
                plan.books_on_disk = flag.value()?.choice(&[("ram", false), ("disk", true)])?;
            }
            "srand" => plan.seed = Some(flag.value()?.within(0..=u64::MAX)?),
            "randomseed" if flag.alone()? => plan.seed = None,
            "draw" => plan.adjudication.draw = Some(stopping::draw_rule(flag)?),
            "resign" => plan.adjudication.resign = stopping::resign_rule(flag)?,
            "maxmoves" => plan.adjudication.max_moves = flag.value()?.limit()?,
            "tb" | "tbpieces" | "tbignore50" | "tbadjudicate" => {
                stopping::syzygy_rule(&mut plan.syzygy, flag)?;
            }
            "sprt" => plan.sprt = Some(stopping::sprt(flag)?),
            "concurrency" | "force-concurrency" | "use-affinity" => cpus.apply(flag)?,
            "recover" => plan.recover = flag.alone()?,
            "wait" => plan.pause = millis(0)?,
            "startup-ms" => common.timeouts.startup = millis(1)?,
            "ucinewgame-ms" => common.timeouts.new_game = Some(millis(1)?),
            "ping-ms" => common.timeouts.other = millis(1)?,
            "check-mate-pvs" => audit.mate_pvs = flag.alone()?,
            "ratinginterval" => plan.reporting.rating_interval = flag.value()?.count(0)?,
            "scoreinterval" => plan.reporting.score_interval = flag.value()?.count(0)?,
            "outcomeinterval" => plan.reporting.outcome_interval = Some(flag.value()?.count(0)?),
            "report" => {
                let units = [("true", Unit::Pairs), ("false", Unit::Games)];
                plan.reporting.unit = switch(flag, "penta", &units)?;
            }
            "output" => {
                let formats = [("fastchess", false), ("cutechess", true)];
                plan.reporting.cutechess = switch(flag, "format", &formats)?;
            }
            "crc32" => {
                plan.reporting.checksum = switch(flag, "pgn", &[("true", true), ("false", false)])?;
            }
            "show-latency" => plan.reporting.latency = flag.alone()?,
            "testEnv" => plan.reporting.test_env = flag.alone()?,
            "strict" => plan.reporting.strict = flag.alone()?,
            "debug" => {
                common.debugs = flag.words == ["all"];
                plan.reporting.debug = common.debugs || flag.alone()?;
            }
            "pgnout" => plan.pgn = Some(files::pgn_file(flag, &mut audit.patterns)?),
            "epdout" => plan.epd = Some(files::epd_file(flag)?),
            "event" => plan.event = flag.phrase()?,
            "site" => plan.site = flag.phrase()?,
            "log" => plan.log = Some(files::log_file(flag)?),
            "anchor" => plan.anchor = Some(results::anchor(flag)?),
            "watch" => plan.watch = Some(results::watch(flag)?),
            "autosaveinterval" => plan.autosave_interval = flag.value()?.count(0)?,
            name => {
                let nearest = suggestion(&format!("-{name}"), listed_flags());
                bail!("this flag is not supported: {nearest}see -help for those that are")
            }
        }
        Ok(())
    }
}

const KINDS: &[(&str, Kind)] = &[
    ("roundrobin", Kind::RoundRobin),
    ("round-robin", Kind::RoundRobin),
    ("gauntlet", Kind::Gauntlet),
    ("pyramid", Kind::Pyramid),
    ("knockout", Kind::Knockout),
];

fn listed_flags() -> impl Iterator<Item = &'static str> {
    HELP.split([' ', ',', '\n']).filter(|word| word.len() > 1 && word.starts_with('-'))
}

/// A flag with one key.
fn switch<T: Copy>(flag: Flag, only_key: &str, choices: &[(&str, T)]) -> Result<T> {
    let mut chosen = None;
    flag.settings(|key, value| match key == only_key {
        true => value.choice(choices).map(|choice| chosen = Some(choice)),
        false => unknown(key, only_key),
    })?;
    chosen.ok_or_else(|| anyhow::anyhow!("it needs {only_key}={}", choices[0].0))
}

fn shard(value: Value) -> Result<Shard> {
    let Some((index, count)) = value.0.split_once('/') else { bail!("use K/N, as in 1/4") };
    let count = Value(count).count(1)?;
    Ok(Shard { index: Value(index).within(1..=count)? - 1, count })
}

fn check_tournament(plan: &Plan, flags: &[Flag]) -> Result<()> {
    let (tournament, engines) = (plan.tournament, engines::count(flags).max(2));
    ensure!(plan.sprt.is_none() || engines == 2, "-sprt compares two engines, not {engines}");
    ensure!(
        tournament.kind != Kind::Gauntlet || tournament.seeds < engines,
        "-seeds must be less than the number of engines"
    );
    ensure!(
        tournament.kind != Kind::Knockout || tournament.shard.count == 1,
        "a knockout needs all its results in one place, so it takes no -shard"
    );
    Ok(())
}

fn choose_unit(plan: &mut Plan) {
    if plan.tournament.games == 1 || plan.reporting.cutechess {
        plan.reporting.unit = Unit::Games;
    }
    let is_bayesian = plan.sprt.is_some_and(|sprt| sprt.model() == Model::Bayesian);
    if is_bayesian && plan.reporting.unit == Unit::Pairs {
        plan.reporting.unit = Unit::Games;
        plan.warnings.push("model=bayesian counts single games, so pairs are not reported".into());
    }
}

/// Names the flags that can do nothing without another.
fn warn_of_idle_flags(plan: &mut Plan, flags: &[Flag]) {
    let has_seeds = matches!(plan.tournament.kind, Kind::Gauntlet | Kind::Knockout);
    for flag in flags {
        let lacking = match flag.name {
            "tbpieces" | "tbignore50" | "tbadjudicate" if plan.syzygy.folders.is_empty() => "-tb",
            "crc32" if plan.reporting.checksum && plan.pgn.is_none() => "-pgnout",
            "bookmode" if plan.entrants.iter().all(|own| own.book.is_none()) => "book=",
            "seeds" if !has_seeds => "a gauntlet or a knockout",
            _ => continue,
        };
        plan.warnings.push(format!("-{} does nothing without {lacking}", flag.name));
    }
}
