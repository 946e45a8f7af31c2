//! The values of a tuning run, and their paths.

use super::parameters::Parameter;
use super::spsa::Spsa;
use crate::stats::svg::{line, rectangle, svg, text};

const COLUMNS: usize = 3;
/// The room for one parameter's plot, and the frame within it.
const CELL: (f64, f64) = (340.0, 170.0);
const FRAME: (f64, f64) = (260.0, 110.0);
const MAX_NAME: usize = 28;

/// Enough digits for a person.
fn brief(value: f64) -> String {
    let decimals = (3.0 - value.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    if value == 0.0 { "0".into() } else { format!("{value:.decimals$}") }
}

impl Spsa {
    fn current(&self) -> impl Iterator<Item = (&Parameter, f64)> {
        self.parameters.iter().zip(self.values.iter().copied())
    }

    pub(super) fn progress(&self) -> String {
        let values = self.current().map(|(own, value)| format!("{}={}", own.name, brief(value)));
        let (now, last) = (self.done / self.gains.pairs, self.total.div_ceil(self.gains.pairs));
        format!("Iteration {now} of {last}: {}", values.collect::<Vec<_>>().join(" "))
    }

    /// As OpenBench lists them.
    pub(super) fn values(&self) -> String {
        self.current().map(|(own, value)| format!("{}, {}\n", own.name, own.text(value))).collect()
    }

    /// Each file's name and text.
    pub(super) fn files(&self) -> [(&'static str, String); 4] {
        let moved =
            |(own, value): (&Parameter, _)| format!("{}\n", Parameter { value, ..own.clone() });
        [
            ("values.txt", self.values()),
            ("parameters.txt", self.current().map(moved).collect()),
            ("paths.csv", self.csv()),
            ("paths.svg", self.plot()),
        ]
    }

    fn csv(&self) -> String {
        // A spreadsheet would run a name that starts as a formula does.
        let cell = |own: &Parameter| {
            let guard = if own.name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            format!(",\"{guard}{}\"", own.name.replace('"', "\"\""))
        };
        let mut csv = format!("pairs{}\n", self.parameters.iter().map(cell).collect::<String>());
        for (pairs, values) in self.path() {
            let cells: String = values.iter().map(|value| format!(",{value}")).collect();
            csv += &format!("{pairs}{cells}\n");
        }
        csv
    }

    fn plot(&self) -> String {
        let count = self.parameters.len();
        let body: String = (0..count).map(|index| self.panel(index)).collect();
        let (columns, rows) = (count.clamp(2, COLUMNS) as f64, count.div_ceil(COLUMNS) as f64);
        let title = format!("Values through {} of {} pairs of games", self.done, self.total);
        svg(CELL.0 * columns + 12.0, CELL.1 * rows + 40.0, &title, &body)
    }

    /// One parameter's path. The frame spans at least `c_end`, so that mere noise looks small.
    fn panel(&self, index: usize) -> String {
        let Parameter { name, value: start, c_end, .. } = &self.parameters[index];
        let left = CELL.0 * (index % COLUMNS) as f64 + 72.0;
        let top = CELL.1 * (index / COLUMNS) as f64 + 68.0;
        let values = || self.path().map(|(_, values)| values[index]);
        let (low, high) = (values().fold(*start, f64::min), values().fold(*start, f64::max));
        let spare = ((c_end - (high - low)) / 2.0).max((high - low) / 20.0);
        let (low, high) = (low - spare, high + spare);
        let y = |value: f64| top + FRAME.1 * (high - value) / (high - low).max(f64::MIN_POSITIVE);
        let x = |pairs: u64| left + FRAME.0 * pairs as f64 / self.total as f64;
        let name: String = name.chars().take(MAX_NAME).collect();
        [
            text(left, top - 14.0, "start", &format!("{name}: {}", brief(self.values[index]))),
            rectangle(left, top, FRAME.0, FRAME.1, "#f2f4f7"),
            rectangle(left, y(*start), FRAME.0, 1.0, "#b8bec6"),
            text(left - 6.0, top + 4.0, "end", &brief(high)),
            text(left - 6.0, top + FRAME.1 - 4.0, "end", &brief(low)),
            text(left, top + FRAME.1 + 12.0, "start", "0"),
            text(left + FRAME.0, top + FRAME.1 + 12.0, "end", &self.total.to_string()),
            line(self.path().map(|(pairs, values)| (x(pairs), y(values[index])))),
        ]
        .concat()
    }
}
