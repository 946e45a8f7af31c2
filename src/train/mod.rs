//! Making training data, and training the network on it.

mod checkpoint;
mod data;
mod datagen;
mod dataset;
mod examples;
mod foreign;
mod gradient;
mod head;
mod learn;
mod model;
mod odds;
mod optimiser;
mod quantise;
mod run;
mod samples;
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
pub(crate) use run::{Epoch, Run};
pub(crate) use teacher::{Teacher, TeacherNetwork};
pub(crate) use trainer::{Recipe, Trainer};
pub(crate) use writer::DataWriter;

/// Refuses a game for which the network has no inputs.
pub(crate) fn check_game(rules: crate::board::Rules) -> anyhow::Result<()> {
    anyhow::ensure!(
        rules.is_like_chess(),
        "no network can learn {rules}: that needs a board of 8×8 and at most 15 kinds of pieces"
    );
    Ok(())
}
