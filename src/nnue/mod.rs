//! The evaluation: an efficiently updated neural network (NNUE).

mod accumulator;
mod architecture;
mod built_in;
pub(crate) mod defined;
pub(crate) mod dense;
mod evaluator;
pub(crate) mod inputs;
pub(crate) mod kernels;
mod mating;
pub(crate) mod network;
pub(crate) mod simd;
#[cfg(test)]
mod tests;
pub(crate) mod threats;
mod weights;

pub(crate) use architecture::Architecture;
pub(crate) use evaluator::Evaluator;
pub(crate) use network::Network;
pub use network::NetworkError;
pub(crate) use weights::Weights;

/// The evaluation and the search count in units this much finer than centipawns.
pub(crate) const UNITS_PER_CENTIPAWN: i32 = 2;

/// No evaluation is further from 0, whatever the network.
const MAX_EVALUATION: i32 = 20_000;
