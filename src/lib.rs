//! Steeplechase plays JockeyChess, Dynamic Chess, File Sharing Chess and Jack-be-Nimble Chess,
//! alone or combined, beside chess and Chess960.
//!
//! [`board`] has the rules, [`notation`] the text formats, and [`search`] finds moves.

// The core has helpers that only the tools call. Code that is really dead shows in the full build.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

mod cli;
mod cpu;
mod engine;
mod nnue;
mod referee;
mod tablebase;

pub mod board;
pub mod notation;
pub mod search;
#[doc(hidden)]
pub mod unstable;

#[cfg(feature = "api")]
mod api;
#[cfg(feature = "tools")]
mod jobs;
#[cfg(feature = "tools")]
mod players;
#[cfg(feature = "tools")]
mod server;
#[cfg(feature = "tools")]
mod study;
#[cfg(feature = "tools")]
mod tournament;
#[cfg(feature = "tools")]
mod train;
