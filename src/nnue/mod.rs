//! Efficiently updated neural networks (NNUE): the chess network, and those of single variants.

mod accumulator;
mod architecture;
mod built_in;
pub(crate) mod dense;
mod error;
mod evaluator;
pub(crate) mod features;
mod head;
pub(crate) mod kernels;
pub(crate) mod network;
pub(crate) mod scale;
pub(crate) mod simd;
#[cfg(test)]
mod tests;
mod variant;
mod weights;

#[cfg(any(test, feature = "tools"))]
pub(crate) use architecture::Architecture;
pub use error::NetworkError;
pub(crate) use evaluator::Evaluator;
pub(crate) use network::Network;
pub(crate) use variant::{VariantEvaluator, VariantWeights};
pub(crate) use weights::Weights;

/// That of the file's format.
const VERSION: u32 = 4;
const MAX_WIDTH: usize = 2048;

/// The evaluation and the search count in units this much finer than centipawns.
pub(crate) const UNITS_PER_CENTIPAWN: i32 = 2;

/// No evaluation is further from 0, whatever the network.
pub(crate) const MAX_EVALUATION: i32 = 20_000;
