//! The plot of what learning has gained.

use super::state::Gain;
use crate::stats::svg::{INK, line, rectangle, svg, text};

const LEFT: f64 = 64.0;
const TOP: f64 = 48.0;
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 240.0;

pub(super) fn gains(game: &str, gains: &[Gain], seconds: f64) -> String {
    let least = gains.iter().map(|it| it.elo - it.margin).fold(0.0, f64::min);
    let most = gains.iter().map(|it| it.elo + it.margin).fold(1.0, f64::max);
    let x = |at: f64| LEFT + WIDTH * at / seconds.max(0.001);
    let y = |elo: f64| TOP + HEIGHT * (most - elo) / (most - least);
    let mut body =
        rectangle(LEFT, y(0.0), WIDTH, 1.0, INK) + &rectangle(LEFT, TOP, 1.0, HEIGHT, INK);
    for elo in [0.0, most / 2.0, most] {
        body += &text(LEFT - 8.0, y(elo), "end", &format!("{elo:+.0}"));
    }
    for at in [0.0, seconds / 2.0, seconds] {
        body += &text(x(at), TOP + HEIGHT + 16.0, "middle", &format!("{:.1} min", at / 60.0));
    }
    for Gain { seconds, elo, margin } in gains {
        let top = y(elo + margin);
        body += &rectangle(x(*seconds) - 1.0, top, 2.0, y(elo - margin) - top, "#90b8e0");
    }
    body += &line([Gain::default()].iter().chain(gains).map(|it| (x(it.seconds), y(it.elo))));
    let title = format!("Elo gained in {game}, with 95% intervals");
    svg(LEFT + WIDTH + 48.0, TOP + HEIGHT + 36.0, &title, &body)
}
