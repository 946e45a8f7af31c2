//! A board drawn in plain text.

use crate::board::{File, Man, Position, Rank, Square};

/// The board from White's side, in lines that each end in a newline. A jumper shows its count.
pub(crate) fn draw(position: &Position) -> String {
    draw_men(|square| position.man_at(square))
}

pub(crate) fn draw_men(man_at: impl Fn(Square) -> Option<Man>) -> String {
    const RULE: &str = " +---+---+---+---+---+---+---+---+\n";
    let mut text = String::from(RULE);
    for rank in Rank::ALL.into_iter().rev() {
        let cells = File::ALL.map(|file| match man_at(Square::from_coords(file, rank)) {
            Some(man) if man.jumps() > 0 => format!(" {}{}", man.letter(), man.jumps()),
            Some(man) => format!(" {} ", man.letter()),
            None => "   ".to_owned(),
        });
        text += &format!(" |{}| {rank}\n{RULE}", cells.join("|"));
    }
    text + "   a   b   c   d   e   f   g   h\n"
}
