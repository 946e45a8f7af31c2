//! Who scored what against whom.

use std::collections::BTreeMap;

use super::Tally;

#[derive(Clone, Debug, Default)]
pub(crate) struct Crosstable {
    pub(crate) names: Vec<String>,
    /// By the indices of the two players, the lower first, and for that one.
    meetings: BTreeMap<[usize; 2], Tally>,
}

impl Crosstable {
    pub(crate) fn new(names: Vec<String>) -> Crosstable {
        Crosstable { names, meetings: BTreeMap::new() }
    }

    /// Adds results of the first player against the second.
    pub(crate) fn add(&mut self, [first, second]: [usize; 2], tally: Tally) {
        let (key, tally) = if first < second {
            ([first, second], tally)
        } else {
            ([second, first], tally.flipped())
        };
        *self.meetings.entry(key).or_default() += tally;
    }

    /// Each two players that have met, with the first one's results.
    pub(crate) fn meetings(&self) -> impl Iterator<Item = ([usize; 2], Tally)> {
        self.meetings.iter().map(|(&players, &tally)| (players, tally))
    }

    /// Each player's name, and results against all others.
    pub(crate) fn totals(&self) -> Vec<(&str, Tally)> {
        let mut totals: Vec<_> =
            self.names.iter().map(|name| (&**name, Tally::default())).collect();
        for ([first, second], tally) in self.meetings() {
            totals[first].1 += tally;
            totals[second].1 += tally.flipped();
        }
        totals
    }

    /// The same without the games that are in no pair.
    pub(crate) fn of_pairs(&self) -> Crosstable {
        let meetings = self.meetings().map(|(players, tally)| (players, tally.paired())).collect();
        Crosstable { names: self.names.clone(), meetings }
    }
}
