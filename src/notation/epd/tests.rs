use super::*;

const FOUR: &str = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6";

fn nimble(rest: &str) -> Result<Record, EpdError> {
    read("nimble".parse().unwrap(), &format!("{FOUR}{rest}"))
}

#[test]
fn the_en_passant_square_counters_and_jumps_are_kept() {
    for (rest, expected) in [
        ("", "0 1"),
        (";", "0 1"),
        (" 4 9", "4 9"),
        ("\t4\t9;D1 20 ;D2 400", "4 9"),
        (" 4 9 bm Nf3; # a note", "4 9"),
        (" hmvc 4; fmvn 9;", "4 9"),
        (" c0 \"fmvn 3; hmvc 2\"; fmvn 9", "0 9"),
        (" 4 9 g1:2,b8:1 id \"a:b\";", "4 9 g1:2,b8:1"),
        (" jumps g1:2,b8:1;", "0 1 g1:2,b8:1"),
        (" jumps \"g1:2,b8:1\"; hmvc 3;", "3 1 g1:2,b8:1"),
    ] {
        let position = nimble(rest).unwrap().position;
        assert_eq!(fen::write(&position), format!("{FOUR} {expected}"), "{rest}");
        assert_eq!(read(position.rules(), &write(&position)).unwrap().position, position);
    }
}

#[test]
fn jump_counts_are_written_in_quotes() {
    let position = nimble(" 4 9 g1:2").unwrap().position;
    assert_eq!(write(&position), format!("{FOUR} hmvc 4; fmvn 9; jumps \"g1:2\";"));
}

#[test]
fn operands_are_words_or_strings() {
    let record = nimble(r#" bm Nf3 exd6; id "a; \"b\""; noop; dm #3"#).unwrap();
    assert_eq!(record.operands("bm").unwrap(), ["Nf3", "exd6"]);
    assert_eq!(record.operands("id").unwrap(), ["a; \"b\""]);
    assert_eq!(record.operands("dm").unwrap(), ["#3"]);
    assert_eq!(record.operands("noop"), Some(&[][..]));
    assert_eq!(record.operands("am"), None);
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (rest, cause) in [
        (" id \"open", "never closed"),
        (" hmvc many;", "bad hmvc field \"many\""),
        (" -3 9", "bad halfmove clock"),
        (" jumps e2:1;", "exist only in the nimble games"),
        (&format!(" {FOUR}"), "one position a line"),
        (&" x".repeat(MAX_LINE), "over 1 MiB"),
    ] {
        let text = format!("# title\n\n{FOUR}\n{FOUR}{rest}\n");
        let results: Vec<_> = Reader::new(text.as_bytes(), Rules::CHESS).unwrap().collect();
        let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
        assert_eq!(error.line(), Some(4));
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn moves_after_the_position_are_played() {
    for rest in [" moves e5d6 c7d6", " 0 1 moves 1. exd6 cxd6;", "; moves \"e5d6 c7d6\"; id x"] {
        assert_eq!(nimble(rest).unwrap().game().unwrap().moves().len(), 2, "{rest}");
    }
    let record = nimble(" moves e5d6 bm cxd6;").unwrap();
    assert_eq!(record.game().unwrap().moves().len(), 1);
    assert_eq!(record.operands("bm").unwrap(), ["cxd6"]);
    let error = nimble(" moves e5d6 c7c4").unwrap().game().unwrap_err();
    assert_eq!(error.to_string(), "black's move 1 in nimble: c7c4 is not legal here");
}
