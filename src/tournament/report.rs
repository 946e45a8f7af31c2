//! The standings in words, as fastchess or Cute Chess would print them.

use std::time::Duration;

use super::plan::{Entrant, Plan};
use super::schedule::Schedule;
use super::state::State;
use crate::players::hours;
use crate::stats::{Crosstable, Hypothesis, RatingList, Tally, Unit, lines};

/// A match as it stands.
pub(super) struct Standings<'a> {
    pub(super) plan: &'a Plan,
    pub(super) schedule: &'a Schedule,
    pub(super) state: &'a State,
}

impl Standings<'_> {
    fn tally(&self, engine: usize) -> Tally {
        self.state.tally(self.schedule, engine)
    }

    pub(super) fn llr(&self) -> Option<f64> {
        Some(self.plan.sprt?.llr(&self.tally(0), self.plan.reporting.unit))
    }

    /// What the test has accepted. A shard sees only part of the evidence, so it never decides.
    pub(super) fn verdict(&self) -> Option<Hypothesis> {
        self.plan.sprt.filter(|_| self.plan.tournament.shard.count == 1)?.verdict(self.llr()?)
    }

    /// The first engine's score, short enough for the progress bar.
    pub(super) fn brief(&self) -> String {
        let (name, tally) = (&self.plan.entrants[0].name, self.tally(0));
        let llr = self.llr().map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
        format!("{name} +{} -{} ={}{llr}", tally.wins(), tally.losses(), tally.draws())
    }

    /// Cute Chess's running score, which it gives for two engines only.
    pub(super) fn score_line(&self) -> Option<String> {
        let [first, second] = &self.plan.entrants[..] else { return None };
        let tally = self.tally(0);
        let (wins, losses, draws) = (tally.wins(), tally.losses(), tally.draws());
        let (first, second, score, games) =
            (&first.name, &second.name, tally.score(), tally.games());
        let line = format!(
            "Score of {first} vs {second}: {wins} - {losses} - {draws}  [{score:.3}] {games}"
        );
        self.plan.reporting.cutechess.then_some(line)
    }

    pub(super) fn crosstable(&self) -> Crosstable {
        let mut table =
            Crosstable::new(self.plan.entrants.iter().map(|own| own.name.clone()).collect());
        self.state.meetings(self.schedule).for_each(|(engines, tally)| table.add(engines, tally));
        table
    }

    /// The lines that scripts know, and then ours.
    pub(super) fn ratings(&self) -> String {
        let Plan { entrants, reporting, anchor, .. } = self.plan;
        let mut text = self.usual_ratings() + "\n";
        if entrants.len() > 2 || anchor.is_some() {
            text +=
                &RatingList::of(&self.crosstable(), reporting.unit, anchor.as_ref()).to_string();
        } else {
            text += &lines::caveat(&self.tally(0), reporting.unit);
        }
        text.trim_end().into()
    }

    fn usual_ratings(&self) -> String {
        let (unit, rule) = (self.plan.reporting.unit, lines::RULE);
        let [first, second] = &self.plan.entrants[..] else {
            return format!("{rule}\n{}{rule}", lines::ranking(&self.crosstable().totals(), unit));
        };
        if self.plan.reporting.cutechess {
            return self.cutechess_ratings();
        }
        let conditions = self.conditions([first, second]);
        let title = format!("Results of {} vs {} ({conditions}):", first.name, second.name);
        let test = self.plan.sprt.zip(self.llr()).map(|(sprt, llr)| lines::llr(&sprt, llr) + "\n");
        let summary = lines::summary(&self.tally(0), unit);
        format!("{rule}\n{title}\n{summary}{}{rule}", test.unwrap_or_default())
    }

    /// The limits, threads, hash and book, as fastchess lists them, then who is blind.
    fn conditions(&self, entrants: [&Entrant; 2]) -> String {
        let both = |describe: &dyn Fn(&Entrant) -> String| match entrants.map(describe) {
            [first, second] if first == second => first,
            [first, second] => format!("{first} - {second}"),
        };
        let option = |name: &str, unit: &str| {
            both(&|own| {
                own.launch.option(name).map_or("NULL".into(), |value| format!("{value}{unit}"))
            })
        };
        let mut parts = vec![
            both(&|entrant| entrant.terms.to_string()),
            option("Threads", "t"),
            option("Hash", "MB"),
        ];
        let book = self.plan.openings.as_ref().and_then(|openings| openings.path.file_name());
        parts.extend(book.map(|name| name.display().to_string()));
        let blind = entrants.iter().filter(|entrant| entrant.launch.blind);
        parts.extend(blind.map(|entrant| format!("{} blind", entrant.name)));
        parts.join(", ")
    }

    fn cutechess_ratings(&self) -> String {
        let tally = self.tally(0);
        let estimate = tally.estimate(Unit::Games);
        let (elo, margin, los) = (estimate.elo, estimate.elo_margin, 100.0 * estimate.los);
        let draws = 100.0 * tally.draw_ratio(Unit::Games);
        let mut text = format!(
            "Elo difference: {elo:.2} +/- {margin:.2}, LOS: {los:.2} %, DrawRatio: {draws:.2} %"
        )
        .replace("NaN", "nan");
        if let Some((sprt, llr)) = self.plan.sprt.zip(self.llr()) {
            let (lower, upper) = sprt.bounds();
            let percent = sprt.percent_of_bound(llr);
            text += &format!(
                "\nSPRT: llr {llr:.2} ({percent:.1}%), lbound {lower:.2}, ubound {upper:.2}"
            );
            text.extend(self.verdict().map(|accepted| format!(" - {accepted:?} was accepted")));
        }
        text
    }
}

pub(super) fn farewell(elapsed: Duration) -> String {
    format!("Finished match\nTotal Time: {} (hours:minutes:seconds)", hours(elapsed))
}
