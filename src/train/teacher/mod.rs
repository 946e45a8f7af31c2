//! The fast teacher: a Stockfish network file that the user supplies scores quick games of our own.
//!
//! Its weights only give labels. None of them enters a network of ours.

mod evaluator;
mod file;
mod player;
#[cfg(test)]
mod tests;

pub(super) use evaluator::UNITS_PER_PAWN;
pub(crate) use file::TeacherNetwork;
pub(crate) use player::Teacher;
