//! `-concurrency` and `-use-affinity`: how many games at once, and on which CPUs.

use std::thread;

use anyhow::{Result, bail, ensure};

use super::words::{Flag, Value};
use crate::players::affinity;
use crate::tournament::plan::{Entrant, Plan};

const MAX_CONCURRENCY: isize = 4096;
const MAX_CPU: usize = 4095;

#[derive(Default)]
pub(super) struct Cpus {
    /// From 0 down, it is that many fewer than the machine has.
    concurrency: Option<isize>,
    is_forced: bool,
    /// The CPUs to bind engines to. Empty for any.
    bound: Option<Vec<usize>>,
}

impl Cpus {
    pub(super) fn apply(&mut self, flag: Flag) -> Result<()> {
        match flag.name {
            "concurrency" => {
                self.concurrency = Some(flag.value()?.within(-MAX_CONCURRENCY..=MAX_CONCURRENCY)?);
            }
            "force-concurrency" => self.is_forced = flag.alone()?,
            _ if flag.words.is_empty() => self.bound = Some(Vec::new()),
            _ => self.bound = Some(list(flag.value()?)?),
        }
        Ok(())
    }

    pub(super) fn settle(self, plan: &mut Plan) -> Result<()> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let games = match self.concurrency.unwrap_or(1) {
            fewer @ ..=0 => cores.saturating_add_signed(fewer).max(1),
            games => games.unsigned_abs(),
        };
        plan.concurrency = games;
        if games > cores && !self.is_forced {
            plan.warnings.push(format!("{games} games at once on {cores} cores may lose on time"));
        }
        let Some(listed) = self.bound else { return Ok(()) };
        let Some(usable) = affinity::usable_cpus() else {
            plan.warnings.push("-use-affinity works only on Linux, so no engine is bound".into());
            return Ok(());
        };
        if let Some(cpu) = listed.iter().find(|cpu| !usable.contains(cpu)) {
            bail!("this process cannot use CPU {cpu}");
        }
        let cpus = if listed.is_empty() { usable } else { listed };
        let width = cpus_per_game(&plan.entrants);
        if games.saturating_mul(width) > cpus.len() {
            let (count, what) = (cpus.len(), "so some engines share one");
            plan.warnings.push(format!("-use-affinity has only {count} CPUs, {what}"));
        }
        let mut next = cpus.iter().copied().cycle();
        let own = |_| next.by_ref().take(width.min(cpus.len())).collect();
        plan.cpus = (0..games).map(own).collect();
        Ok(())
    }
}

/// The engines of a game take turns on the same CPUs, unless they ponder.
fn cpus_per_game(entrants: &[Entrant]) -> usize {
    let threads = entrants.iter().filter_map(|own| own.launch.option("Threads")?.parse().ok());
    let at_once = if entrants.iter().any(|own| own.launch.ponders) { 2 } else { 1 };
    threads.fold(1, usize::max).saturating_mul(at_once)
}

/// Reads a list such as `3,5,7-11`.
fn list(value: Value) -> Result<Vec<usize>> {
    let mut cpus = Vec::new();
    for part in value.0.split(',') {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let first = Value(first).within(0..=MAX_CPU)?;
        cpus.extend(first..=Value(last).within(first..=MAX_CPU)?);
        ensure!(cpus.len() <= MAX_CPU + 1, "the list is too long");
    }
    Ok(cpus)
}
