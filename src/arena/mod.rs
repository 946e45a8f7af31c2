//! Matches between engines, and what their results mean.

pub(crate) mod stats;
pub(crate) mod suite;
