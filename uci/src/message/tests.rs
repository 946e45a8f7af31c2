use super::*;
use crate::{Bound, OptionKind, Score, Wdl};

fn parse(line: &str) -> Message {
    line.parse().unwrap_or_else(|error| panic!("{line}: {error}"))
}

#[test]
fn round_trips() {
    let lines = "uciok\nreadyok\nid name Steeplechase 1.0\nid author The authors
        bestmove B@a1
        bestmove e2e4 ponder O-O
        bestmove (none)
        option name Ponder type check default true
        option name Move Overhead type spin default 10 min -1 max 5000
        option name Book Type type combo default My Default var My Default var default
        option name Clear Hash type button
        option name Path type string default <empty>
        option name Path type string default my  min var type spin
        info depth 1 seldepth 2 multipv 3 score cp -4 upperbound wdl 5 6 7 pv B@a1 O-O e7e8q
        info score mate -2 lowerbound nodes 1 nps 2 hashfull 3 tbhits 4 time 5
        info currmove e2e4 currmovenumber 1
        info pv e2e4 string depth  3";
    for line in lines.lines().map(str::trim) {
        assert_eq!(parse(line).to_string(), line);
    }
}

#[test]
fn awkward_lines_are_understood() {
    for (line, meaning) in [
        ("\u{feff} UCIOK\r", "uciok"),
        ("bestmove 0000", "bestmove (none)"),
        ("bestmove e2e4 ponder (none)", "bestmove e2e4"),
        ("bestmove e2e4 ponder", "bestmove e2e4"),
        ("info ebf 1.5 depth nodes 3 time 0.5 cpuload 9", "info nodes 3"),
        ("info pv e2e4 e7e5 bmc 0.5 Depth 2", "info depth 2 pv e2e4 e7e5"),
        ("info score lowerbound cp +5", "info score cp 5 lowerbound"),
        ("option name P type string default", "option name P type string default <empty>"),
        ("Option Name P Type Check Default TRUE", "option name P type check default true"),
        (
            "option name S type spin min 0 max 20 default 20.000000",
            "option name S type spin default 20 min 0 max 20",
        ),
        (
            "option name C type combo var a b var c default c",
            "option name C type combo default c var a b var c",
        ),
    ] {
        assert_eq!(parse(line).to_string(), meaning);
    }
}

#[test]
fn words_reach_the_right_fields() {
    let info = Info {
        score: Some(Score::Mate(-2)),
        bound: Bound::Upper,
        wdl: Some(Wdl { win: 0, draw: 1, loss: 999 }),
        pv: vec!["O-O".into(), "B@a1".into()],
        ..Info::default()
    };
    assert_eq!(parse("info pv O-O B@a1 score mate -2 upperbound wdl 0 1 999"), Message::Info(info));
    let choices = vec!["a b".into(), "default".into()];
    let option = OptionDecl::new("Book Type", OptionKind::Combo { default: "a b".into(), choices });
    let line = "option name Book Type type combo default a b var a b var default";
    assert_eq!(parse(line), Message::Option(option));
}

#[test]
fn errors_name_the_cause() {
    for (line, cause) in [
        ("", "empty"),
        ("trace: bestmove e2e4", "unknown command"),
        ("bestmove", "expected a move"),
        ("id number 4", "found 'number'"),
        ("option name X type dial", "check, spin, combo, button or string"),
        ("option name X type spin default many", "after 'default', found 'many'"),
        ("option name X type check default maybe", "found 'maybe'"),
    ] {
        let error = line.parse::<Message>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn text_stays_on_its_line() {
    let text = || "a\r\nquit".to_owned();
    for message in [
        Message::IdName(text()),
        Message::IdAuthor(text()),
        Message::info_string(text()),
        Message::BestMove { best: Some(text()), ponder: Some(text()) },
        Message::Option(OptionDecl::new(text(), OptionKind::String { default: text() })),
    ] {
        assert_eq!(message.to_string().lines().count(), 1, "{message:?}");
    }
}
