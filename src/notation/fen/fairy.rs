//! The FEN of a game from a file. As in Fairy-Stockfish, any field after the board may be left out,
//! the en passant field may list several squares, and there may be a count of checks.

use super::{FenError, field, read_fields, squares};
use crate::board::fairy::Army;
use crate::board::{Color, Draft, Size};

/// What Lichess counts up to, in its field of checks already given.
const LICHESS_CHECKS: u8 = 3;

pub(in crate::notation) fn read(army: &Army, size: Size, text: &str) -> Result<Draft, FenError> {
    let mut fields: Vec<&str> = text.trim_end().trim_end_matches(';').split_whitespace().collect();
    let checks = fields.iter().skip(2).position(|field| field.contains('+'));
    let checks = checks.map(|index| fields.remove(index + 2));
    if fields.len() == 1 {
        fields.push("w");
    }
    for index in [2, 3] {
        let is_later = |it: &&str| it.starts_with(|c: char| c.is_ascii_digit()) || it.contains(':');
        if fields.len() >= index && fields.get(index).is_none_or(is_later) {
            fields.insert(index, "-");
        }
    }
    let passage = fields.get_mut(3).map_or("-", |field| std::mem::replace(field, "-"));
    let letters = |it: char| Some(army.role_of(it)?.of(Color::from_white(it.is_ascii_uppercase())));
    // A tilde marks a promoted piece, which matters only to games with drops.
    let draft = read_fields(&fields.join(" ").replace('~', ""), size, &letters)?;
    let checks = checks.map(|text| field("checks", "counts such as 3+3", text, checks_left));
    Ok(Draft {
        en_passant: field("en passant", "- or squares", passage, |text| squares(text, size))?,
        checks: checks.transpose()?,
        ..draft
    })
}

/// Reads the checks left, `3+3`, or those given, `+0+0`, into an array by colour.
fn checks_left(text: &str) -> Option<[u8; 2]> {
    let by_color = |text: &str| {
        let (white, black) = text.split_once('+').filter(|(_, black)| !black.starts_with('+'))?;
        Some([black.parse().ok()?, white.parse().ok()?])
    };
    match text.strip_prefix('+') {
        Some(given) => {
            by_color(given).map(|counts| counts.map(|it| LICHESS_CHECKS.saturating_sub(it)))
        }
        None => by_color(text),
    }
}
