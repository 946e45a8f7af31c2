//! Making training data, and training the network on it.

mod checkpoint;
mod data;
mod datagen;
mod gradient;
mod model;
mod odds;
mod optimiser;
mod run;
mod samples;
mod teacher;
#[cfg(test)]
mod tests;
mod trainer;
mod writer;

pub(crate) use datagen::GamePlan;
pub(crate) use model::Model;
pub(crate) use run::{Epoch, Run};
pub(crate) use samples::Samples;
pub(crate) use teacher::{Teacher, TeacherNetwork};
pub(crate) use trainer::{Recipe, Trainer};
pub(crate) use writer::DataWriter;
