//! A finished game as PGN.

use super::store::games::StoredGame;
use crate::notation::pgn::{self, Outcome, Record};

/// `url` is the site's.
pub(super) fn write(stored: &StoredGame, url: &str) -> rusqlite::Result<Option<String>> {
    let Some(ending) = &stored.ending else { return Ok(None) };
    let mut record = Record::new(stored.game()?);
    record.outcome = Outcome::read(&ending.result).unwrap_or_default();
    record.comments.insert(record.game.moves().len(), ending.reason.clone());
    let tags = &mut record.tags;
    tags.set("Event", if stored.terms.is_rated { "Rated game" } else { "Casual game" });
    tags.set("Site", format!("{url}g/{}", stored.code));
    tags.set("Date", &stored.day);
    for (index, side) in ["White", "Black"].into_iter().enumerate() {
        match &stored.players[index] {
            Some(player) => tags.set(side, player.name.as_deref().unwrap_or("Anonymous")),
            None => {
                tags.set(side, format!("Steeplechase level {}", stored.terms.level.unwrap_or(0)))
            }
        }
        if let Some(change) = ending.change(index) {
            tags.set(&format!("{side}Elo"), change.before.points);
            tags.set(&format!("{side}RatingDiff"), format!("{:+}", change.gain));
        }
    }
    // PGN has no form for a time for each move, and marks such games as having no clock.
    let is_live = stored.terms.is_live();
    tags.set(
        "TimeControl",
        if is_live { stored.terms.time_control().to_string() } else { "-".into() },
    );
    tags.set("Termination", &ending.termination);
    Ok(Some(pgn::write(&record)))
}
