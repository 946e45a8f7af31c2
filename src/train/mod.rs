//! Making training data, and training the network on it.

mod checkpoint;
mod data;
mod datagen;
mod dataset;
mod descent;
mod examples;
mod foreign;
mod gradient;
mod head;
mod learn;
mod model;
mod odds;
mod optimiser;
mod orthogonal;
mod quantise;
mod run;
mod samples;
mod sequence;
mod tail;
mod teacher;
#[cfg(test)]
mod tests;
mod trainer;
mod writer;

pub(crate) use datagen::{GamePlan, Labeller};
pub(crate) use dataset::{Dataset, Reading};
pub(crate) use foreign::bullet::export as export_for_bullet;
pub(crate) use learn::{Learner, Round};
pub(crate) use model::Model;
pub(crate) use optimiser::INHERITANCE;
pub(crate) use run::{Epoch, Run};
pub(crate) use teacher::{Teacher, TeacherNetwork};
pub(crate) use trainer::{Recipe, Trainer};
pub(crate) use writer::DataWriter;
