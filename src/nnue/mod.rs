//! The evaluation of the games that are like chess: an efficiently updated neural network (NNUE).

mod accumulator;
mod architecture;
mod built_in;
pub(crate) mod dense;
mod error;
mod evaluator;
pub(crate) mod features;
pub(crate) mod kernels;
pub(crate) mod network;
pub(crate) mod scale;
pub(crate) mod simd;
#[cfg(test)]
mod tests;
mod weights;

#[cfg(any(test, feature = "tools"))]
pub(crate) use architecture::Architecture;
pub use error::NetworkError;
pub(crate) use evaluator::Evaluator;
pub(crate) use network::Network;
pub(crate) use weights::Weights;

/// That of the file's format.
const VERSION: u32 = 3;
const MAX_WIDTH: usize = 2048;

/// The evaluation and the search count in units this much finer than centipawns.
pub(crate) const UNITS_PER_CENTIPAWN: i32 = 2;

/// No evaluation is further from 0, whatever the network.
pub(crate) const MAX_EVALUATION: i32 = 20_000;
