//! Tests through the public interface and the real binary, in one program to keep linking cheap.

mod cli;
mod common;
#[cfg(feature = "tools")]
mod files;
mod search;
mod vectors;
