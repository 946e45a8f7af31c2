//! Other trainers' data, all of it chess.

pub(super) mod binpack;
pub(super) mod bullet;
#[cfg(test)]
mod tests;
pub(super) mod text;
