//! A board drawn in plain text.

use crate::board::{Man, Position, Rules, Size, Square};

/// The board from White's side, in lines that each end in a newline. A jumper shows its count.
pub(crate) fn draw(position: &Position) -> String {
    draw_men(position.rules(), |square| position.man_at(square))
}

pub(crate) fn draw_men(rules: Rules, man_at: impl Fn(Square) -> Option<Man>) -> String {
    draw_cells(rules.size(), |square| match man_at(square) {
        Some(man) if man.jumps() > 0 => format!("{}{}", rules.letter(man), man.jumps()),
        Some(man) => rules.letter(man).into(),
        None => String::new(),
    })
}

/// A board with up to two letters on each square.
pub(crate) fn draw_cells(size: Size, text_at: impl Fn(Square) -> String) -> String {
    let rule = format!(" {}+\n", "+---".repeat(size.files().len()));
    let mut text = rule.clone();
    for &rank in size.ranks().iter().rev() {
        let cell = |&file| format!("| {:2}", text_at(Square::from_coords(file, rank)));
        text += &format!(" {}| {rank}\n{rule}", size.files().iter().map(cell).collect::<String>());
    }
    size.files().iter().fold(text, |text, file| format!("{text}   {file}")) + "\n"
}
