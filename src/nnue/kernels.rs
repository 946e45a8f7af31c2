//! The network's loops, written once over any [`Simd`].

use bytemuck::{Pod, Zeroable, cast, cast_ref, cast_slice};

use super::simd::Simd;

/// The neurons that are handled at a time: as many as AVX2 keeps in its registers with ease.
pub(crate) const TILE: usize = 128;
/// The outputs of the first dense layer, whose sums fill one vector.
pub(crate) const DENSE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Tile(pub(crate) [i16; TILE]);

impl Tile {
    pub(crate) const ZERO: Tile = Tile([0; TILE]);
}

/// A tile's pairwise products, or the weights from four such products to each dense output.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Bytes(pub(crate) [i8; TILE / 2]);

#[inline(always)]
fn vectors<S: Simd>(tile: &Tile) -> &[S::Vector; 4] {
    cast_ref(tile)
}

/// `from`, plus and minus tile `index` of some rows of `table`. A row has `tiles` tiles.
#[inline(always)]
pub(crate) fn combine<S: Simd>(
    simd: S,
    from: &Tile,
    (table, tiles, index): (&[Tile], usize, usize),
    plus: &[u16],
    minus: &[u16],
) -> Tile {
    let [mut a, mut b, mut c, mut d] = *vectors::<S>(from);
    for &row in plus {
        let row = vectors::<S>(&table[usize::from(row) * tiles + index]);
        (a, b) = (simd.add(a, row[0]), simd.add(b, row[1]));
        (c, d) = (simd.add(c, row[2]), simd.add(d, row[3]));
    }
    for &row in minus {
        let row = vectors::<S>(&table[usize::from(row) * tiles + index]);
        (a, b) = (simd.sub(a, row[0]), simd.sub(b, row[1]));
        (c, d) = (simd.sub(c, row[2]), simd.sub(d, row[3]));
    }
    cast([a, b, c, d])
}

/// Writes `from`, plus and minus some rows of `table`, into `into`. A row is as long as `into`.
#[inline(always)]
pub(crate) fn update(
    simd: impl Simd,
    into: &mut [Tile],
    from: &[Tile],
    table: &[Tile],
    plus: &[u16],
    minus: &[u16],
) {
    let tiles = into.len();
    for (index, (into, from)) in into.iter_mut().zip(from).enumerate() {
        *into = combine(simd, from, (table, tiles, index), plus, minus);
    }
}

/// SCReLU and the output layer: adds each weight times the square of its neuron, clipped to `top`.
#[inline(always)]
pub(crate) fn screlu_dot<S: Simd>(
    simd: S,
    mut sums: S::Vector,
    neurons: &Tile,
    weights: &Tile,
    top: i16,
) -> S::Vector {
    for (&neurons, &weights) in vectors::<S>(neurons).iter().zip(vectors::<S>(weights)) {
        // Training keeps the weights small enough for the first product to fit in 16 bits.
        let clipped = simd.clip(neurons, cast([top; 32]));
        sums = simd.dot16(sums, simd.mul(clipped, weights), clipped);
    }
    sums
}

#[inline(always)]
pub(crate) fn total<S: Simd>(sums: S::Vector) -> i32 {
    cast::<_, [i32; 16]>(sums).into_iter().fold(0, i32::wrapping_add)
}

/// The two neurons of a tile that [`pairwise`] multiplies for its byte `product`.
pub(crate) const fn factors(product: usize) -> [usize; 2] {
    let first = product % 2 * (TILE / 2) + product / 2;
    [first, first + TILE / 4]
}

/// Clips the neurons to `top`, at most 255, and multiplies them in pairs: see [`factors`]. Each
/// product is divided by 512.
#[inline(always)]
pub(crate) fn pairwise<S: Simd>(simd: S, neurons: &Tile, top: i16) -> Bytes {
    let (top, [a, b, c, d]) = (cast([top; 32]), *vectors::<S>(neurons));
    let low = simd.mul(simd.clip(a, top), simd.clip(b, top));
    cast(simd.pack(low, simd.mul(simd.clip(c, top), simd.clip(d, top))))
}

/// Where [`sparse_affine`] wants the weight from `input` to `output`.
pub(crate) const fn weight_slot(input: usize, output: usize) -> (usize, usize) {
    (input / 4, 4 * output + input % 4)
}

/// The first dense layer. Most products are 0, so it visits only the groups of four that are not.
#[inline(always)]
pub(crate) fn sparse_affine<S: Simd>(simd: S, inputs: &[Bytes], weights: &[Bytes]) -> [i32; DENSE] {
    let mut sums = S::Vector::zeroed();
    for (inputs, weights) in inputs.chunks(4).zip(weights.chunks(64)) {
        let mut live = 0;
        for (index, &vector) in inputs.iter().enumerate() {
            live |= u64::from(simd.positive(cast(vector))) << (16 * index);
        }
        let groups: &[i32] = cast_slice(inputs);
        while live != 0 {
            let group = live.trailing_zeros() as usize;
            sums = simd.dot8(sums, cast([groups[group]; 16]), cast(weights[group]));
            live &= live - 1;
        }
    }
    cast(sums)
}
