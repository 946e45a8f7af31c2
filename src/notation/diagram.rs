//! A board drawn in plain text.

use super::fen::write_man;
use crate::board::{Color, Man, Position, Size, Square};

/// The board from White's side, and any hands, in lines that each end in a newline. A promoted
/// piece is marked as in FEN, and a jumper shows its count.
pub(crate) fn draw(position: &Position) -> String {
    let (rules, held) = (position.rules(), position.in_hand());
    let token = |man: Man| {
        let mut text = String::new();
        write_man(&mut text, rules.letters(), man);
        text.extend((man.jumps() > 0).then(|| man.jumps().to_string()));
        text
    };
    let mut text =
        draw_cells(rules.size(), |at| position.man_at(at).map(token).unwrap_or_default());
    for color in Color::ALL.into_iter().filter(|_| rules.has_hands()) {
        let own = held.iter().filter(|man| man.color() == color);
        let letters: String = own.map(|&man| rules.letter(man)).collect();
        text += &format!("{} hand: [{letters}]\n", color.fold_wb("White's", "Black's"));
    }
    text
}

/// A board with up to three letters on each square.
pub(crate) fn draw_cells(size: Size, text_at: impl Fn(Square) -> String) -> String {
    let rule = format!(" {}+\n", "+---".repeat(size.files().len()));
    let mut text = rule.clone();
    for &rank in size.ranks().iter().rev() {
        let cell =
            |&file| format!("|{:>3}", format!("{:2}", text_at(Square::from_coords(file, rank))));
        text += &format!(" {}| {rank}\n{rule}", size.files().iter().map(cell).collect::<String>());
    }
    size.files().iter().fold(text, |text, file| format!("{text}   {file}")) + "\n"
}
