//! The files that set the variants' figures side by side.

use super::facts::{self, DRAWS, LENGTH, WHITE_SCORE};
use super::summary::{Figure, Summary};
use super::{plot, verdict};
use crate::board::Rules;

const PLOTS: [(&str, &str); 3] =
    [("draws.svg", DRAWS), ("white.svg", WHITE_SCORE), ("length.svg", LENGTH)];

const INTERVALS: &str = "Intervals are 95%, and count games, not moves, as independent. A difference \
from chess is bold if its interval leaves out zero; among so many figures, one in twenty will do so \
by chance.";

const FIGURES: &str = "summary.csv";
const REPORT: &str = "report.md";

pub(super) fn names() -> Vec<String> {
    PLOTS.iter().map(|plot| plot.0).chain([FIGURES, REPORT]).map(String::from).collect()
}

/// Each file's name and text, the report last.
pub(super) fn files(summaries: &[Summary], conditions: &str) -> Vec<(String, String)> {
    let mut files = vec![(FIGURES.into(), csv(summaries))];
    for (name, measure) in PLOTS {
        let row = |summary: &Summary| Some((summary.rules.to_string(), summary.figure(measure)?));
        let rows: Vec<_> = summaries.iter().filter_map(row).collect();
        files.push((name.into(), plot::bars(measure, &rows)));
    }
    files.push((REPORT.into(), markdown(summaries, conditions)));
    files
}

fn csv(summaries: &[Summary]) -> String {
    let mut text = String::from("variant,measure,value,margin95,games\n");
    for summary in summaries {
        for (measure, Figure { value, margin, games }) in summary.figures() {
            let margin = margin.map_or(String::new(), |margin| format!("{margin:.3}"));
            text += &format!("{},\"{measure}\",{value:.3},{margin},{games}\n", summary.rules);
        }
    }
    text
}

fn markdown(summaries: &[Summary], conditions: &str) -> String {
    let chess = summaries.iter().find(|summary| summary.rules == Rules::CHESS);
    let verdict =
        |summary: &Summary| verdict::of(summary, chess.filter(|it| it.rules != summary.rules));
    let verdicts: String =
        summaries.iter().filter_map(verdict).map(|it| format!("- {it}\n")).collect();
    let mut text =
        format!("# Study\n\n{verdicts}\n{conditions}\n\n{INTERVALS} {}\n\n", facts::terms());
    text.extend(PLOTS.map(|(name, measure)| format!("![{measure}]({name})\n")));
    for summary in summaries {
        text += &format!(
            "\n## `{}`\n\n| measure | value | beside chess | games |\n| --- | --- | --- | --- |\n",
            summary.rules
        );
        for (measure, figure) in summary.figures() {
            let in_chess = chess
                .filter(|chess| chess.rules != summary.rules)
                .and_then(|chess| chess.figure(measure));
            let difference =
                in_chess.map_or(String::new(), |in_chess| difference(figure.minus(in_chess)));
            text += &format!(
                "| {measure} | {:.1}{} | {difference} | {} |\n",
                figure.value,
                margin(figure),
                figure.games
            );
        }
    }
    text
}

fn margin(figure: Figure) -> String {
    figure.margin.map_or(String::new(), |margin| format!(" ± {margin:.1}"))
}

fn difference(figure: Figure) -> String {
    let mark =
        if figure.margin.is_some_and(|margin| margin < figure.value.abs()) { "**" } else { "" };
    format!("{mark}{:+.1}{}{mark}", figure.value, margin(figure))
}
