//! The network's loops, written once over any [`Simd`].

use bytemuck::{Pod, Zeroable, cast, cast_ref};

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

/// A tile of even weights from -256 to 254, each stored as its half. The two bytes of a 16-bit lane
/// are for neurons that lie 32 apart.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Packed([[[i8; 2]; TILE / 4]; 2]);

impl Packed {
    #[cfg(feature = "tools")]
    pub(crate) fn from_halves(halves: [i8; TILE]) -> Packed {
        let halves: [[[i8; TILE / 4]; 2]; 2] = cast(halves);
        Packed(halves.map(|[low, high]| std::array::from_fn(|at| [low[at], high[at]])))
    }

    #[cfg(any(test, feature = "tools"))]
    pub(crate) fn halves(&self) -> [i8; TILE] {
        cast(self.0.map(|lanes| [0, 1].map(|byte| lanes.map(|lane| lane[byte]))))
    }
}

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
    plus: impl Iterator<Item = u16>,
    minus: impl Iterator<Item = u16>,
) -> Tile {
    let [mut a, mut b, mut c, mut d] = *vectors::<S>(from);
    for row in plus {
        let row = vectors::<S>(&table[usize::from(row) * tiles + index]);
        (a, b) = (simd.add(a, row[0]), simd.add(b, row[1]));
        (c, d) = (simd.add(c, row[2]), simd.add(d, row[3]));
    }
    for row in minus {
        let row = vectors::<S>(&table[usize::from(row) * tiles + index]);
        (a, b) = (simd.sub(a, row[0]), simd.sub(b, row[1]));
        (c, d) = (simd.sub(c, row[2]), simd.sub(d, row[3]));
    }
    cast([a, b, c, d])
}

/// The sum of the `TILES` tiles that start at each of `firsts`. The sums stay in bytes, so they
/// saturate at the whole range of a neuron.
#[inline(always)]
pub(crate) fn sum_packed<S: Simd, const TILES: usize>(
    simd: S,
    table: &[Packed],
    firsts: impl Iterator<Item = usize>,
) -> [Packed; TILES] {
    let mut sums = [[S::Vector::zeroed(); 2]; TILES];
    for first in firsts {
        for (sums, tile) in sums.iter_mut().zip(&table[first..first + TILES]) {
            let tile: &[S::Vector; 2] = cast_ref(tile);
            *sums = [simd.saturate8(sums[0], tile[0]), simd.saturate8(sums[1], tile[1])];
        }
    }
    sums.map(cast)
}

#[inline(always)]
pub(crate) fn add_packed<S: Simd>(simd: S, from: &Tile, packed: Packed) -> Tile {
    let mut sums = *vectors::<S>(from);
    for (sums, bytes) in sums.chunks_exact_mut(2).zip(cast::<_, [S::Vector; 2]>(packed)) {
        let (low, high) =
            (simd.high_bytes(simd.mul(bytes, cast([256_i16; 32]))), simd.high_bytes(bytes));
        sums[0] = simd.add(sums[0], simd.add(low, low));
        sums[1] = simd.add(sums[1], simd.add(high, high));
    }
    cast(sums)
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
        *into =
            combine(simd, from, (table, tiles, index), plus.iter().copied(), minus.iter().copied());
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
#[cfg(any(test, feature = "tools"))]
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

/// Where [`affine`] wants the weight from `input` to `output`.
#[cfg(any(test, feature = "tools"))]
pub(crate) const fn weight_slot(input: usize, output: usize) -> (usize, usize) {
    (input / 4, 4 * output + input % 4)
}

/// The first dense layer. Four products at a time are summed in 16 bits, where only the very largest
/// would saturate.
#[inline(always)]
pub(crate) fn affine<S: Simd>(simd: S, inputs: &[Bytes], weights: &[Bytes]) -> [i32; DENSE] {
    let mut sums = S::Vector::zeroed();
    for (inputs, weights) in inputs.iter().zip(weights.as_chunks::<16>().0) {
        let groups: &[i32; 16] = cast_ref(inputs);
        for at in (0..16).step_by(2) {
            let first = simd.dot8(cast([groups[at]; 16]), cast(weights[at]));
            let second = simd.dot8(cast([groups[at + 1]; 16]), cast(weights[at + 1]));
            sums = simd.dot16(sums, simd.saturate16(first, second), cast([1_i16; 32]));
        }
    }
    cast(sums)
}
