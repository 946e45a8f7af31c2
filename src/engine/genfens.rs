//! `genfens`: openings for OpenBench's training games.

use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use uci::GenFens;

use super::job::Work;
use super::output::{complain, note};
use crate::board::Rules;
use crate::notation::{book, fen};
use crate::search::Control;
use crate::search::openings::{DEFAULT_PLIES, Opener};

/// How many of a book's lines are kept to start from.
const MAX_STARTS: usize = 100_000;

pub(super) fn plan(rules: Rules, request: GenFens) -> Work {
    Box::new(move |control| {
        match opener(rules, &request) {
            Ok(opener) => print(opener, &request, control)?,
            Err(error) => complain(error.context("genfens"))?,
        }
        Ok(None)
    })
}

fn opener(rules: Rules, request: &GenFens) -> Result<Opener> {
    let Some(path) = &request.book else { return Ok(Opener::new(rules, DEFAULT_PLIES)) };
    let mut failure = None;
    let mut reader = book::Reader::open(Path::new(path), None, rules, None)?;
    // A finished position gives no opening, but counts in the draw, so that a seed keeps its openings.
    let starts = (&mut reader)
        .map_while(|opening| opening.map_err(|error| failure = Some(error)).ok())
        .filter(|opening| !opening.is_over || opening.game.moves().is_empty())
        .map(|opening| *opening.game.position())
        .choose_multiple(&mut ChaCha8Rng::seed_from_u64(request.seed), MAX_STARTS);
    failure.map_or(Ok(()), Err)?;
    ensure!(!starts.is_empty(), reader.no_opening());
    for warning in reader.warnings.lines() {
        note(format_args!("warning: {warning}"))?;
    }
    Ok(Opener::from_starts(starts, DEFAULT_PLIES))
}

fn print(opener: Opener, request: &GenFens, control: &Control) -> io::Result<()> {
    let mut openings = opener.openings(request.seed);
    for made in (0..request.count).take_while(|_| !control.is_stopped()) {
        let Some(game) = openings.next() else {
            return complain(format_args!("genfens: the book gives only {made} level openings"));
        };
        note(format_args!("genfens {}", fen::write(game.position())))?;
    }
    Ok(())
}
