use bulletformat::{BulletFormat, ChessBoard};
use sfbinpack::chess::coords::Square;
use sfbinpack::chess::r#move::Move;
use sfbinpack::chess::position::Position;
use sfbinpack::{CompressedTrainingDataEntryWriter, TrainingDataEntry};

use super::{binpack, bullet, text};
use crate::board::Rules;
use crate::notation::fen;
use crate::train::samples::Sample;
use crate::train::tests::dataset_of;

const START: &str = "rnbqkbnr/ppp1pppp/8/3p4/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const AFTER_E4: &str = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
const TAKEN: &str = "rnbqkbnr/ppp1pppp/8/8/4p3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";

fn sample(text: &str, centipawns: i16, white_half_points: u8) -> Sample {
    Sample::new(&fen::read(Rules::CHESS, text).unwrap(), centipawns, white_half_points)
}

/// A quiet move, a capture and another quiet move, in a game that Black wins.
fn binpack() -> Vec<u8> {
    let (mut bytes, mut pos) = (Vec::new(), Position::from_fen(START).unwrap());
    let mut writer = CompressedTrainingDataEntryWriter::new(&mut bytes).unwrap();
    for (ply, (mv, score, result)) in
        (0..).zip([("e2e4", 189, -1), ("d5e4", 9, 1), ("b1c3", -378, -1)])
    {
        let [from, to] = [&mv[..2], &mv[2..]].map(|name| Square::from_string(name).unwrap());
        let mv = Move::normal(from, to);
        writer.write_entry(&TrainingDataEntry { pos, mv, score, ply, result }).unwrap();
        pos = pos.after_move(mv);
    }
    drop(writer);
    bytes
}

#[test]
fn a_binpack_gives_its_quiet_positions_on_the_teachers_scale() {
    let bytes = binpack();
    assert_eq!(binpack::read(&bytes[8..]).unwrap(), [sample(START, 50, 0), sample(TAKEN, -100, 0)]);
    let cut = [&bytes[..], &bytes, &bytes[..20]].concat();
    for cut in [cut, [&bytes[..], &bytes, &[0; 20]].concat()] {
        assert_eq!(dataset_of(&cut).unwrap().0.counts(), (2, 2));
    }
}

#[test]
fn damage_to_a_binpack_is_named_or_harmless() {
    let (bytes, mut refused) = (binpack(), 0);
    for at in 0..bytes.len() {
        let mut damaged = [&bytes[..], &bytes].concat();
        damaged[bytes.len() + at] ^= 0xff;
        if let Err(error) = dataset_of(&damaged) {
            assert!(format!("{error:#}").contains("is damaged"), "{error:#}");
            refused += 1;
        }
    }
    assert!(refused > 8, "{refused}");
}

#[test]
fn text_becomes_what_bullet_makes_of_it() {
    let lines = [format!("{START} | 35 | 1.0"), format!("{AFTER_E4} | -80 | 0.0")];
    let boards = lines.each_ref().map(|line| line.parse::<ChessBoard>().unwrap());
    let (skipped, mut bytes) = (format!("\r\n\n{TAKEN} | -32000 | 0.5\n"), Vec::new());
    text::convert(lines.join(&skipped).as_bytes(), &mut bytes).unwrap();
    assert_eq!(bytes, ChessBoard::as_bytes_slice(&boards));
    let flipped = "rnbqkbnr/pppp1ppp/8/4p3/3P4/8/PPP1PPPP/RNBQKBNR w - - 0 1";
    assert_eq!(bullet::read(&bytes), [sample(START, 35, 2), sample(flipped, 80, 2)]);
}

#[test]
fn a_bad_line_of_text_is_named() {
    let refusal = |text: &str| format!("{:#}", dataset_of(text.as_bytes()).err().unwrap());
    let second = |line: &str| refusal(&format!("{START} | 1 | 0.5\n{line}"));
    assert!(second(&format!("{START} | 0.35 | 1.0")).contains("line 2: the score '0.35'"));
    assert!(second(&format!("{START} | 3 | -1")).contains("line 2: the result '-1'"));
    assert!(second(START).contains("line 2: expected FEN | score | result"));
    assert!(refusal("[Event \"?\"]").contains("not Steeplechase training data, a binpack"));
}
