//! Reads fastchess's flags into a [`Plan`]. What is not supported is an error.

mod engines;
mod words;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use log::Level;

use super::logbook::LogFile;
use super::plan::{Openings, PgnFile, Plan, Shard};
use super::stats::{Model, Sprt, Unit};
use crate::players::adjudication::{DrawRule, ResignRule};
use crate::players::{Details, Launch};
use words::{Flag, Value, split, unknown};

pub(crate) const HELP: &str = include_str!("help.txt");

const MAX_CONCURRENCY: usize = 4096;

/// What `-config` says.
#[derive(Default)]
pub(super) struct Config {
    /// The saved match to go on with.
    pub(super) resume: Option<PathBuf>,
    /// Whether to take its flags alone, and start again.
    pub(super) forget_results: bool,
    /// Whether the user wants no saved results, not even from the same command.
    pub(super) starts_afresh: bool,
    pub(super) save_as: Option<PathBuf>,
}

/// Takes `-config` out of the arguments, since it decides what other flags there are.
pub(super) fn take_config(arguments: &[String]) -> Result<(Config, Vec<String>)> {
    let (mut config, mut discard, mut others) = (Config::default(), false, Vec::new());
    for flag in split(arguments)? {
        if flag.name != "config" {
            others.push(format!("-{}", flag.name));
            others.extend_from_slice(flag.words);
            continue;
        }
        let read = flag.settings(|key, value| {
            match key {
                "file" => config.resume = Some(value.0.into()),
                "outname" => config.save_as = Some(value.0.into()),
                "discard" => discard = value.boolean()?,
                "stats" => config.forget_results = !value.boolean()?,
                _ => unknown("file, outname, discard or stats")?,
            }
            Ok(())
        });
        read.context("-config")?;
    }
    config.save_as = config.save_as.or(config.resume.clone());
    config.starts_afresh = discard || config.forget_results;
    config.resume = config.resume.filter(|_| !discard);
    Ok((config, others))
}

/// Whether the arguments are a whole command, and not just changes to a saved one.
pub(super) fn name_engines(arguments: &[String]) -> bool {
    arguments.iter().any(|word| word == "-engine")
}

/// Where a flag is given twice, the later one holds.
pub(super) fn read(arguments: &[String]) -> Result<Plan> {
    let flags = split(arguments)?;
    let (mut plan, mut common) = (Plan::default(), Launch::default());
    for &flag in &flags {
        apply(&mut plan, &mut common, flag).with_context(|| format!("-{}", flag.name))?;
    }
    common.rules = plan.rules;
    plan.entrants = engines::read(&flags, &common)?;
    let engines = plan.entrants.len();
    ensure!(plan.sprt.is_none() || engines == 2, "-sprt compares two engines, not {engines}");
    ensure!(plan.tournament.seeds < engines, "-seeds must be less than the number of engines");
    if plan.tournament.games == 1 || plan.reporting.cutechess {
        plan.reporting.unit = Unit::Games;
    }
    Ok(plan)
}

fn apply(plan: &mut Plan, common: &mut Launch, flag: Flag) -> Result<()> {
    let millis = |least| flag.value()?.count(least).map(Duration::from_millis);
    match flag.name {
        "engine" | "each" => {}
        "variant" => plan.rules = flag.value()?.parse()?,
        "rounds" => plan.tournament.rounds = flag.value()?.count(1)?,
        "games" => {
            plan.tournament.games =
                flag.value()?.within(1..=2).context("for more games, use -rounds")?;
        }
        "repeat" if flag.words == ["2"] || flag.alone()? => plan.tournament.games = 2,
        "tournament" => {
            plan.tournament.gauntlet = flag.value()?.either("gauntlet", "roundrobin")?
        }
        "seeds" => plan.tournament.seeds = flag.value()?.count(1)?,
        "noswap" => plan.tournament.swap_colors = !flag.alone()?,
        "reverse" => plan.tournament.reverse_colors = flag.alone()?,
        "shard" => plan.tournament.shard = shard(flag.value()?)?,
        "openings" => plan.openings = Some(openings(flag)?),
        "srand" => plan.seed = Some(flag.value()?.within(0..=u64::MAX)?),
        "draw" => plan.adjudication.draw = Some(draw_rule(flag)?),
        "resign" => plan.adjudication.resign = Some(resign_rule(flag)?),
        "maxmoves" => plan.adjudication.max_moves = Some(flag.value()?.count(1)?),
        "sprt" => plan.sprt = Some(sprt(flag)?),
        "concurrency" => plan.concurrency = flag.value()?.within(1..=MAX_CONCURRENCY)?,
        "force-concurrency" => plan.force_concurrency = flag.alone()?,
        "recover" => plan.recover = flag.alone()?,
        "wait" => plan.pause = millis(0)?,
        "startup-ms" => common.startup = millis(1)?,
        "ping-ms" => common.patience = millis(1)?,
        "ratinginterval" => plan.reporting.rating_interval = flag.value()?.count(0)?,
        "scoreinterval" => plan.reporting.score_interval = flag.value()?.count(0)?,
        "report" => {
            let is_penta = switch(flag, "penta", "true", "false")?;
            plan.reporting.unit = if is_penta { Unit::Pairs } else { Unit::Games };
        }
        "output" => plan.reporting.cutechess = switch(flag, "format", "cutechess", "fastchess")?,
        "pgnout" => plan.pgn = Some(pgn_file(flag)?),
        "event" => plan.event = flag.value()?.0.into(),
        "site" => plan.site = flag.value()?.0.into(),
        "log" => plan.log = Some(log_file(flag)?),
        "autosaveinterval" => plan.autosave_interval = flag.value()?.count(0)?,
        _ => bail!("this flag is not supported: -help lists those that are"),
    }
    Ok(())
}

