//! Tests through the public interface and the real binary, in one program to keep linking cheap.

mod analysing;
#[cfg(feature = "tools")]
mod authors;
mod awkward_input;
mod cecp;
mod cli;
mod common;
mod endgames;
#[cfg(feature = "tools")]
mod families;
#[cfg(feature = "tools")]
mod files;
#[cfg(feature = "server")]
mod fuzzed;
mod gui;
mod guis;
mod layers;
mod levels;
mod lines;
#[cfg(feature = "server")]
mod manual;
#[cfg(feature = "tools")]
mod matches;
#[cfg(feature = "server")]
mod online;
mod plain;
#[cfg(feature = "tools")]
mod power_cut;
mod properties;
mod protocol;
#[cfg(feature = "tools")]
mod puzzles;
#[cfg(feature = "server")]
mod questions;
#[cfg(feature = "server")]
mod released;
#[cfg(feature = "tools")]
mod results;
#[cfg(feature = "tools")]
mod review;
mod rules;
mod search;
mod soak;
#[cfg(feature = "tools")]
mod study;
#[cfg(feature = "tools")]
mod training;
mod variants;
mod vectors;
#[cfg(feature = "server")]
mod web;
