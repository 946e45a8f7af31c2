//! `-anchor` and `-watch`.

use anyhow::{Context, Result, ensure};

use super::words::{Flag, unknown};
use crate::stats::Anchor;
use crate::tournament::plan::{Plan, Watch};

pub(super) fn anchor(flag: Flag) -> Result<Anchor> {
    let (name, words) = flag.words.split_first().context("it needs an engine's name")?;
    let mut anchor =
        Anchor { name: name.strip_prefix("name=").unwrap_or(name).into(), rating: 0.0 };
    Flag { words, ..flag }.settings(|key, value| match key {
        "rating" => {
            anchor.rating = value.parse()?;
            ensure!(anchor.rating.is_finite(), "use a number");
            Ok(())
        }
        _ => unknown(key, "rating"),
    })?;
    Ok(anchor)
}

pub(super) fn check_anchor(plan: &Plan) -> Result<()> {
    let names: Vec<_> = plan.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
    let Some(Anchor { name, .. }) = &plan.anchor else { return Ok(()) };
    ensure!(names.contains(&&**name), "no engine is called {name:?}: use {}", names.join(" or "));
    Ok(())
}

pub(super) fn watch(flag: Flag) -> Result<Watch> {
    let mut watch = Watch::default();
    flag.settings(|key, value| {
        match key {
            "port" => watch.port = value.within(0..=u16::MAX)?,
            "open" => watch.opens_browser = value.boolean()?,
            "stay" => watch.stays = value.boolean()?,
            _ => unknown(key, "port open stay")?,
        }
        Ok(())
    })?;
    Ok(watch)
}
