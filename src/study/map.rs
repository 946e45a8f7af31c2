//! The value of every array of a set-up, and of every placement on the way to it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::{Study, cannot_go_on, marks};
use crate::board::{Game, Move, Position, Rank, Rules};
use crate::search::{Limits, MOST_CENTIPAWNS, Score, Searcher};

/// Values are in centipawns, for White.
pub(super) struct Map {
    pub(super) rules: Rules,
    /// By [`representative`].
    values: BTreeMap<String, f64>,
}

/// White's back rank, from the a-file.
pub(super) fn name(array: &Position) -> String {
    array
        .men()
        .filter(|(square, _)| square.rank() == Rank::First)
        .map(|(_, man)| man.letter())
        .collect()
}

/// One name for an array and its mirror image, which play alike unless somebody may castle.
fn representative(array: &Position) -> String {
    let name = name(array);
    if array.castling_rooks().next().is_some() {
        name
    } else {
        name.chars().rev().collect::<String>().min(name)
    }
}

/// An array's name and value. A line with no end may have lost digits.
fn read_line(line: &str) -> Option<(String, f64)> {
    let (name, value) = line.strip_suffix('\n')?.trim_start_matches('\u{feff}').split_once(',')?;
    Some((name.to_owned(), value.trim().parse::<i16>().ok()?.into()))
}

impl Map {
    /// Searches the arrays that the study's file does not have yet.
    pub(super) fn survey(study: &Study, rules: Rules) -> Result<Map> {
        let mut seen = BTreeSet::new();
        let mut arrays = rules.arrays();
        arrays.retain(|array| seen.insert(representative(array)));
        let search = |searcher: &mut Searcher, index: u64| {
            let array = arrays[index as usize];
            let limits = Limits { soft_nodes: Some(study.nodes), ..Limits::default() };
            searcher.clear();
            let score =
                searcher.search(&Game::new(array), &limits, &study.halt.control(), |_| {}).score;
            let value = match score {
                Score::Centipawns(value) => value,
                Score::Mate(1..) => MOST_CENTIPAWNS,
                Score::Mate(_) => -MOST_CENTIPAWNS,
            };
            Ok(Some(format!("{},{value}\n", representative(&array))))
        };
        let path = study.arrays_path(rules);
        let recover = |_: &_| {
            let text = std::fs::read_to_string(&path)?;
            let found: BTreeMap<_, _> = text.split_inclusive('\n').filter_map(read_line).collect();
            let line = |name: String| Some(format!("{name},{}\n", found.get(&name)?));
            Ok(arrays.iter().map(representative).map_while(line).collect())
        };
        let ledger = marks::open(
            &path,
            &format!("--nodes {}{}", study.nodes, study.origins(rules)),
            recover,
        );
        let ledger = ledger.with_context(|| cannot_go_on(&path))?;
        let job = (rules.to_string(), arrays.len() as u64);
        let lines =
            ledger.fill(job, study.workers(|| Ok(Searcher::new()))?, &study.halt, search)?;
        let values: BTreeMap<_, _> = lines.iter().filter_map(|line| read_line(line)).collect();
        ensure!(values.keys().eq(&seen), cannot_go_on(&path));
        Ok(Map { rules, values })
    }

    /// With the best placements from here on, and the coin averaged.
    pub(super) fn value(&self, position: &Position) -> f64 {
        if !position.in_setup() {
            return self.values[&representative(position)];
        }
        let choices = self.choices(position);
        match position.coin_is_due() {
            true => choices.iter().map(|(_, value)| value).sum::<f64>() / choices.len() as f64,
            false => choices[0].1,
        }
    }

    /// The placements with their values, the mover's best first.
    pub(super) fn choices(&self, position: &Position) -> Vec<(Move, f64)> {
        let rate = |mv| (mv, self.value(&position.after(mv)));
        let mut choices: Vec<_> = position.legal_moves().into_iter().map(rate).collect();
        let cost = |value: f64| position.turn().fold_wb(-value, value);
        choices.sort_by(|a, b| cost(a.1).total_cmp(&cost(b.1)));
        choices
    }

    /// The arrays that can arise if no placement gives away more than `slack`.
    pub(super) fn arrays_within(&self, position: &Position, slack: f64) -> BTreeSet<String> {
        if !position.in_setup() {
            return BTreeSet::from([name(position)]);
        }
        let choices = self.choices(position);
        let is_good = |(_, value): &&(Move, f64)| {
            position.coin_is_due() || (value - choices[0].1).abs() <= slack
        };
        let ahead = |(mv, _): &(Move, f64)| self.arrays_within(&position.after(*mv), slack);
        choices.iter().filter(is_good).flat_map(ahead).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::san;

    /// White gains 10 for a knight on the a- or h-file, and 4 if the king is on the d- or e-file.
    fn made_up() -> Map {
        let rules: Rules = "jockey".parse().unwrap();
        let value = |name: &str| {
            10.0 * f64::from(name.starts_with('N') || name.ends_with('N'))
                + 4.0 * f64::from(name[3..5].contains('K'))
        };
        Map {
            rules,
            values: rules
                .arrays()
                .iter()
                .map(|array| (representative(array), value(&name(array))))
                .collect(),
        }
    }

    #[test]
    fn each_side_picks_its_best_and_the_coin_is_averaged() {
        let map = made_up();
        assert_eq!(map.values.len(), 1350);
        let after = |plies: &str| {
            let play =
                |position: Position, text| position.after(san::read(&position, text).unwrap());
            plies.split(' ').fold(Position::start(map.rules), play)
        };
        // The d- and e-files and g are free. A rook on g leaves the king in the centre for sure.
        let last_rook = after("B@b1 B@c8 B@c1 N@a8 N@f1 R@h8");
        assert_eq!(
            map.choices(&last_rook).iter().map(|choice| choice.1).collect::<Vec<_>>(),
            [14.0, 12.0, 12.0]
        );
        assert_eq!([0.0, 2.0].map(|slack| map.arrays_within(&last_rook, slack).len()), [2, 6]);
        // Black takes a central file with the first rook, and so keeps the king off it half the time.
        assert_eq!(map.value(&after("B@b1 B@c8 B@c1 N@a8 N@f1")), 12.0);
    }
}
