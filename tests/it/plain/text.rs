//! Writing FEN.

use super::{Plain, Square, back_rank};

pub(super) fn name((file, rank): Square) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

fn cased(letter: char, white: bool) -> char {
    if white { letter } else { letter.to_ascii_lowercase() }
}

impl Plain {
    pub fn fen(&self) -> String {
        let cell = |square| self.at(square).map_or('1', |man| cased(man.letter, man.white));
        let rank = |rank| (0..8).map(|file| cell((file, rank))).collect::<String>();
        let mut board = (0..8).rev().map(rank).collect::<Vec<_>>().join("/");
        for run in (2..=8).rev() {
            board = board.replace(&"1".repeat(run), &run.to_string());
        }
        let skilled = self.men().filter(|(_, man)| man.jumps > 0);
        let counts: Vec<_> =
            skilled.map(|(at, man)| format!("{}:{}", name(at), man.jumps)).collect();
        let fields = [
            board + &self.brackets(),
            if self.white { "w" } else { "b" }.to_owned(),
            self.castling_field(),
            self.en_passant().map_or("-".to_owned(), name),
            self.halfmoves.to_string(),
            self.fullmoves.to_string(),
            counts.join(","),
        ];
        fields.join(" ").trim_end().to_owned()
    }

    fn brackets(&self) -> String {
        if self.setup_ply.is_none() {
            return String::new();
        }
        let unplaced = |text: String, (_, man): (_, super::Man)| {
            text.replacen(cased(man.letter, man.white), "", 1)
        };
        self.men().fold("[KQRRBBNNkqrrbbnn]".to_owned(), unplaced)
    }

    fn castling_field(&self) -> String {
        let mut field = String::new();
        for white in [true, false] {
            let rank = back_rank(white);
            for file in (0..8).rev().filter(|&file| self.rights.contains(&(file, rank))) {
                let (mut outside, letter) =
                    if file > self.king(white).0 { (file + 1..8, 'K') } else { (0..file, 'Q') };
                let is_inner = outside.any(|other| self.holds((other, rank), 'R', white));
                field.push(cased(
                    if is_inner { char::from(b'A' + file as u8) } else { letter },
                    white,
                ));
            }
        }
        if field.is_empty() { "-".to_owned() } else { field }
    }
}
