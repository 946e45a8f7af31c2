//! Taking up the stored games, and finding the uptime at which the server stopped.
//!
//! The stored uptime and each game's clock both tell of that moment. Any one of them may be damaged,
//! so the moment is the one on which most of them agree.

use std::time::Duration;

use rusqlite::Connection;

use super::table::{SLACK, Table};
use crate::server::online::store::{self, games};

/// Gives the uptime, and the unfinished games that can go on. The log names the others.
pub(super) fn restore(
    db: &Connection,
    claim_after: Duration,
) -> rusqlite::Result<(Duration, Vec<Table>)> {
    let stored_uptime = store::uptime(db)?;
    let mut tables = Vec::new();
    for code in games::unfinished(db)? {
        let load = |stored| Table::load(db, stored, claim_after, stored_uptime);
        match games::find(db, &code).and_then(|stored| stored.map(load).transpose()) {
            Ok(table) => tables.extend(table),
            Err(error) => log::error!("game {code} is left as it is: {error}"),
        }
    }
    let turns = tables.iter().filter_map(Table::turn_span);
    let uptime = most_agreed(turns.chain([(stored_uptime, stored_uptime + SLACK)]));
    if uptime.abs_diff(stored_uptime) > SLACK {
        log::error!("the stored uptime is damaged: the clocks go on from the games' last moves");
    }
    tables.retain(|table| table.check_time(uptime).is_ok());
    for table in &mut tables {
        table.last_seen = [uptime; 2];
    }
    Ok((uptime, tables))
}

/// The moment that lies in the most spans. Of several it is the earliest, which costs nobody time.
fn most_agreed(spans: impl Iterator<Item = (Duration, Duration)>) -> Duration {
    let (mut starts, mut ends): (Vec<_>, Vec<_>) = spans.unzip();
    starts.sort_unstable();
    ends.sort_unstable();
    let votes = |moment: &&Duration| {
        starts.partition_point(|start| start <= moment) - ends.partition_point(|end| end < moment)
    };
    starts.iter().rev().max_by_key(votes).copied().unwrap_or_default()
}
