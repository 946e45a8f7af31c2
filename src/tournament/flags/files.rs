//! The flags that name files.

use anyhow::{Context, Result};
use log::Level;
use regex_lite::Regex;

use super::words::{Flag, unknown};
use crate::board::{Move, Position};
use crate::notation::coordinate::{self, Castling};
use crate::notation::{epd, fen, san};
use crate::players::Details;
use crate::tournament::plan::{EpdFile, LogFile, Openings, PgnFile, Plan};

type Notation = fn(&Position, Move) -> String;

const NOTATIONS: &[(&str, Notation)] = &[
    ("san", san::write),
    ("lan", san::write_long),
    ("uci", |position, mv| coordinate::write(position, mv, Castling::Usual)),
];

const LEVELS: &[(&str, Level)] = &[
    ("trace", Level::Trace),
    ("debug", Level::Debug),
    ("info", Level::Info),
    ("warn", Level::Warn),
    ("err", Level::Error),
    ("error", Level::Error),
    ("fatal", Level::Error),
];

pub(super) fn openings(plan: &mut Plan, flag: Flag) -> Result<()> {
    let (mut path, mut format, mut shuffled, mut plies, mut start) = (None, None, false, None, 1);
    flag.settings(|key, value| {
        match key {
            "file" => path = Some(value.0.into()),
            "format" => format = Some(value.parse()?),
            "order" => shuffled = value.choice(&[("sequential", false), ("random", true)])?,
            "plies" if value.0 == "-1" => plies = None,
            "plies" => plies = Some(value.count(0)?),
            "start" => start = value.count(1)?,
            "policy" => {
                let policies = [("round", false), ("encounter", true), ("default", true)];
                plan.tournament.opening_per_pairing = value.choice(&policies)?;
            }
            _ => unknown(key, "file format order plies start policy")?,
        }
        Ok(())
    })?;
    let path = path.context("it needs file=BOOK")?;
    plan.openings = Some(Openings { path, format, shuffled, plies, start: start - 1 });
    Ok(())
}

/// Takes the name with which Cute Chess's form of a flag starts.
fn take_bare_name<'a>(flag: &mut Flag<'a>) -> Option<&'a str> {
    let (name, rest) = flag.words.split_first().filter(|(first, _)| !first.contains('='))?;
    flag.words = rest;
    Some(name)
}

/// `patterns` become those of `match_line`.
pub(super) fn pgn_file(mut flag: Flag, patterns: &mut Vec<Regex>) -> Result<PgnFile> {
    let mut path = take_bare_name(&mut flag).unwrap_or("steeplechase.pgn");
    let (mut append, mut minimal, mut notation) = (true, false, None);
    let mut details = Details::default();
    patterns.clear();
    flag.settings_with(&["min", "fi"], |key, value| {
        match key {
            "file" => path = value.0,
            "append" => append = value.boolean()?,
            "notation" => notation = Some(value.choice(NOTATIONS)?),
            "min" => minimal = value.boolean()?,
            // It asks for finished games only, and no others are ever written.
            "fi" => value.choice(&[("true", ())])?,
            "timeleft" => details.time_left = value.boolean()?,
            "latency" => details.latency = value.boolean()?,
            "nodes" => details.nodes = value.boolean()?,
            "seldepth" => details.selective_depth = value.boolean()?,
            "nps" => details.speed = value.boolean()?,
            "hashfull" => details.hashfull = value.boolean()?,
            "tbhits" => details.table_hits = value.boolean()?,
            "pv" => details.pv = value.boolean()?,
            "match_line" => patterns.push(value.parse()?),
            _ => unknown(
                key,
                "file append notation min timeleft latency nodes seldepth nps hashfull tbhits pv \
                 match_line",
            )?,
        }
        Ok(())
    })?;
    Ok(PgnFile { path: path.into(), append, details: (!minimal).then_some(details), notation })
}

pub(super) fn epd_file(mut flag: Flag) -> Result<EpdFile> {
    let name = take_bare_name(&mut flag);
    let (mut path, mut append) = (name.unwrap_or("steeplechase.epd"), true);
    flag.settings(|key, value| {
        match key {
            "file" => path = value.0,
            "append" => append = value.boolean()?,
            _ => unknown(key, "file append")?,
        }
        Ok(())
    })?;
    // Cute Chess's form of the flag writes FENs.
    let notation = if name.is_some() { fen::write } else { epd::write };
    Ok(EpdFile { path: path.into(), append, notation })
}

pub(super) fn log_file(flag: Flag) -> Result<LogFile> {
    let (mut path, mut level, mut append, mut engines) = (None, Level::Warn, true, false);
    let (mut realtime, mut compress) = (true, false);
    flag.settings(|key, value| {
        match key {
            "file" => path = Some(value.0.into()),
            "level" => level = value.choice(LEVELS)?,
            "append" => append = value.boolean()?,
            "engine" => engines = value.boolean()?,
            "realtime" => realtime = value.boolean()?,
            "compress" => compress = value.boolean()?,
            _ => unknown(key, "file level append engine realtime compress")?,
        }
        Ok(())
    })?;
    let path = path.context("it needs file=NAME")?;
    Ok(LogFile { path, level, append, engines, realtime, compress })
}
