//! Two kinds of plot, as SVG.

use super::summary::Figure;
use crate::stats::svg::{BLUE, INK, rectangle, svg, text};

/// A bar from zero for each figure, with its interval.
pub(super) fn bars(title: &str, rows: &[(String, Figure)]) -> String {
    const LENGTH: f64 = 360.0;
    const PITCH: f64 = 26.0;
    let left = 24.0 + 7.5 * rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0) as f64;
    let top_of = |figure: &Figure| figure.value + figure.margin.unwrap_or(0.0);
    let scale = LENGTH / rows.iter().map(|(_, figure)| top_of(figure)).fold(1.0, f64::max);
    let mut body = String::new();
    for (row, (name, figure)) in rows.iter().enumerate() {
        let (y, right) = (52.0 + PITCH * row as f64, left + scale * top_of(figure));
        let low = left + scale * (2.0 * figure.value - top_of(figure)).max(0.0);
        body += &text(left - 8.0, y, "end", name);
        body += &rectangle(left, y - 9.0, scale * figure.value, 18.0, "#90b8e0");
        body += &rectangle(low, y - 1.0, right - low, 2.0, INK);
        body += &text(right + 6.0, y, "start", &format!("{:.1}", figure.value));
    }
    svg(
        left + LENGTH + 60.0,
        50.0 + PITCH * rows.len() as f64,
        &format!("{title}, with 95% intervals"),
        &body,
    )
}

/// A grid of values, darker where they are greater. `cells` are a row, a column and a value.
pub(super) fn heat_map(title: &str, cells: &[(String, String, f64)]) -> String {
    const SIZE: f64 = 56.0;
    let labels = |pick: fn(&(String, String, f64)) -> &String| -> Vec<&String> {
        cells.iter().map(pick).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    };
    let (rows, columns) = (labels(|cell| &cell.0), labels(|cell| &cell.1));
    let place = |labels: &[&String], label: &String| {
        64.0 + SIZE * labels.partition_point(|&other| other < label) as f64
    };
    let values = || cells.iter().map(|cell| cell.2);
    let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let mut body = String::new();
    body.extend(rows.iter().map(|row| text(56.0, place(&rows, row) + SIZE / 2.0, "end", row)));
    body.extend(
        columns
            .iter()
            .map(|column| text(place(&columns, column) + SIZE / 2.0, 50.0, "middle", column)),
    );
    for (row, column, value) in cells {
        let (x, y) = (place(&columns, column), place(&rows, row));
        let opacity = (24.0 + 150.0 * (value - least) / (most - least).max(1.0)) as u8;
        body += &rectangle(x, y, SIZE - 2.0, SIZE - 2.0, &format!("{BLUE}{opacity:02x}"));
        body += &text(x + SIZE / 2.0, y + SIZE / 2.0, "middle", &format!("{value:+.0}"));
    }
    let width = (76.0 + SIZE * columns.len() as f64).max(24.0 + 8.0 * title.len() as f64);
    svg(width, 76.0 + SIZE * rows.len() as f64, title, &body)
}
