//! The flags that end a game or a match early.

use std::env;

use anyhow::{Context, Result, ensure};

use super::words::{Flag, unknown};
use crate::players::adjudication::{DrawRule, ResignRule};
use crate::players::syzygy::SyzygyRule;
use crate::stats::{Model, Sprt};

pub(super) fn draw_rule(flag: Flag) -> Result<DrawRule> {
    let mut rule = DrawRule { after_move: 0, moves: 1, score: 0 };
    flag.settings(|key, value| {
        match key {
            "movenumber" => rule.after_move = value.count(0)?,
            "movecount" => rule.moves = value.count(0)?,
            "score" => rule.score = value.count(0)?,
            _ => unknown(key, "movenumber movecount score")?,
        }
        Ok(())
    })?;
    Ok(rule)
}

/// As in Cute Chess, `movecount=0` turns it off.
pub(super) fn resign_rule(flag: Flag) -> Result<Option<ResignRule>> {
    let mut rule = ResignRule { moves: 1, score: 0, two_sided: false };
    flag.settings(|key, value| {
        match key {
            "movecount" => rule.moves = value.count(0)?,
            "score" => rule.score = value.count(0)?,
            "twosided" => rule.two_sided = value.boolean()?,
            _ => unknown(key, "movecount score twosided")?,
        }
        Ok(())
    })?;
    Ok((rule.moves > 0).then_some(rule))
}

pub(super) fn sprt(flag: Flag) -> Result<Sprt> {
    let (mut elo0, mut elo1, mut alpha, mut beta) = (None, None, 0.05, 0.05);
    let mut model = Model::default();
    flag.settings(|key, value| {
        match key {
            "elo0" => elo0 = Some(value.parse()?),
            "elo1" => elo1 = Some(value.parse()?),
            "alpha" => alpha = value.parse()?,
            "beta" => beta = value.parse()?,
            "model" => model = value.parse()?,
            _ => unknown(key, "elo0 elo1 alpha beta model")?,
        }
        Ok(())
    })?;
    let (elo0, elo1) = elo0.zip(elo1).context("it needs elo0= and elo1=")?;
    Ok(Sprt::new(elo0, elo1, alpha, beta, model)?)
}

/// One of `-tb`, `-tbpieces`, `-tbignore50` and `-tbadjudicate`.
pub(super) fn syzygy_rule(rule: &mut SyzygyRule, flag: Flag) -> Result<()> {
    match flag.name {
        "tb" => {
            // Cute Chess puts semicolons between the folders on every system.
            let folders = flag.value()?.0.split(';').flat_map(env::split_paths);
            rule.folders = folders.filter(|folder| !folder.as_os_str().is_empty()).collect();
            ensure!(!rule.folders.is_empty(), "it needs a folder");
        }
        "tbpieces" => rule.max_pieces = flag.value()?.limit()?,
        "tbignore50" => rule.ignores_fifty_moves = flag.alone()?,
        _ => {
            let choices =
                [("BOTH", (true, true)), ("WIN_LOSS", (true, false)), ("DRAW", (false, true))];
            (rule.wins, rule.draws) = flag.value()?.choice(&choices)?;
        }
    }
    Ok(())
}
