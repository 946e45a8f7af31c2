//! The checks live among the tests, which run them on every sample.

#[path = "../../tests/it/fuzzed/checks.rs"]
pub mod checks;
#[path = "../../tests/it/lines.rs"]
mod lines;
