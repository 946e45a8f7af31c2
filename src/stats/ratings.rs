//! Maximum-likelihood ratings: those at which each player's expected points are the points scored.
//!
//! The margins come from the scatter of the results themselves (the sandwich estimator), so they
//! allow for draws, and for the two games of a pair going together.

use super::{Crosstable, Tally, Unit, Z_95, scores};

/// Time grows with the cube of their number.
pub(crate) const MAX_PLAYERS: usize = 1000;

/// A player whose rating is given. Without one, the average is 0.
#[derive(Clone, Debug)]
pub(crate) struct Anchor {
    pub(crate) name: String,
    pub(crate) rating: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) elo: f64,
    /// Of 95%. `None` if the results have shown no scatter yet.
    pub(crate) margin: Option<f64>,
}

/// Two players, by their places among those that can be rated, with the first one's results.
type Meeting = ([usize; 2], Tally);

/// On Ordo's scale, which rating lists use, 202 points are a score of 76%.
fn elo_per_logit() -> f64 {
    202.0 / (0.76_f64 / 0.24).ln()
}

impl Crosstable {
    /// `None` for a player whose results set no bound on one side, such as all wins.
    pub(crate) fn ratings(&self, unit: Unit, anchor: Option<&Anchor>) -> Vec<Option<Rating>> {
        let mut ratings = vec![None; self.names.len()];
        if self.names.len() > MAX_PLAYERS {
            return ratings;
        }
        let fixed =
            anchor.and_then(|anchor| self.names.iter().position(|name| *name == anchor.name));
        let group = self.group(fixed);
        if group.len() < 2 {
            return ratings;
        }
        let place = |player| group.binary_search(&player).ok();
        let within =
            |([first, second], tally): Meeting| Some(([place(first)?, place(second)?], tally));
        let meetings: Vec<_> = self.meetings().filter_map(within).collect();
        let (strengths, curvature) = fit(group.len(), &meetings);
        let scatter: Vec<_> =
            meetings.iter().map(|meeting| scatter(meeting, &strengths, unit)).collect();

        for (own, &player) in group.iter().enumerate() {
            // The rating is this sum of the strengths.
            let mut weights =
                vec![if fixed.is_some() { 0.0 } else { -1.0 / group.len() as f64 }; group.len()];
            weights[own] += 1.0;
            fixed.and_then(place).into_iter().for_each(|anchor| weights[anchor] -= 1.0);
            let logit = dot(&weights, &strengths);
            let pull = curvature.solve(weights);
            let share =
                |(([a, b], _), scatter): (&Meeting, &f64)| scatter * (pull[*a] - pull[*b]).powi(2);
            let error = meetings.iter().zip(&scatter).map(share).sum::<f64>().sqrt();
            ratings[player] = Some(Rating {
                elo: anchor.map_or(0.0, |anchor| anchor.rating) + elo_per_logit() * logit,
                margin: (error > 1e-6 || fixed == Some(player))
                    .then(|| Z_95 * elo_per_logit() * error),
            });
        }
        ratings
    }

    /// Players of whom each has taken points from each, if only through others: those around
    /// `fixed`, or else the most.
    fn group(&self, fixed: Option<usize>) -> Vec<usize> {
        let count = self.names.len();
        let (mut took_from, mut gave_to) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for ([first, second], tally) in self.meetings() {
            for (taker, giver, tally) in [(first, second, tally), (second, first, tally.flipped())]
            {
                if tally.points() > 0.0 {
                    took_from[taker].push(giver);
                    gave_to[giver].push(taker);
                }
            }
        }
        let (mut largest, mut is_placed) = (Vec::new(), vec![false; count]);
        for player in fixed.map_or(0..count, |fixed| fixed..fixed + 1) {
            if !is_placed[player] {
                let [below, above] = [&took_from, &gave_to].map(|links| reach(links, player));
                let group: Vec<_> =
                    (0..count).filter(|&other| below[other] && above[other]).collect();
                group.iter().for_each(|&member| is_placed[member] = true);
                largest = std::cmp::max_by_key(group, largest, Vec::len);
            }
        }
        largest
    }
}

fn reach(links: &[Vec<usize>], start: usize) -> Vec<bool> {
    let (mut is_reached, mut open) = (vec![false; links.len()], vec![start]);
    while let Some(player) = open.pop() {
        if !std::mem::replace(&mut is_reached[player], true) {
            open.extend(&links[player]);
        }
    }
    is_reached
}

fn expected_score([first, second]: [usize; 2], strengths: &[f64]) -> f64 {
    1.0 / (1.0 + (strengths[second] - strengths[first]).exp())
}

/// Newton's method. Gives the strengths in logits, and the likelihood's curvature there.
fn fit(count: usize, meetings: &[Meeting]) -> (Vec<f64>, Cholesky) {
    let (mut strengths, mut steps_left) = (vec![0.0; count], 200);
    loop {
        // Ones in place of zeros pin the sum of the strengths, which the results leave free.
        let (mut surplus, mut curvature) = (vec![0.0; count], vec![vec![1.0; count]; count]);
        for &([first, second], tally) in meetings {
            let (score, games) =
                (expected_score([first, second], &strengths), tally.games() as f64);
            let (extra, weight) = (tally.points() - games * score, games * score * (1.0 - score));
            for (own, other, extra) in [(first, second, extra), (second, first, -extra)] {
                surplus[own] += extra;
                curvature[own][own] += weight;
                curvature[own][other] -= weight;
            }
        }
        let curvature = Cholesky::of(curvature);
        let step = curvature.solve(surplus);
        let change = |&([first, second], _): &Meeting| (step[first] - step[second]).abs();
        let largest = meetings.iter().map(change).fold(0.0, f64::max);
        steps_left -= 1;
        if largest < 1e-9 || steps_left == 0 {
            return (strengths, curvature);
        }
        // A step that changes no expected result by more than a logit cannot overshoot far.
        strengths.iter_mut().zip(step).for_each(|(own, step)| *own += step / largest.max(1.0));
    }
}

/// The sum of the squares by which the points of each pair, and of each other game, were off.
fn scatter(&(players, tally): &Meeting, strengths: &[f64], unit: Unit) -> f64 {
    let expected = expected_score(players, strengths);
    let squares = |counts: Vec<f64>| {
        dot(
            &scores(counts.len()).map(|score| (score - expected).powi(2)).collect::<Vec<_>>(),
            &counts,
        )
    };
    let of_games = squares(tally.counts(Unit::Games));
    match unit {
        Unit::Games => of_games,
        Unit::Pairs => {
            let unpaired = of_games - squares(tally.paired().counts(Unit::Games));
            unpaired.max(0.0) + 4.0 * squares(tally.counts(Unit::Pairs))
        }
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// A positive definite matrix, as the lower triangle whose product with its transpose it is.
struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    fn of(mut rows: Vec<Vec<f64>>) -> Cholesky {
        for row in 0..rows.len() {
            for column in 0..=row {
                let rest = rows[row][column] - dot(&rows[row][..column], &rows[column]);
                rows[row][column] = match column == row {
                    true => rest.max(f64::EPSILON).sqrt(),
                    false => rest / rows[column][column],
                };
            }
        }
        Cholesky(rows)
    }

    /// The vector that the matrix turns into `vector`.
    fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.0.iter().enumerate() {
            vector[index] = (vector[index] - dot(&row[..index], &vector)) / row[index];
        }
        for (index, row) in self.0.iter().enumerate().rev() {
            let known = vector[index] / row[index];
            vector[index] = known;
            vector[..index].iter_mut().zip(row).for_each(|(own, factor)| *own -= factor * known);
        }
        vector
    }
}
