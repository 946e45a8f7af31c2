//! What the binary and the fuzz targets need beyond the library's interface. None of it is promised.

pub use crate::cli::main;

/// Follows the commands in `input` that set the game or the position, and returns each FEN reached.
pub fn follow_uci(input: &[u8]) -> Vec<String> {
    crate::engine::positions_set_by(input)
}

/// The words of `-engine` that each entry of an `engines.json` stands for.
#[cfg(feature = "tools")]
pub fn configured_engines(json: &[u8]) -> Option<Vec<Vec<String>>> {
    Some(crate::tournament::read_engines(json).ok()?.iter().map(|own| own.words()).collect())
}

/// The moves that a Polyglot book has for `position`.
#[cfg(feature = "tools")]
pub fn book_moves(
    book: &[u8],
    position: &crate::board::Position,
) -> Option<Vec<crate::board::Move>> {
    let book = crate::players::polyglot::Polyglot::from_bytes(book.to_vec()).ok()?;
    Some(book.moves(position).into_iter().map(|(mv, _)| mv).collect())
}

/// Reads training data as the trainer does, and counts the positions that it would use.
#[cfg(feature = "tools")]
pub fn count_samples(file: &std::path::Path) -> Option<usize> {
    let reading = crate::train::Reading {
        variant: None,
        hindsight: 0.5,
        threads: 1,
        scratch: file.parent()?,
    };
    let (training, held_out) = crate::train::Dataset::open(&[file.into()], reading).ok()?.counts();
    Some(training as usize + held_out)
}

/// Whether `file` is a network that the fast teacher can use.
#[cfg(feature = "tools")]
pub fn is_teacher(file: &[u8]) -> bool {
    crate::train::TeacherNetwork::from_bytes(file).is_ok()
}

/// The HTTP status with which a server on port 80 answers `request`.
#[cfg(feature = "server")]
pub fn status_of(request: &[u8]) -> u16 {
    crate::server::status_of(request)
}

/// Sends each message into an online game, as White (0), Black (1) or a watcher (2). Describes the
/// game at the start and after each: as the server has it, and as a restart would find it.
#[cfg(feature = "server")]
pub fn play_online(
    rules: crate::board::Rules,
    messages: &[(usize, &[u8])],
) -> Option<Vec<[String; 2]>> {
    crate::server::online::simulate(rules, messages)
}

/// The options to tune in a file, as `tune` would write them again.
#[cfg(feature = "tools")]
pub fn reread_parameters(file: &[u8]) -> Option<String> {
    let lines = crate::notation::text::Lines::new(file).ok()?;
    let parameters = crate::tournament::tune::parameters::read(lines).ok()?;
    Some(parameters.iter().map(|parameter| format!("{parameter}\n")).collect())
}
