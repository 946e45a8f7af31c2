use std::time::Duration;

use super::*;

fn parse(line: &str) -> Command {
    line.parse().unwrap_or_else(|error| panic!("{line}: {error}"))
}

#[test]
fn round_trips() {
    let lines = "uci\ndebug on\ndebug off\nisready\nucinewgame\nstop\nponderhit\nquit\nd\neval
        register name A B code 12
        setoption name Clear Hash
        setoption name Pawn Value value 90
        setoption name Book File value C:\\My  Books\\value a.bin
        position startpos
        position startpos moves B@a1 O-O e7e8q
        position fen 8/8/8/8/8/8/8/K1k5[Bb] w - - 0 1 a1:2 moves a1a2
        position fen 8/8/8/8/8/8/8/K1k5 w - -
        go
        go ponder wtime 1 btime 2 winc 3 binc 4 movetime 5 movestogo 6 depth 7 nodes 8 mate 9
        go infinite searchmoves e2e4 B@a1
        go perft 5
        bench
        bench 16 1 13
        genfens 8 seed 18446744073709551615 book None
        genfens 8 seed 1 book books/a.epd variant jockey";
    for line in lines.lines().map(str::trim) {
        assert_eq!(parse(line).to_string(), line);
    }
}

#[test]
fn awkward_lines_are_understood() {
    for (line, meaning) in [
        ("\u{feff}UCI\r\n", "uci"),
        ("\u{fffd}isready\u{fffd}", "isready"),
        ("joho debug ON", "debug on"),
        ("SetOption\tName  clear \t hash", "setoption name clear hash"),
        ("SetOption Name Ponder Value TRUE", "setoption name Ponder value TRUE"),
        ("position startpos moves ", "position startpos"),
        ("Position FEN K1k5  w\t- - Moves B@a1", "position fen K1k5 w - - moves B@a1"),
        ("go wtime -7 btime -7 movestogo -3", "go wtime 0 btime 0"),
        ("go wtime 99999999999999999999 depth 4", "go wtime 18446744073709551615 depth 4"),
        ("go searchmoves a1a5 e2e4 Depth 4", "go depth 4 searchmoves a1a5 e2e4"),
        ("go quickly 3 depth 0", "go depth 0"),
        ("genfens 3", "genfens 3 seed 0 book None"),
    ] {
        assert_eq!(parse(line).to_string(), meaning);
    }
}

#[test]
fn words_reach_the_right_fields() {
    let go = Go {
        wtime: Some(Duration::from_secs(1)),
        binc: Some(Duration::from_millis(10)),
        searchmoves: vec!["O-O".into()],
        nodes: Some(5),
        ..Go::default()
    };
    assert_eq!(parse("go wtime 1000 searchmoves O-O binc 10 nodes 5"), Command::Go(go));
    let request = GenFens { count: 2, seed: 3, book: None, extra: vec!["x".into()] };
    assert_eq!(parse("genfens 2 seed 3 book None x"), Command::GenFens(request));
}

#[test]
fn errors_name_the_cause() {
    for (line, error) in [
        (" \t\u{feff}", "the line is empty"),
        ("fly\taway", "unknown command 'fly away'"),
        ("debug", "debug: expected 'on' or 'off', found the end of the line"),
        ("go depth x", "go: expected a whole number after 'depth', found 'x'"),
        ("position", "position: expected 'startpos' or 'fen', found the end of the line"),
        ("position fen moves e2e4", "position: expected a FEN, found 'moves'"),
        ("position startpos e2e4", "position: expected 'moves', found 'e2e4'"),
        ("setoption Hash 1", "setoption: expected 'name', found 'Hash'"),
        ("setoption name value 1", "setoption: expected an option's name, found 'value'"),
        ("genfens many", "genfens: expected a number of openings, found 'many'"),
    ] {
        assert_eq!(line.parse::<Command>().unwrap_err().to_string(), error);
    }
    assert!("é".repeat(9999).parse::<Command>().unwrap_err().to_string().len() < 200);
}

#[test]
fn text_stays_on_its_line() {
    let text = || "a\nb\rc\0d\u{85}e\u{2028}f".to_owned();
    for command in [
        Command::SetOption { name: text(), value: Some(text()) },
        Command::Register(text()),
        Command::Position(Position { fen: Some(text()), moves: vec![text()] }),
        Command::Go(Go { searchmoves: vec![text()], ..Go::default() }),
        Command::Bench(vec![text()]),
        Command::GenFens(GenFens { book: Some(text()), extra: vec![text()], ..GenFens::default() }),
    ] {
        let line = command.to_string();
        assert!(line.ends_with("a b c d e f") && !line.contains(char::is_control), "{line:?}");
    }
}
