//! Making training data, and training the network on it.

mod checkpoint;
mod data;
mod datagen;
mod gradient;
mod harvest;
mod model;
mod optimiser;
mod samples;
#[cfg(test)]
mod tests;
mod trainer;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use datagen::Course;
pub(crate) use harvest::Harvest;
pub(crate) use model::Model;
pub(crate) use samples::Samples;
pub(crate) use trainer::{Recipe, Trainer};
