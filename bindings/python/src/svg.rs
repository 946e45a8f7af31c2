//! The board as a picture, for notebooks. Its pieces and colours are the page's.

use steeplechase::bindings;
use steeplechase::board::{Color, Game, Man, Position, Role, Rules, Square};

/// Each piece is a group there, 100 units wide.
const ART: &str = include_str!("../../../web/board/art.js");

pub(crate) fn draw(game: &Game, flipped: bool, size: u16) -> String {
    let position = game.position();
    let last = game.plies().last().map(|(at, mv)| [mv.from(), bindings::landing(&at, mv)]);
    let [files, ranks] = [position.rules().files(), position.rules().ranks()].map(u32::from);
    let cell = |square: Square| {
        let (file, rank) = (u32::from(square.file()), u32::from(square.rank()));
        let (x, y) = if flipped { (files - 1 - file, rank) } else { (file, ranks - 1 - rank) };
        let (paper, ink) =
            if (file + rank) % 2 == 1 { ("#eee0c2", "#80603f") } else { ("#b48c66", "#fff6e2") };
        let mut parts = format!(r#"<rect width="100" height="100" fill="{paper}"/>"#);
        if last.is_some_and(|squares| squares.contains(&square)) {
            parts += r##"<rect width="100" height="100" fill="#d9d02a" opacity=".44"/>"##;
        }
        if x == 0 {
            parts += &text((12, 18), 17, ink, square.rank());
        }
        if y == ranks - 1 {
            parts += &text((92, 95), 17, ink, square.file());
        }
        if let Some(man) = position.man_at(square) {
            if position.in_check() && man == Role::King.of(position.turn()) {
                parts += r##"<circle cx="50" cy="50" r="47" fill="#f21b0c" opacity=".6"/>"##;
            }
            parts += &piece(position.rules(), man);
        }
        format!(r#"<g class="{square}" transform="translate({} {})">{parts}</g>"#, 100 * x, 100 * y)
    };
    let mut parts: String = position.rules().squares().map(cell).collect();
    let (mut top, mut rows) = (0, ranks);
    if position.rules().has_hands() {
        let near = Color::from_white(!flipped);
        parts += &(hand(position, !near, -100) + &hand(position, near, 100 * ranks as i32));
        (top, rows) = (-100, ranks + 2);
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {top} {} {}" width="{size}" height="{}" font-family="sans-serif" font-weight="700" text-anchor="middle">{parts}</svg>"#,
        100 * files,
        100 * rows,
        u32::from(size) * rows / files,
    )
}

/// A row of one side's pieces in hand, which shrink if it cannot hold them.
fn hand(position: &Position, color: Color, y: i32) -> String {
    let (rules, mut held) = (position.rules(), position.in_hand());
    held.retain(|man| man.color() == color);
    let kinds: Vec<&[Man]> = held.chunk_by(PartialEq::eq).collect();
    let scale = f32::from(rules.files()) / kinds.len().max(rules.files().into()) as f32;
    let one = |(index, alike): (usize, &&[Man])| {
        let (man, count) = (piece(rules, alike[0]), badge("#17509e", alike.len()));
        format!(r#"<g transform="translate({})">{man}{count}</g>"#, 100 * index)
    };
    format!(
        r##"<rect y="{y}" width="100%" height="100" fill="#e9e6df"/><g class="{color}-hand" transform="translate(0 {y}) scale({scale})">{}</g>"##,
        kinds.iter().enumerate().map(one).collect::<String>()
    )
}

fn badge(color: &str, number: usize) -> String {
    let number = text((83, 24), 20, "#fff", number);
    format!(r##"<circle cx="83" cy="17" r="14" fill="{color}" stroke="#fff"/>{number}"##)
}

fn piece(rules: Rules, man: Man) -> String {
    let [fill, stroke, details] =
        man.color().fold_wb(["#fffdf8", "#201d1a", "#201d1a"], ["#34312f", "#0e0d0c", "#e4ded3"]);
    let shapes = picture(bindings::picture(rules, man)).map_or_else(
        || {
            let letter = text((50, 68), 44, details, rules.letter(man).to_ascii_uppercase());
            format!(r#"<circle cx="50" cy="52" r="35"/>{letter}"#)
        },
        String::from,
    );
    let jumps = bindings::badge(rules, man)
        .map(|number| badge(if number == 0 { "#6f6a66" } else { "#7340b8" }, number.into()));
    let origin = bindings::origin(rules, man).map(|was| {
        let sign = text((21, 24), 21, "#fff", format!("+{}", rules.letter(was)).to_uppercase());
        format!(r##"<rect x="2" y="3" width="38" height="27" rx="8" fill="#b3261e" stroke="#fff"/>{sign}"##)
    });
    format!(
        r#"<g fill="{fill}" stroke="{stroke}" color="{details}" stroke-width="3" stroke-linecap="round" stroke-linejoin="round">{shapes}{}{}</g>"#,
        origin.unwrap_or_default(),
        jumps.unwrap_or_default()
    )
}

fn picture(name: &str) -> Option<&'static str> {
    let (_, rest) = ART.split_once(&format!(r#"<g id="piece-{name}">"#))?;
    Some(rest.split_once("</g>")?.0)
}

fn text((x, y): (u8, u8), size: u8, color: &str, content: impl std::fmt::Display) -> String {
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" fill="{color}" stroke="none">{content}</text>"#
    )
}
