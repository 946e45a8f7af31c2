//! The small layers that end a dense head.

use bytemuck::{Pod, Zeroable, cast};

use super::kernels::DENSE;
use super::scale::{DENSE_ONE, PRODUCT_ONE};
use super::simd::Simd;

/// The inputs and the outputs of the second dense layer.
pub(crate) const SECOND: usize = 2 * DENSE;

/// All of one bucket's head but the first layer's weights, as it is trained and stored.
///
/// The second layer's inputs are the first's sums clipped to between 0 and 1, and then their squares
/// clipped. Its own sums are clipped likewise.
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

/// What 1.0 becomes in the first layer's sums, and in the later ones.
const FIRST_ONE: i32 = PRODUCT_ONE as i32 * DENSE_ONE as i32;
pub(super) const LOGIT_ONE: i32 = 1 << 24;
/// The low bits that are dropped from the first layer's sums, their squares and the second's sums.
const FIRST_SHIFT: u32 = 3;
const SQUARE_SHIFT: u32 = 11;
const SECOND_SHIFT: u32 = 12;
/// What 1.0 is in the first layer's sums after that.
const ONE: i32 = FIRST_ONE >> FIRST_SHIFT;

/// A [`Tail`] in whole numbers, for play.
#[repr(C, align(64))]
pub(super) struct WholeTail {
    /// By the first layer's sum and then by output: the weights of that sum and of its square.
    second: [[[i16; 2]; SECOND]; DENSE],
    second_biases: [i32; SECOND],
    output: [i32; SECOND],
    first_biases: [i32; DENSE],
    direct: [i32; DENSE],
    output_bias: i32,
}

impl WholeTail {
    pub(super) fn new(tail: &Tail) -> WholeTail {
        let whole = |number: f32, one: i32| (f64::from(number) * f64::from(one)).round() as i32;
        let weight = |weight: f32, input_one: i32| whole(weight / input_one as f32, LOGIT_ONE);
        let pair = |sum: usize, output: usize| {
            let ones = [(sum, ONE), (DENSE + sum, (ONE * ONE) >> SQUARE_SHIFT)];
            ones.map(|(input, one)| weight(tail.second[input][output], one) as i16)
        };
        WholeTail {
            second: std::array::from_fn(|sum| std::array::from_fn(|output| pair(sum, output))),
            second_biases: tail.second_biases.map(|bias| whole(bias, LOGIT_ONE)),
            output: tail.output.map(|number| weight(number, LOGIT_ONE >> SECOND_SHIFT)),
            first_biases: tail.first_biases.map(|bias| whole(bias, FIRST_ONE)),
            direct: tail.direct.map(|number| weight(number, ONE)),
            output_bias: whole(tail.output_bias, LOGIT_ONE),
        }
    }

    /// Takes the first layer's sums, without their biases. All sums wrap.
    #[inline(always)]
    pub(super) fn logit<S: Simd>(&self, simd: S, first: [i32; DENSE]) -> i32 {
        let (mut pairs, mut logit) = ([0; DENSE], self.output_bias);
        for at in 0..DENSE {
            let sum = first[at].wrapping_add(self.first_biases[at]) >> FIRST_SHIFT;
            logit = logit.wrapping_add(sum.wrapping_mul(self.direct[at]));
            pairs[at] = sum.clamp(0, ONE) | sum.clamp(-ONE, ONE).pow(2) >> SQUARE_SHIFT << 16;
        }
        let mut sums: [S::Vector; 2] = cast(self.second_biases);
        for (&pair, weights) in pairs.iter().zip(&self.second) {
            let (pair, [low, high]) = (cast([pair; 16]), cast::<_, [S::Vector; 2]>(*weights));
            sums = [simd.dot16(sums[0], pair, low), simd.dot16(sums[1], pair, high)];
        }
        for (sum, weight) in cast::<_, [i32; SECOND]>(sums).into_iter().zip(self.output) {
            logit =
                logit.wrapping_add((sum.clamp(0, LOGIT_ONE) >> SECOND_SHIFT).wrapping_mul(weight));
        }
        logit
    }
}
