//! A board drawn in plain text.

use crate::board::{File, Man, Position, Rank, Rules, Square};

/// The board from White's side, in lines that each end in a newline. A jumper shows its count.
pub(crate) fn draw(position: &Position) -> String {
    draw_men(position.rules(), |square| position.man_at(square))
}

pub(crate) fn draw_men(rules: Rules, man_at: impl Fn(Square) -> Option<Man>) -> String {
    draw_cells(|square| match man_at(square) {
        Some(man) if man.jumps() > 0 => format!("{}{}", rules.letter(man), man.jumps()),
        Some(man) => rules.letter(man).into(),
        None => String::new(),
    })
}

/// A board with up to two letters on each square.
pub(crate) fn draw_cells(text_at: impl Fn(Square) -> String) -> String {
    const RULE: &str = " +---+---+---+---+---+---+---+---+\n";
    let mut text = String::from(RULE);
    for rank in Rank::ALL.into_iter().rev() {
        let cells =
            File::ALL.map(|file| format!(" {:2}", text_at(Square::from_coords(file, rank))));
        text += &format!(" |{}| {rank}\n{RULE}", cells.join("|"));
    }
    text + "   a   b   c   d   e   f   g   h\n"
}
