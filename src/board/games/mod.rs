//! One room for each game: everything that it changes, behind the hooks that the board calls.

pub(super) mod chess960;
pub(super) mod dynamic;
pub(super) mod filesharing;
pub(super) mod jockey;
pub(super) mod nimble;
pub(super) mod queenswap;
