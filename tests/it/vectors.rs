//! Counts and moves on which two independent move generators agree.

use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::notation::{fen, san};

fn rows(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(" | ").collect()).collect()
}

#[test]
fn perft_counts_match() {
    let rows = rows(include_str!("../data/perft.txt"));
    assert_eq!(rows.len(), 76);
    for row in rows {
        let position = fen::read(row[0].parse().unwrap(), row[1]).unwrap();
        for (depth, count) in (1..).zip(row[2].split(' ')) {
            assert_eq!(position.perft(depth).to_string(), count, "{position:?} at depth {depth}");
        }
    }
}

#[test]
fn moves_are_read_written_and_played() {
    let rows = rows(include_str!("../data/moves.txt"));
    assert_eq!(rows.len(), 21);
    for row in rows {
        let [rules, before, uci, algebraic, after] = row[..] else { panic!("bad row {row:?}") };
        let position = fen::read(rules.parse().unwrap(), before).unwrap();
        let mv = coordinate::read(&position, uci).unwrap();
        assert_eq!(fen::write(&position), before);
        assert_eq!(san::read(&position, algebraic), Ok(mv));
        assert_eq!(coordinate::write(&position, mv, Castling::Usual), uci);
        assert_eq!(san::write(&position, mv), algebraic);
        assert_eq!(fen::write(&position.play(mv).unwrap()), after);
    }
}
