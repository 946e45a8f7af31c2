//! The small layers that end a dense head, forwards and backwards.

use super::model::add_span;
use crate::nnue::dense::{SECOND, Tail};
use crate::nnue::kernels::DENSE;

/// What each layer made of one position.
#[derive(Clone, Copy, Default)]
pub(super) struct Activations {
    /// The first layer's sums.
    first: [f32; DENSE],
    /// Those clipped, and then their squares clipped.
    inputs: [f32; SECOND],
    /// The second layer's sums, clipped.
    second: [f32; SECOND],
    pub(super) logit: f32,
}

impl Tail {
    /// Takes the first layer's sums, without their biases.
    #[inline(always)]
    pub(super) fn forward(&self, mut first: [f32; DENSE]) -> Activations {
        let mut inputs = [0.0; SECOND];
        for at in 0..DENSE {
            first[at] += self.first_biases[at];
            inputs[at] = first[at].clamp(0.0, 1.0);
            inputs[DENSE + at] = (first[at] * first[at]).clamp(0.0, 1.0);
        }
        let mut second = self.second_biases;
        for (weights, &input) in self.second.iter().zip(&inputs) {
            add_span(&mut second, input, weights);
        }
        let mut second = std::hint::black_box(second);
        second.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, 1.0));
        let logit = self.output_bias + dot(&first, &self.direct) + dot(&second, &self.output);
        Activations { first, inputs, second, logit }
    }

    /// Returns the loss's slope against the first dense layer's sums.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        seen: &Activations,
        slope: f32,
        gradient: &mut Tail,
    ) -> [f32; DENSE] {
        gradient.output_bias += slope;
        let (mut second, mut inputs, mut first) = ([0.0; SECOND], [0.0; SECOND], [0.0; DENSE]);
        for (at, blame) in second.iter_mut().enumerate() {
            gradient.output[at] += slope * seen.second[at];
            *blame = through_clip(seen.second[at], slope * self.output[at]);
            gradient.second_biases[at] += *blame;
        }
        // Most inputs are clipped. Skipping them also keeps the compiler from vectorising across rows.
        let second = std::hint::black_box(second);
        for input in positive(&seen.inputs) {
            add_span(&mut gradient.second[input], seen.inputs[input], &second);
            inputs[input] = through_clip(seen.inputs[input], dot(&self.second[input], &second));
        }
        for (at, blame) in first.iter_mut().enumerate() {
            gradient.direct[at] += slope * seen.first[at];
            *blame =
                slope * self.direct[at] + inputs[at] + 2.0 * seen.first[at] * inputs[DENSE + at];
            gradient.first_biases[at] += *blame;
        }
        first
    }
}

/// The indices of the numbers above 0, with no branch for each.
#[inline(always)]
fn positive(numbers: &[f32; SECOND]) -> impl Iterator<Item = usize> {
    let passes = numbers.iter().enumerate().map(|(at, &number)| u32::from(number > 0.0) << at);
    let mut rest = passes.fold(0, |all, bit| all | bit);
    std::iter::from_fn(move || {
        let at = (rest != 0).then(|| rest.trailing_zeros() as usize % SECOND);
        rest &= rest.wrapping_sub(1);
        at
    })
}

/// A slope, unless the clipped `value` does not respond.
#[inline(always)]
pub(super) fn through_clip(value: f32, slope: f32) -> f32 {
    if (value > 0.0) & (value < 1.0) { slope } else { 0.0 }
}

/// Floating-point sums may not be reordered, so the lanes are spelt out. `N` is a multiple of 8.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for first in (0..N).step_by(8) {
        for lane in 0..8 {
            lanes[lane] += a[first + lane] * b[first + lane];
        }
    }
    total(lanes)
}

#[inline(always)]
pub(super) fn total([a, b, c, d, e, f, g, h]: [f32; 8]) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
