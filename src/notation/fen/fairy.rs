//! The FEN of a game from a file. As in Fairy-Stockfish, any field after the board may be left out,
//! the castling field may list gates, the en passant field may list several squares, and there may be
//! a count of checks. The hands are in brackets, or are one more rank, as Lichess writes them.

use super::{FenError, Token, field, read_fields, rights, squares};
use crate::board::fairy::{Army, Flips, HandRules};
use crate::board::{Color, Draft, Size};

/// What Lichess counts up to, in its field of checks already given.
const LICHESS_CHECKS: u8 = 3;

pub(in crate::notation) fn read(
    army: &Army,
    hands: Option<&HandRules>,
    flips: Option<&Flips>,
    size: Size,
    text: &str,
) -> Result<Draft, FenError> {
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
    let [castling, passage] = [2, 3]
        .map(|index| fields.get_mut(index).map_or("-", |field| std::mem::replace(field, "-")));
    let board = fields
        .first()
        .filter(|board| hands.is_some() && board.matches('/').count() == size.ranks().len());
    let board =
        board.and_then(|it| it.rsplit_once('/')).map(|(ranks, held)| format!("{ranks}[{held}]"));
    board.iter().for_each(|board| fields[0] = board);
    let letters = |token: Token| {
        let (role, color) =
            (army.role_of(token.letter)?, Color::from_white(token.letter.is_ascii_uppercase()));
        Some(match token {
            Token { is_turned: true, .. } => {
                flips?.promotions[role.index()]?.of(color).promoted_from(role)
            }
            Token { was_a_pawn: true, .. } if hands.is_some_and(HandRules::marks_promotions) => {
                role.of(color).once_a_pawn()
            }
            _ => role.of(color),
        })
    };
    let draft = read_fields(&fields.join(" "), size, &letters)?;
    let checks = checks.map(|text| field("checks", "counts such as 3+3", text, checks_left));
    Ok(Draft {
        castling: field("castling", "-, or some of KQkq and the files", castling, |text| {
            rights(text, size).filter(|rights| rights.len() <= 2 * (size.files().len() + 2))
        })?,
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
