//! Counts and moves on which two independent move generators agree.

use steeplechase::board::Rules;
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

/// FENs, each with its `depth count` pairs.
type Suite<'a> = Vec<(&'a str, Vec<&'a str>)>;

/// Checks each count in a public suite that is quick to reach, and tells how many positions it has.
fn check_suite(file: &str, suite: fn(&str) -> Suite<'_>) -> usize {
    let text = std::fs::read_to_string(crate::common::public(file)).unwrap();
    let positions = suite(&text);
    for (text, counts) in &positions {
        let position = fen::read(Rules::CHESS, text).unwrap();
        assert!(!counts.is_empty(), "{text}");
        for (depth, count) in counts.iter().map(|pair| pair.trim().split_once(' ').unwrap()) {
            let (depth, count): (u8, u64) = (depth.parse().unwrap(), count.parse().unwrap());
            if count < 5_000_000 {
                assert_eq!(position.perft(depth), count, "{position:?} at depth {depth}");
            }
        }
    }
    positions.len()
}

/// Lines of `FEN ;D1 20 ;D2 400`.
fn epd_suite(text: &str) -> Suite<'_> {
    let rows = text.lines().filter_map(|line| line.split_once(";D"));
    rows.map(|(position, counts)| (position, counts.split(";D").collect())).collect()
}

/// An `epd FEN` line, then `perft 1 20` lines.
fn block_suite(text: &str) -> Suite<'_> {
    let blocks = text.split("\nepd ").skip(1).filter_map(|block| block.split_once('\n'));
    let count = |line| str::strip_prefix(line, "perft ");
    blocks.map(|(position, rest)| (position, rest.lines().filter_map(count).collect())).collect()
}

#[test]
#[ignore = "needs the public files"]
fn the_public_perft_suites_match() {
    assert_eq!(check_suite("perft/standard.epd", epd_suite), 128);
    assert_eq!(check_suite("perft/fischer.epd", epd_suite), 960);
    assert_eq!(check_suite("perft/tricky.perft", block_suite), 19);
}
