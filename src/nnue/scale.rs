//! How the network's real numbers become whole ones.

/// What 1.0 becomes in the first layer. It is also where a neuron saturates.
pub(crate) const HIDDEN_ONE: i16 = 255;
/// What 1.0 becomes in a linear head's weight, and in its bias.
pub(crate) const OUTPUT_ONE: i16 = 64;
pub(crate) const BIAS_ONE: i16 = 4096;
/// What 1.0 becomes in a pairwise product, and in its weight.
pub(crate) const PRODUCT_ONE: i16 = 127;
pub(crate) const DENSE_ONE: i16 = 128;
/// The centipawns for an output of 1.0, which is the logit of the expected score.
pub(crate) const CENTIPAWNS_PER_LOGIT: i32 = 160;
