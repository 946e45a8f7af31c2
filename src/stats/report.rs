//! What `stats` says, as text or as JSON.

use serde::Serialize;

use super::{Crosstable, Figures, RatingList, Sprt, Tally, Test, Unit, lines};

const JSON_VERSION: u32 = 1;

pub(crate) struct Report {
    pub(crate) unit: Unit,
    pub(crate) sprt: Option<Sprt>,
    /// Of the games that count with this unit.
    pub(crate) table: Crosstable,
    /// The player whose results are given, if there is one. Bare counts have no name.
    pub(crate) subject: Option<(Option<String>, Tally)>,
    pub(crate) ratings: Option<RatingList>,
    /// Whether the text has the ratings too.
    pub(crate) shows_ratings: bool,
    pub(crate) warnings: Vec<String>,
}

impl Report {
    pub(crate) fn of_pairs(pairs: [u64; 5], sprt: Option<Sprt>) -> Report {
        let (unit, subject) = (Unit::Pairs, Some((None, Tally::of_pairs(pairs))));
        let (table, ratings, shows_ratings, warnings) = Default::default();
        Report { unit, sprt, table, subject, ratings, shows_ratings, warnings }
    }

    pub(crate) fn text(&self) -> String {
        let mut text = match &self.subject {
            Some((name, tally)) => self.title(name.as_ref()) + &self.result_lines(tally),
            None => lines::ranking_in_words(&self.table.totals(), self.unit),
        };
        text.extend(
            self.ratings.iter().filter(|_| self.shows_ratings).map(|list| format!("\n{list}")),
        );
        text
    }

    fn title(&self, name: Option<&String>) -> String {
        let Some(name) = name else { return String::new() };
        let others = self.table.names.iter().filter(|other| *other != name).map(String::as_str);
        format!("Results of {name} vs {}:\n", others.collect::<Vec<_>>().join(", "))
    }

    fn result_lines(&self, tally: &Tally) -> String {
        let mut text = lines::summary(tally, self.unit) + &lines::caveat(tally, self.unit);
        if let Some(sprt) = self.sprt {
            let llr = sprt.llr(tally, self.unit);
            let verdict = sprt.verdict(llr).map(|accepted| lines::verdict(&sprt, accepted));
            text.extend(
                [lines::llr(&sprt, llr)].into_iter().chain(verdict).map(|line| line + "\n"),
            );
        }
        text
    }

    pub(crate) fn json(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Json<'a> {
            version: u32,
            unit: &'a str,
            player: Option<&'a String>,
            results: Option<Figures>,
            sprt: Option<Test>,
            ratings: &'a Option<RatingList>,
            warnings: &'a [String],
        }
        let (unit, subject) = (self.unit, self.subject.as_ref());
        let test = |(sprt, (_, tally)): (Sprt, &(_, Tally))| Test::of(&sprt, sprt.llr(tally, unit));
        let json = Json {
            version: JSON_VERSION,
            unit: if unit == Unit::Pairs { "pairs" } else { "games" },
            player: subject.and_then(|(name, _)| name.as_ref()),
            results: subject.map(|(_, tally)| Figures::of(tally, unit)),
            sprt: self.sprt.zip(subject).map(test),
            ratings: &self.ratings,
            warnings: &self.warnings,
        };
        Ok(serde_json::to_string_pretty(&json)? + "\n")
    }
}
