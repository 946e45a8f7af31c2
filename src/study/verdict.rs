//! What a study's figures mean, in plain words.

use super::facts::{DRAWS, WHITE_SCORE};
use super::summary::{Figure, Summary};

/// How far White's score may be from half in a fair game. Chess gives White about 55%.
const FAIR_LEAD: f64 = 8.0;
const FEW_DRAWS: f64 = 20.0;
const MANY_DRAWS: f64 = 55.0;

/// Two sentences on one game. `chess` has the figures of chess, if it was played too.
pub(super) fn of(summary: &Summary, chess: Option<&Summary>) -> Option<String> {
    let (score, draws) = (summary.figure(WHITE_SCORE)?, summary.figure(DRAWS)?);
    let beside = chess.and_then(|chess| chess.figure(DRAWS)).map_or("", |usual| {
        let (low, high) = bounds(draws.minus(usual));
        match (low > 0.0, high < 0.0) {
            (true, _) => ", more than in chess",
            (_, true) => ", fewer than in chess",
            _ => ", which these games cannot tell from chess",
        }
    });
    Some(format!(
        "`{}` {}: White scores {}. {}: {} of the games{beside}.",
        summary.rules,
        balance(score),
        percent(score),
        drawishness(draws),
        percent(draws)
    ))
}

fn bounds(Figure { value, margin, .. }: Figure) -> (f64, f64) {
    let margin = margin.unwrap_or(f64::INFINITY);
    (value - margin, value + margin)
}

fn balance(score: Figure) -> &'static str {
    const FEWEST_GAMES: u64 = 30;
    let (low, high) = bounds(score);
    match (low - 50.0, high - 50.0) {
        _ if score.games < FEWEST_GAMES => "needs more games to show its balance",
        (low, _) if low > FAIR_LEAD => "**favours White** too much",
        (_, high) if high < -FAIR_LEAD => "**favours Black** too much",
        (low, high) if low >= -FAIR_LEAD && high <= FAIR_LEAD => "is **balanced**",
        (low, _) if low > 0.0 => "**leans to White**, and more games would show if too far",
        (_, high) if high < 0.0 => "**leans to Black**, and more games would show if too far",
        _ => "shows **no lead for either side**, though more games might",
    }
}

fn drawishness(draws: Figure) -> &'static str {
    match bounds(draws) {
        (_, high) if high < FEW_DRAWS => "Draws are **rare**",
        (low, _) if low > MANY_DRAWS => "Draws are **the usual result**",
        (low, high) if low >= FEW_DRAWS && high <= MANY_DRAWS => "Draws are **fairly common**",
        _ => "Draws",
    }
}

fn percent(Figure { value, margin, .. }: Figure) -> String {
    margin.map_or(format!("{value:.0}%"), |margin| format!("{value:.0}% ± {margin:.0}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    fn summary(wins: usize, draws: usize, losses: usize) -> Summary {
        let mut summary = Summary::new(Rules::CHESS);
        for (count, score) in [(wins, 100.0), (draws, 50.0), (losses, 0.0)] {
            for _ in 0..count {
                summary.add(WHITE_SCORE, score, 1);
                summary.share(DRAWS, score == 50.0, 1);
            }
        }
        summary
    }

    #[test]
    fn a_verdict_claims_only_what_the_interval_shows() {
        let chess = summary(320, 450, 230);
        for (games, words) in [
            (
                summary(500, 40, 460),
                "is **balanced**: White scores 52% ± 3. Draws are **rare**: 4% ± 1 of the games, fewer than",
            ),
            (summary(700, 100, 200), "**favours White**"),
            (
                summary(20, 700, 280),
                "**favours Black** too much: White scores 37% ± 1. Draws are **the usual",
            ),
            (summary(350, 450, 200), "**leans to White**"),
            (summary(12, 18, 10), "**no lead for either side**"),
            (summary(3, 0, 0), "needs more games"),
        ] {
            let verdict = of(&games, Some(&chess)).unwrap();
            assert!(verdict.contains(words), "{verdict}");
        }
    }
}