/// A flag with one key, which has two values.
fn switch(flag: Flag, key: &str, yes: &str, no: &str) -> Result<bool> {
    let value = flag.value()?.0.split_once('=').filter(|(found, _)| *found == key);
    Value(value.with_context(|| format!("use {key}={no} or {key}={yes}"))?.1).either(yes, no)
}

fn shard(value: Value) -> Result<Shard> {
    let (index, count) = value.0.split_once('/').context("use K/N, as in 1/4")?;
    let count = Value(count).count(1)?;
    Ok(Shard { index: Value(index).within(1..=count)? - 1, count })
}

fn openings(flag: Flag) -> Result<Openings> {
    let (mut path, mut format, mut shuffled, mut plies, mut start) = (None, None, false, None, 1);
    flag.settings(|key, value| {
        match key {
            "file" => path = Some(value.0.into()),
            "format" => format = Some(value.parse()?),
            "order" => shuffled = value.either("random", "sequential")?,
            "plies" => plies = Some(value.count(0)?),
            "start" => start = value.count(1)?,
            "policy" => value.only("round")?,
            _ => unknown("file, format, order, plies or start")?,
        }
        Ok(())
    })?;
    Ok(Openings {
        path: path.context("it needs file=BOOK")?,
        format,
        shuffled,
        plies,
        start: start - 1,
    })
}

fn draw_rule(flag: Flag) -> Result<DrawRule> {
    let mut rule = DrawRule { after_move: 0, moves: 1, score: 0 };
    flag.settings(|key, value| {
        match key {
            "movenumber" => rule.after_move = value.count(0)?,
            "movecount" => rule.moves = value.count(1)?,
            "score" => rule.score = value.count(0)?,
            _ => unknown("movenumber, movecount or score")?,
        }
        Ok(())
    })?;
    Ok(rule)
}

fn resign_rule(flag: Flag) -> Result<ResignRule> {
    let mut rule = ResignRule { moves: 1, score: 0, two_sided: false };
    flag.settings(|key, value| {
        match key {
            "movecount" => rule.moves = value.count(1)?,
            "score" => rule.score = value.count(0)?,
            "twosided" => rule.two_sided = value.boolean()?,
            _ => unknown("movecount, score or twosided")?,
        }
        Ok(())
    })?;
    Ok(rule)
}

fn sprt(flag: Flag) -> Result<Sprt> {
    let (mut elo0, mut elo1, mut alpha, mut beta) = (None, None, 0.05, 0.05);
    let mut model = Model::default();
    flag.settings(|key, value| {
        match key {
            "elo0" => elo0 = Some(value.parse()?),
            "elo1" => elo1 = Some(value.parse()?),
            "alpha" => alpha = value.parse()?,
            "beta" => beta = value.parse()?,
            "model" => model = value.parse()?,
            _ => unknown("elo0, elo1, alpha, beta or model")?,
        }
        Ok(())
    })?;
    let (elo0, elo1) = elo0.zip(elo1).context("it needs elo0= and elo1=")?;
    Ok(Sprt::new(elo0, elo1, alpha, beta, model)?)
}

fn pgn_file(mut flag: Flag) -> Result<PgnFile> {
    let (mut path, mut append, mut minimal) = ("steeplechase.pgn", true, false);
    let mut details = Details::default();
    // Cute Chess's form has the bare name first.
    if let Some((first, rest)) = flag.words.split_first().filter(|(first, _)| !first.contains('='))
    {
        (path, flag.words) = (first, rest);
    }
    flag.settings(|key, value| {
        match key {
            "file" => path = value.0,
            "append" => append = value.boolean()?,
            "min" => minimal = value.boolean()?,
            "timeleft" => details.time_left = value.boolean()?,
            "nodes" => details.nodes = value.boolean()?,
            "seldepth" => details.selective_depth = value.boolean()?,
            "nps" => details.speed = value.boolean()?,
            "notation" => value.only("san")?,
            "hashfull" | "tbhits" | "pv" | "latency" => value.only("false")?,
            _ => unknown("file, append, min, timeleft, nodes, seldepth or nps")?,
        }
        Ok(())
    })?;
    Ok(PgnFile { path: path.into(), append, details: (!minimal).then_some(details) })
}

fn log_file(flag: Flag) -> Result<LogFile> {
    let (mut path, mut level, mut append, mut engines) = (None, Level::Warn, true, false);
    flag.settings(|key, value| {
        match key {
            "file" => path = Some(value.0.into()),
            "level" if matches!(value.0, "err" | "fatal") => level = Level::Error,
            "level" => {
                level = value.0.parse().ok().context("use trace, info, warn, err or fatal")?
            }
            "append" => append = value.boolean()?,
            "engine" => engines = value.boolean()?,
            // Each line is written at once, which serves either answer.
            "realtime" => _ = value.boolean()?,
            "compress" => value.only("false")?,
            _ => unknown("file, level, append, engine or realtime")?,
        }
        Ok(())
    })?;
    Ok(LogFile { path: path.context("it needs file=NAME")?, level, append, engines })
}
