//! The files that a match reads and writes.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::plan::{Entrant, Plan};
use super::{flags, saves};
use crate::jobs::storage::{self, Claim};
use crate::jobs::{FileKey, FileUses};

/// Refuses a file in two roles, before any is opened.
pub(super) fn keep_apart(plan: &Plan, resume: Option<&Path>, save_as: &Path) -> Result<()> {
    let mut roles = inputs(plan)?;
    // A match may well be saved where it was read from.
    let mut reading = roles.clone();
    resume.iter().try_for_each(|path| reading.reads("-config", path))?;
    roles.writes("-config", save_as)?;
    roles.writes("the journal", &saves::journal_path(save_as))?;
    for mut roles in [roles, reading] {
        for (flag, path) in outputs(plan) {
            roles.writes(flag, path)?;
        }
    }
    Ok(())
}

/// Refuses a match whose games another run is adding to the same PGN file.
pub(super) fn claim_games(plan: &Plan) -> Result<Option<Claim>> {
    // A test's worker names each file itself, and ends a match with a kill.
    let is_kept = |path: &&PathBuf| !plan.reporting.test_env && FileKey::of(path).is_some();
    let Some(path) = plan.pgn.as_ref().map(|pgn| &pgn.path).filter(is_kept) else {
        return Ok(None);
    };
    let book = plan.openings.as_ref().map(|book| storage::resolve(&book.path));
    let games = crc32fast::hash(format!("{:?}", (plan.identity(), plan.seed, book)).as_bytes());
    match Claim::new(storage::beside(path, &format!("{games:08x}"))) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => bail!(
            "cannot add to {}: {error} for this same match. To play more games at once, use \
             -concurrency or -shard",
            path.display()
        ),
        // Its folder may take no new file, and any other fault shows when the PGN is opened.
        claim => Ok(claim.ok()),
    }
}

/// The files that are only read.
pub(super) fn inputs(plan: &Plan) -> Result<FileUses> {
    let mut roles = FileUses::default();
    for entrant in &plan.entrants {
        let role = format!("a file of engine {}", entrant.name);
        engine_files(entrant, |_| true).try_for_each(|path| roles.reads(&role, &path))?;
        entrant.launch.variants.iter().try_for_each(|path| roles.reads("-variants", path))?;
    }
    plan.openings.iter().try_for_each(|book| roles.reads("-openings", &book.path))?;
    let mut books = plan.entrants.iter().flat_map(|entrant| &entrant.book);
    books.try_for_each(|path| roles.reads("book=", path))?;
    flags::engines_file().iter().try_for_each(|path| roles.reads("conf=", path))?;
    Ok(roles)
}

/// Each flag that names a file to write, with that file.
pub(super) fn outputs(plan: &Plan) -> impl Iterator<Item = (&'static str, &Path)> {
    let pgn = plan.pgn.iter().map(|pgn| ("-pgnout", &*pgn.path));
    let epd = plan.epd.iter().map(|epd| ("-epdout", &*epd.path));
    let log = plan.log.iter().map(|log| ("-log", &*log.path));
    // Engines may share one.
    let errors =
        BTreeSet::from_iter(plan.entrants.iter().flat_map(|own| own.launch.errors.as_deref()));
    pgn.chain(epd).chain(log).chain(errors.into_iter().map(|path| ("stderr=", path)))
}

/// An engine's program, unless it is left to the `PATH`, and the files in its arguments and in
/// the options whose names are `wanted`.
fn engine_files(
    Entrant { launch, .. }: &Entrant,
    wanted: fn(&str) -> bool,
) -> impl Iterator<Item = PathBuf> {
    let folder = launch.directory.as_deref().unwrap_or(Path::new(""));
    let options = launch.options.iter().filter(move |(name, _)| wanted(name));
    let values = options.map(|(_, value)| value).chain(&launch.arguments);
    values.map(|value| folder.join(value)).chain(launch.program()).filter(|path| path.is_file())
}

/// Changes when an engine is rebuilt, or gets another network.
pub(super) fn programs_checksum(plan: &Plan) -> u32 {
    // An engine's own log changes with every run.
    let is_no_log = |name: &str| !name.to_lowercase().contains("log");
    let mut paths: Vec<_> =
        plan.entrants.iter().flat_map(|own| engine_files(own, is_no_log)).collect();
    paths.dedup();
    let mut hasher = crc32fast::Hasher::new();
    for file in paths.iter().flat_map(File::open) {
        let mut reader = BufReader::with_capacity(1 << 16, file);
        while let Ok(bytes @ [_, ..]) = reader.fill_buf() {
            hasher.update(bytes);
            let count = bytes.len();
            reader.consume(count);
        }
    }
    hasher.finalize()
}
