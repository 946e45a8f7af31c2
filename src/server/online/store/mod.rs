//! The database. All of its SQL is in this folder.

pub(super) mod events;
pub(super) mod games;
pub(super) mod players;
pub(super) mod ratings;

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, bail, ensure};
use axum::http::StatusCode;
use rusqlite::{Connection, ErrorCode, OpenFlags, Result};
use rusqlite_migration::{M, Migrations};

use crate::server::refusal::Refusal;

/// Each step makes the next version of the schema. One that was released never changes.
const STEPS: &[M] = &[
    M::up(concat!("PRAGMA application_id = 1398031685;", include_str!("1.sql"))),
    M::up(include_str!("2.sql")),
];
/// What the first step writes in the file's header.
const APPLICATION: i32 = i32::from_be_bytes(*b"STEE");

/// A commit reaches the system at once, and so outlives the process. The disk gets it with the next
/// [`sync`], which is left to another thread so that no move waits for it.
const SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 10000; PRAGMA journal_size_limit = 67108864;
    PRAGMA cache_size = -16384; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST;
    PRAGMA fullfsync = ON;";

pub(super) type Id = i64;

/// Makes an empty file that only its owner can read. SQLite gives its other files the same rights.
pub(super) fn create(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path).map(drop)
}

/// Opens a file that exists, and brings it to the latest version.
pub(super) fn open(path: &Path) -> anyhow::Result<Connection> {
    open_and(path, prepare)
}

/// For a backup, which is most needed before a migration.
pub(super) fn open_as_it_is(path: &Path) -> anyhow::Result<Connection> {
    open_and(path, |db| check(&db).map(|()| db))
}

fn open_and(
    path: &Path,
    then: fn(Connection) -> anyhow::Result<Connection>,
) -> anyhow::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let open = || then(Connection::open_with_flags(path.canonicalize()?, flags)?);
    open().with_context(|| format!("cannot open the database {}", path.display()))
}

fn check(db: &Connection) -> anyhow::Result<()> {
    let number = |query| db.query_row(query, [], |row| row.get::<_, i32>(0));
    let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
    ensure!(is_empty || number("PRAGMA application_id")? == APPLICATION, "it is another program's");
    let (version, latest) = (number("PRAGMA user_version")?, STEPS.len() as i32);
    if version > latest {
        bail!("its version is {version}, and this release knows up to {latest}: use a newer one");
    }
    Ok(())
}

pub(super) fn prepare(mut db: Connection) -> anyhow::Result<Connection> {
    check(&db)?;
    db.execute_batch(SETTINGS)?;
    db.set_prepared_statement_cache_capacity(64);
    Migrations::from_slice(STEPS).to_latest(&mut db)?;
    Ok(db)
}

/// Brings the disk up to date with the database at `path`. A checkpoint alone does not sync the log
/// while a long read holds it back.
pub(super) fn sync(db: &Connection, path: &Path) -> anyhow::Result<()> {
    let mut log = path.canonicalize()?.into_os_string();
    log.push("-wal");
    File::options().write(true).open(log)?.sync_all()?;
    Ok(db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")?)
}

/// Writes one moment's copy into an empty file, while a server may go on.
pub(super) fn copy(db: &Connection, path: &str) -> Result<()> {
    run(db, "VACUUM INTO ?", [path])
}

/// A number that changes when another process has written.
pub(super) fn data_version(db: &Connection) -> Result<i64> {
    db.query_row("PRAGMA data_version", [], |row| row.get(0))
}

/// The uptime at the last heartbeat, or zero if no server can have run for that long.
pub(super) fn uptime(db: &Connection) -> Result<Duration> {
    let query = "SELECT ifnull(max(time), 0) FROM uptime WHERE time < ?";
    db.query_row(query, [1000 * 365 * DAY * 1000], |row| row.get(0).map(duration))
}

pub(super) fn heartbeat(db: &Connection, uptime: Duration) -> Result<()> {
    run(db, "UPDATE uptime SET time = ?, beats = beats + 1", [millis(uptime)])
}

fn run(db: &Connection, sql: &str, values: impl rusqlite::Params) -> Result<()> {
    db.prepare_cached(sql)?.execute(values).map(drop)
}

fn rows<T>(
    db: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> Result<T>,
) -> Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

/// The error of a stored text that cannot be read. This variant shows the cause and nothing else.
pub(super) fn damaged(cause: impl ToString) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(cause.to_string().into())
}

pub(super) fn millis(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

pub(super) fn duration(millis: i64) -> Duration {
    Duration::from_millis(millis.max(0) as u64)
}

pub(super) const DAY: i64 = 86_400;

/// The present date, in seconds since 1970.
pub(super) fn today() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
}

/// The status is 507 if the whole database fails, and 500 if only some of its rows are damaged.
impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Refusal {
        let cause = match error.sqlite_error_code() {
            None | Some(ErrorCode::ConstraintViolation) => {
                return Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error);
            }
            Some(ErrorCode::DatabaseBusy) => "another process has locked it".into(),
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
                format!("{error}. Its disk may be full")
            }
            Some(_) => error.to_string(),
        };
        let cause = format!("the server cannot use its database: {cause}");
        Refusal::new(StatusCode::INSUFFICIENT_STORAGE, cause)
    }
}
