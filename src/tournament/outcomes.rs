//! How each engine's games ended in this run, for `-outcomeinterval`.

use std::collections::BTreeMap;

use super::plan::Plan;
use super::schedule::Fixture;
use crate::board::Color;
use crate::notation::pgn::Outcome;
use crate::players::Played;

#[derive(Default)]
pub(super) struct Outcomes(BTreeMap<usize, BTreeMap<String, u64>>);

impl Outcomes {
    pub(super) fn add(&mut self, fixture: &Fixture, played: &Played) {
        let reason = played.reason();
        // Without the particulars, such as an overrun or an illegal move.
        let kind = reason.split(['(', ':']).next().unwrap_or_default().trim_end();
        for (engine, side) in fixture.engines.into_iter().zip([Color::White, Color::Black]) {
            let text = match played.outcome {
                Outcome::Win(winner) if winner == side => format!("Win: {kind}"),
                Outcome::Win(_) => format!("Loss: {kind}"),
                _ => kind.into(),
            };
            *self.0.entry(engine).or_default().entry(text).or_default() += 1;
        }
    }

    /// In Cute Chess's form.
    pub(super) fn list(&self, plan: &Plan) -> String {
        let mut text = String::new();
        for (&engine, counts) in &self.0 {
            text += &format!("\nPlayer: {}", plan.entrants[engine].name);
            text.extend(counts.iter().map(|(kind, count)| format!("\n   \"{kind}\": {count}")));
        }
        text
    }
}
