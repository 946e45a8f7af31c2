//! Tests through the public interface and the real binary, in one program to keep linking cheap.

mod awkward_input;
mod cli;
mod common;
#[cfg(feature = "tools")]
mod files;
mod gui;
#[cfg(feature = "tools")]
mod matches;
mod plain;
mod properties;
mod protocol;
mod rules;
mod search;
mod vectors;
