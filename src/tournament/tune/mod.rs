//! Tuning an engine's options: a match against itself, in which each pair moves the values.

mod history;
pub(crate) mod parameters;
mod report;
mod spsa;
mod tuner;

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, bail};

use super::contest::Contest;
use super::files;
use super::flags::{self, Tuning};
use super::logbook::Logbook;
use super::plan::{Gains, Plan};
use super::slot::Slot;
use super::state::State;
use crate::notation::text::Lines;
use history::{History, Settings};
use parameters::Parameter;
use spsa::Spsa;
use tuner::Tuner;

pub(crate) const HELP: &str = include_str!("help.txt");

/// Does the run that these arguments describe, or the rest of it.
pub(crate) fn run(arguments: &[String]) -> Result<()> {
    let (tuning, plan) = flags::read_tuning(arguments)?;
    let parameters = parameters::read(Lines::open(&tuning.file)?)?;
    check(&plan, &tuning, &parameters)?;
    let folder = &tuning.folder;
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let mut roles = files::inputs(&plan)?;
    roles.reads("the options to tune", &tuning.file)?;
    roles.writes("the journal", &History::path(folder))?;
    files::outputs(&plan).try_for_each(|(flag, path)| roles.writes(flag, path))?;

    let history = History::open(folder)?;
    let programs = files::programs_checksum(&plan);
    let mut state = State::new(&plan, Vec::new(), programs);
    if let Some(settings) = &history.settings {
        (state.id, state.seed) = (settings.id, plan.seed.unwrap_or(settings.seed));
    }
    let logbook = Logbook::open(&plan, history.settings.is_some())?;
    let tuned = Contest::new(plan, &mut state, logbook.clone()).and_then(|contest| {
        let spsa = Spsa::new(parameters, tuning.gains, contest.plan.tournament.rounds, state.seed);
        let settings = Settings {
            id: state.id,
            seed: state.seed,
            programs: Some(programs),
            identity: identity(&state, &spsa),
        };
        let slots = open_slots(&contest, &spsa.parameters)?;
        Tuner::new(&contest, spsa, history, settings, folder)?.run(slots)
    });
    tuned.inspect_err(|error| logbook.note(log::Level::Error, format!("{error:#}")))
}

fn check(plan: &Plan, tuning: &Tuning, parameters: &[Parameter]) -> Result<()> {
    for (name, _) in &plan.entrants[0].launch.options {
        if parameters.iter().any(|own| own.name.eq_ignore_ascii_case(name)) {
            bail!("{} tunes {name}, so leave out option.{name}", tuning.file.display());
        }
    }
    Ok(())
}

/// Starts the engine, and checks that it takes every value that it may be given.
fn open_slots(contest: &Contest, parameters: &[Parameter]) -> Result<Vec<Slot>> {
    let slots = Slot::open_all(contest)?;
    for own in parameters {
        for value in [own.min, own.max, own.min + (own.max - own.min) / std::f64::consts::E] {
            let checked = slots[0].check_option(&own.name, &own.text(value));
            checked.with_context(|| format!("cannot tune {}", own.name))?;
        }
    }
    contest.introduce().map(|()| slots)
}

fn identity(state: &State, spsa: &Spsa) -> BTreeMap<String, String> {
    let Gains { pairs, alpha, gamma, a_ratio } = spsa.gains;
    let mut identity = state.identity.clone();
    let gains = format!("pairs={pairs} alpha={alpha} gamma={gamma} a_ratio={a_ratio}");
    identity.insert("-spsa".into(), gains);
    identity.insert("the number of pairs".into(), spsa.total.to_string());
    identity.insert("the number of options".into(), spsa.parameters.len().to_string());
    let lines = (1..).zip(&spsa.parameters);
    identity.extend(
        lines.map(|(number, own)| (format!("tuned option {number}"), format!("\"{own}\""))),
    );
    identity
}
