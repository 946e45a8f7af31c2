//! Steeplechase plays JockeyChess, Dynamic Chess, File Sharing Chess and Jack-be-Nimble Chess,
//! alone or combined, beside chess and Chess960. It also plays crazyhouse, shogi and other variants
//! that a file defines, on boards of up to 12×10.
//!
//! [`board`] has the rules, [`notation`] the text formats, and [`search`] finds moves.

// A browser has no files, threads or command line, so it leaves much of the core unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod cpu;
mod eval;
mod nnue;
mod rulebook;
mod tablebase;

pub mod board;
pub mod notation;
pub mod search;

// Only the servers use all of `api`, `referee` and `tournament`, so only their build looks for dead
// code there.
#[cfg(feature = "api")]
mod analysis;
#[cfg(feature = "api")]
#[cfg_attr(not(feature = "server"), allow(dead_code))]
mod api;
#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod bindings;
#[cfg(feature = "api")]
#[cfg_attr(not(feature = "server"), allow(dead_code))]
mod referee;

// The rest needs an operating system.
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod engine;
#[cfg(not(target_family = "wasm"))]
mod program;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod unstable;

#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod jobs;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod players;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod review;
#[cfg(all(feature = "server", not(target_family = "wasm")))]
mod server;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod stats;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod study;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
#[cfg_attr(not(feature = "server"), allow(dead_code))]
mod tournament;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod train;
