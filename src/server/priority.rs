//! Work that must not delay a move, or the browser on the same machine.

use super::refusal::Refusal;

/// Lets all else go before this thread, where cores are few. Only Linux sets a priority for one
/// thread.
pub(super) fn lower_priority() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::setpriority_process(None, 10) {
        log::debug!("the thread keeps its priority: {error}");
    }
}

/// Does `work` on a thread of low priority.
pub(super) async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let work = || {
        lower_priority();
        work()
    };
    Ok(tokio::task::spawn_blocking(work).await?)
}
