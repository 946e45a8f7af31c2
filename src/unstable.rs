//! What the binary and the fuzz targets need beyond the library's interface. None of it is promised.

pub use crate::cli::main;

/// Follows the commands in `input` that set the game or the position, and returns each FEN reached.
pub fn follow_uci(input: &[u8]) -> Vec<String> {
    crate::engine::positions_set_by(input)
}

/// Reads training data as the trainer does, and counts the positions that it would use.
#[cfg(feature = "tools")]
pub fn count_samples(data: &[u8]) -> Option<usize> {
    let mut samples = crate::train::Samples::default();
    samples.add(data).ok()?;
    let (training, held_out) = samples.counts();
    Some(training + held_out)
}

/// The HTTP status with which a server on port 80 answers `request`.
#[cfg(feature = "tools")]
pub fn status_of(request: &[u8]) -> u16 {
    crate::server::status_of(request)
}

/// Sends each message into an online game, as White (0), Black (1) or a watcher (2). Describes the
/// game at the start and after each: as the server has it, and as a restart would find it.
#[cfg(feature = "tools")]
pub fn play_online(
    rules: crate::board::Rules,
    messages: &[(usize, &[u8])],
) -> Option<Vec<[String; 2]>> {
    crate::server::online::rehearse(rules, messages)
}
