//! Steeplechase plays JockeyChess, Dynamic Chess, File Sharing Chess and Jack-be-Nimble Chess,
//! alone or combined, beside chess and Chess960.
//!
//! [`board`] has the rules, [`notation`] the text formats, and [`search`] finds moves.

// The core has helpers that only the tools call. Code that is really dead shows in the full build.
#![cfg_attr(any(not(feature = "tools"), target_family = "wasm"), allow(dead_code, unused_imports))]

mod cpu;
mod nnue;
mod referee;
mod tablebase;

pub mod board;
pub mod notation;
pub mod search;

#[cfg(feature = "api")]
mod analysis;
#[cfg(feature = "api")]
mod api;
#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod bindings;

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
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod server;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod stats;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod study;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod tournament;
#[cfg(all(feature = "tools", not(target_family = "wasm")))]
mod train;
