//! Adds a review to each game of a file, and keeps all that the game had.

use anyhow::Result;

use super::external::ExternalAnalyst;
use super::input::{Input, Item};
use super::job::{Job, Work};
use super::notes;
use crate::analysis::analyst::Analyst;
use crate::analysis::judge::Review;
use crate::board::Rules;
use crate::notation::pgn::{self, Entry, Tree};
use crate::players::Launch;

/// A game that has been checked. An entry takes a small part of the memory that its tree does.
struct Checked {
    entry: Entry,
    rules: Rules,
    searches: usize,
    checksum: u32,
}

/// With `engine`, that program searches, in whichever game it is needed for.
pub(crate) fn annotate(input: &Input, job: &Job, engine: Option<&Launch>) -> Result<()> {
    let games = input.read("copied as it is", |entry, rules| {
        let tree = entry.tree_as(rules)?;
        let searches = Review::searches(&tree.game(), 0);
        Ok(Checked { entry, rules, searches, checksum: checksum(tree, rules) })
    })?;
    let (mut checksums, mut steps) = (crc32fast::Hasher::new(), 0);
    for item in &games {
        match item {
            Item::Game(game) => {
                checksums.update(&game.checksum.to_le_bytes());
                steps += game.searches;
            }
            Item::Unknown(text) => checksums.update(text.as_bytes()),
            Item::Postscript(_) => {}
        }
    }
    let by = engine.map(|launch| format!(" by {:?}", launch.command)).unwrap_or_default();
    let settings = format!("a review of games {:08x}{by}", checksums.finalize());
    let analyst = || {
        Ok((
            Analyst::new(job.network.clone(), job.halt.control()),
            engine.map(ExternalAnalyst::new),
        ))
    };
    job.run(
        Work { games: games.len(), steps, settings },
        analyst,
        |(analyst, external), index, bar| {
            let mut tree = match &games[index] {
                Item::Game(game) => game.entry.tree_as(game.rules)?,
                Item::Unknown(text) | Item::Postscript(text) => return Ok(Some(text.clone())),
            };
            let review = match external {
                Some(external) => external.review(analyst, &tree.game(), job, || bar.inc(1))?,
                None => Review::of(analyst, &tree.game(), 0, job.nodes, || bar.inc(1)),
            };
            Ok(review.map(|review| {
                notes::replace(&review, &mut tree);
                pgn::write_tree(&tree)
            }))
        },
    )
}

/// Journals hold it, so it does not depend on how the game's name is spelt.
fn checksum(mut tree: Tree, rules: Rules) -> u32 {
    tree.tags
        .set("Variant", if rules.play_is_orthodox() { String::new() } else { rules.to_string() });
    crc32fast::hash(pgn::write_tree(&tree).as_bytes())
}
