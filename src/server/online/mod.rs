//! `serve`: the site where people play each other.
//!
//! Routes and sockets run on tokio, and hand all that changes a game to the [`hub`]'s one thread.
//! Searches, password hashes and long reads run on threads of lower priority.

pub(crate) mod admin;
mod engine;
mod hub;
mod limits;
mod pgn;
mod routes;
mod secrets;
mod store;
mod terms;
mod turns;

use std::fs::{File, TryLockError};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use anyhow::{Context, bail};
use rusqlite::Connection;

use super::Server;
use super::origins::PublicUrl;
use super::priority::in_background;
use super::refusal::Refusal;
pub(crate) use hub::simulate;
use hub::{Hub, HubHandle};
use limits::{Limits, MAX_CONNECTIONS};

pub(crate) struct Settings {
    pub(crate) address: SocketAddr,
    pub(crate) db: PathBuf,
    pub(crate) public_url: Option<PublicUrl>,
    pub(crate) is_behind_proxy: bool,
    pub(crate) limit_scale: u32,
    pub(crate) claim_after: Duration,
}

/// What every route has.
struct Site {
    url: String,
    is_behind_proxy: bool,
    limits: Arc<Limits>,
    hub: HubHandle,
    reader: Mutex<Connection>,
}

impl Site {
    /// For reads that could keep the hub waiting.
    async fn read<T: Send + 'static>(
        self: &Arc<Site>,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let site = Arc::clone(self);
        Ok(in_background(move || query(&site.reader.lock().unwrap_or_else(|it| it.into_inner())))
            .await??)
    }
}

/// Serves until a signal stops it. `on_ready` is given the site's URL and the socket's address.
pub(crate) fn run(
    settings: Settings,
    on_ready: impl FnOnce(&str, SocketAddr) -> io::Result<()>,
) -> anyhow::Result<()> {
    let Settings { address, db, public_url, is_behind_proxy, limit_scale, claim_after } = settings;
    #[cfg(unix)]
    ease_limits()?;
    let limits = Arc::new(Limits::new(limit_scale));
    // Behind a proxy, every connection comes from one address.
    let per_address = (!is_behind_proxy).then(|| limits.own_connections.clone());
    let server = Server::public(address, public_url, MAX_CONNECTIONS, per_address)
        .with_context(|| format!("cannot listen on {address} (see --port and --listen)"))?;
    if !db.exists() {
        store::create(&db)
            .with_context(|| format!("cannot create the database {}", db.display()))?;
    }
    let (_lock, writer) = (lock(&db)?, store::open(&db)?);
    let (engine, jobs) = mpsc::channel();
    let hub = Hub::new(writer, engine, Arc::clone(&limits), claim_after)?;
    let (reader, (hub, mut closed)) = (Mutex::new(store::open(&db)?), HubHandle::spawn(hub)?);
    let mover = hub.clone();
    engine::start(jobs, move |job, mv| {
        mover.tell(move |hub| hub.engine_moves(&job.code, job.turn, mv))
    })?;
    let site = Arc::new(Site { url: server.url(), is_behind_proxy, limits, hub, reader });

    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.max_blocking_threads(16).enable_all().build()?;
    let serve = async {
        let stop = stop_signal()?;
        on_ready(&site.url, server.address()?)?;
        tokio::select! {
            failure = server.serve(routes::all(Arc::clone(&site))) => failure?,
            _ = &mut closed => bail!("the games' thread has failed"),
            () = stop => log::info!("stopping: the games will go on at the next start"),
        }
        site.hub.close();
        closed.await.context("the games' thread has failed")
    };
    std::thread::scope(|scope| {
        let (syncer, (_running, stop)) = (store::open(&db)?, mpsc::channel());
        scope.spawn(|| chores(syncer, &db, &site.limits, stop));
        runtime.block_on(serve)
    })
}

/// Runs until the sender of `stop` is dropped. It has a thread and a connection of its own, so that
/// no read or search can hold it up.
fn chores(db: Connection, path: &Path, limits: &Limits, stop: mpsc::Receiver<()>) {
    while stop.recv_timeout(Duration::from_secs(1)) == Err(mpsc::RecvTimeoutError::Timeout) {
        limits.tidy();
        if let Err(error) = store::sync(&db, path) {
            log::warn!("cannot bring the disk up to date: {error}");
        }
    }
}

/// Two servers on one database would each referee its games.
fn lock(db: &Path) -> anyhow::Result<File> {
    let path = db.canonicalize()?.with_added_extension("lock");
    let failed = || format!("cannot lock {}", path.display());
    let file = File::options().append(true).create(true).open(&path).with_context(failed)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another server is using {}", db.display()),
        locked => locked.map(|()| file).with_context(failed),
    }
}

fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_break()?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    })
}

#[cfg(unix)]
fn ease_limits() -> io::Result<()> {
    use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
    // Each socket is a file, and a process starts out with room for about a thousand.
    let maximum = getrlimit(Nofile).maximum;
    if let Err(error) = setrlimit(Nofile, Rlimit { current: maximum, maximum }) {
        log::warn!("the limit on open files stays as it is: {error}");
    }
    // A limit on the size of files is then a full disk, and not the end of the process.
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).map(drop)
}
