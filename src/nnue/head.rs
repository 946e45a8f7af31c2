//! The layers that follow the accumulators.

use bytemuck::Zeroable;

use super::dense::{LOGIT_ONE, WholeTail};
use super::kernels::{Bytes, Tile, affine, pairwise, screlu_dot, total};
use super::network::Head;
use super::scale::{BIAS_ONE, CENTIPAWNS_PER_LOGIT, HIDDEN_ONE, OUTPUT_ONE};
use super::simd::Simd;
use super::{Network, UNITS_PER_CENTIPAWN};

const UNITS_PER_LOGIT: i32 = CENTIPAWNS_PER_LOGIT * UNITS_PER_CENTIPAWN;

/// The neurons of one position.
pub(super) trait FirstLayer {
    /// Visits each tile with its number. Those of the side to move come first in the numbering.
    fn each_tile<S: Simd>(self, simd: S, visit: impl FnMut(usize, &Tile));
}

/// What one thread needs to run a network's head.
pub(super) struct HeadRunner {
    /// A dense head's, by bucket.
    tails: Vec<WholeTail>,
    /// The inputs of a dense head.
    products: Vec<Bytes>,
}

impl HeadRunner {
    pub(super) fn new(network: &Network) -> HeadRunner {
        let tails = match &network.head {
            Head::Dense { tails, .. } => tails.iter().map(WholeTail::new).collect(),
            Head::Linear { .. } => Vec::new(),
        };
        HeadRunner { tails, products: vec![Bytes::zeroed(); 2 * network.architecture.tiles] }
    }

    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        bucket: usize,
        layer: impl FirstLayer,
    ) -> i32 {
        match &network.head {
            Head::Linear { weights, biases } => {
                let weights = &weights[2 * bucket * network.architecture.tiles..];
                let mut sums = S::Vector::zeroed();
                layer.each_tile(
                    simd,
                    #[inline(always)]
                    |at, tile| sums = screlu_dot(simd, sums, tile, &weights[at], HIDDEN_ONE),
                );
                linear_units(total::<S>(sums), biases[bucket])
            }
            Head::Dense { weights, .. } => {
                layer.each_tile(
                    simd,
                    #[inline(always)]
                    |at, tile| self.products[at] = pairwise(simd, tile, HIDDEN_ONE),
                );
                let weights = &weights[bucket * network.architecture.width() / 4..];
                dense_units(self.tails[bucket].logit(simd, affine(simd, &self.products, weights)))
            }
        }
    }
}

#[inline(always)]
pub(super) fn linear_units(total: i32, bias: i16) -> i32 {
    const TOTAL_ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64 * OUTPUT_ONE as i64;
    let units = i64::from(UNITS_PER_LOGIT);
    (i64::from(total) * units / TOTAL_ONE + i64::from(bias) * units / i64::from(BIAS_ONE)) as i32
}

#[inline(always)]
pub(super) fn dense_units(logit: i32) -> i32 {
    (i64::from(logit) * i64::from(UNITS_PER_LOGIT) / i64::from(LOGIT_ONE)) as i32
}
