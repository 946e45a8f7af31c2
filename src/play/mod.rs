//! Games between two players, and where they start.

pub(crate) mod book;
