//! The small layers that end a dense head, in floating point. Play and training share them.
//!
//! Each sum is made in one order and with no fused step, so every CPU gives the same bits.

use bytemuck::{Pod, Zeroable};

use super::kernels::DENSE;

/// The inputs and the outputs of the second dense layer.
pub(crate) const SECOND: usize = 2 * DENSE;

/// All of one bucket's head but the first layer's weights.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tail {
    pub(crate) first_biases: [f32; DENSE],
    /// From the first layer's sums straight to the output, so that material stays linear.
    pub(crate) direct: [f32; DENSE],
    /// By input.
    pub(crate) second: [[f32; SECOND]; SECOND],
    pub(crate) second_biases: [f32; SECOND],
    pub(crate) output: [f32; SECOND],
    pub(crate) output_bias: f32,
}

/// What each layer made of one position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Activations {
    /// The first layer's sums.
    pub(crate) first: [f32; DENSE],
    /// Those clipped, and then their squares clipped.
    pub(crate) inputs: [f32; SECOND],
    /// The second layer's sums, clipped.
    pub(crate) second: [f32; SECOND],
    pub(crate) logit: f32,
}

impl Tail {
    /// Takes the first layer's sums, without their biases.
    #[inline(always)]
    pub(crate) fn forward(&self, mut first: [f32; DENSE]) -> Activations {
        let mut inputs = [0.0; SECOND];
        for at in 0..DENSE {
            first[at] += self.first_biases[at];
            inputs[at] = first[at].clamp(0.0, 1.0);
            inputs[DENSE + at] = (first[at] * first[at]).clamp(0.0, 1.0);
        }
        let mut second = self.second_biases;
        for (weights, input) in self.second.iter().zip(inputs) {
            for at in 0..SECOND {
                second[at] += input * weights[at];
            }
        }
        second.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, 1.0));
        let logit = self.output_bias + dot(&first, &self.direct) + dot(&second, &self.output);
        Activations { first, inputs, second, logit }
    }
}

/// Floating-point sums may not be reordered, so the lanes are spelt out. `N` is a multiple of 8.
#[inline(always)]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for first in (0..N).step_by(8) {
        for lane in 0..8 {
            lanes[lane] += a[first + lane] * b[first + lane];
        }
    }
    total(lanes)
}

#[inline(always)]
pub(crate) fn total([a, b, c, d, e, f, g, h]: [f32; 8]) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
