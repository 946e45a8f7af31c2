//! What Cute Chess has and fastchess lacks.

use std::fs;

use steeplechase::notation::san;

use super::{SELVES, Venue, assert_has, tag};

const ENGINES: &str = include_str!("../../data/fuzz/engines/two");
/// It has 1. e4 d5 2. e5, an illegal first move, and one of no weight.
const BOOK: &[u8] = include_bytes!("../../data/fuzz/polyglot/three-plies");

#[test]
fn a_pondering_engine_gets_its_hits_and_is_stopped_on_its_misses() {
    let venue = Venue::new();
    let flags =
        "-each ponder depth=3 nodes=0 -rounds 1 -maxmoves 40 -strict -log file=log engine=true";
    venue.run(&format!("{SELVES} {flags}"), 0);
    let log = venue.read("log");
    let count = |text: &str| log.matches(text).count();
    assert_has(&log, "a < setoption name Ponder value true\n");
    assert!(count("< ponderhit\n") > 0 && count("< stop\n") > 0);
    assert_eq!(count("< go ponder"), count("< ponderhit\n") + count("< stop\n"));
    assert_eq!(count("< go "), count("> bestmove "));
}

#[test]
fn a_polyglot_book_moves_for_its_engine_as_deep_as_it_may() {
    for (flags, plies) in [("-bookmode ram", 3), ("-bookmode disk", 3), ("-each bookdepth=1", 2)] {
        let venue = Venue::new();
        fs::write(venue.path("book.bin"), BOOK).unwrap();
        venue.run(&format!("{SELVES} -each book=book.bin -rounds 1 -maxmoves 3 {flags}"), 0);
        for record in venue.games() {
            let moves = record.game.plies().map(|(position, mv)| san::write(&position, mv));
            assert!(moves.take(plies).eq(["e4", "d5", "e5"].into_iter().take(plies)));
            assert_eq!(record.comments.values().filter(|text| *text == "book").count(), plies);
        }
    }
    let venue = Venue::new();
    fs::write(venue.path("book.bin"), &BOOK[1..]).unwrap();
    assert_has(&venue.run(&format!("{SELVES} -each book=book.bin"), 1), "not in Polyglot's format");
}

#[test]
fn the_depth_of_a_book_counts_from_the_games_start_whatever_its_move_number() {
    for (depth, plies) in [(4, 3), (1, 2)] {
        let venue = Venue::new();
        fs::write(venue.path("book.bin"), BOOK).unwrap();
        venue.write("start.epd", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 9");
        let flags = "-openings file=start.epd -rounds 1 -maxmoves 3 -each book=book.bin";
        venue.run(&format!("{SELVES} {flags} bookdepth={depth}"), 0);
        let comments = &venue.games()[0].comments;
        assert_eq!(comments.values().filter(|text| *text == "book").count(), plies);
    }
}

#[test]
fn conf_stands_for_an_entry_of_engines_json() {
    let venue = Venue::new();
    venue.write("engines.json", &format!("\u{feff}{}", ENGINES.replace('\n', "\r\n")));
    assert_eq!(venue.run("-engines", 0), "Our engine\nOld\n");
    let two = "-engine conf=Our~engine -engine conf=Our~engine -each depth=1 -rounds 1 -maxmoves 1";
    let output = venue.run(&format!("{two} -debug all"), 0);
    for part in
        [" >Our engine(0): isready\n", "(1): setoption name Hash value 2\n", "(1): debug on\n"]
    {
        assert_has(&output, part);
    }
    assert_has(&output, " <Our engine_2(1): bestmove ");
    assert!(!output.contains("setoption name MultiPV"), "{output}");
    let output = venue.run(&format!("{two} -engine conf=Old -engine conf=our~engin"), 1);
    assert_has(&output, "conf=Old: proto=xboard: only uci");
    assert_has(&output, "did you mean Our engine?");
}

#[test]
fn arguments_come_one_by_one_or_with_the_command() {
    let venue = Venue::new();
    let with_command = format!("cmd='{}'~illegal", super::STAND_IN.display());
    let engines = format!("-engine cmd=stand-in arg=illegal -engine {with_command} name=b");
    let output = venue.run(&format!("{engines} -each depth=1 trust -outcomeinterval 0"), 0);
    assert_has(&output, "Player: b\n   \"Loss: White makes an illegal move\": 2\n   \"Win: ");
}

#[test]
fn a_policy_gives_each_pairing_its_own_opening() {
    let venue = Venue::new();
    venue.write("book.pgn", "1. a3 *\n\n1. b3 *\n\n1. c3 *\n");
    let flags = "-engine cmd=self depth=1 -rounds 1 -maxmoves 1 -openings file=book.pgn";
    for policy in ["round", "encounter"] {
        venue.run(&format!("{SELVES} {flags} policy={policy}"), 0);
    }
    let files = venue.games().into_iter().map(|own| own.game.moves()[0].to().file().char());
    assert_eq!(files.collect::<String>(), "aaaaaaaabbcc");
}

/// Five engines, of which `a` and `b` play legal moves and draw.
fn knockout(flags: &str) -> String {
    let bad = ["c", "d", "e"]
        .map(|name| format!("-engine cmd=stand-in args=illegal name={name} depth=1"));
    format!("{SELVES} {} -tournament knockout -seeds 5 -maxmoves 1 {flags}", bad.join(" "))
}

#[test]
fn a_knockout_has_byes_tie_breaks_and_a_winner() {
    let venue = Venue::new();
    let output = venue.run(&knockout("-concurrency 2"), 0);
    let bracket = "Stage 1: d is listed before e, 21-21\nStage 2: a beats d, 2-0\n\
                   Stage 2: b beats c, 2-0\nStage 3: a is listed before b, 21-21\nWinner: a\n";
    assert_has(&output, bracket);
    assert_has(&output, "Finished game 88 (");
    assert_eq!(venue.games().len(), 88);
}

#[test]
fn a_knockout_resumes_where_it_stopped() {
    let venue = Venue::new();
    assert_has(&venue.run(&knockout("-games 1 -strict"), 1), "resume with");
    assert_eq!(venue.games().len(), 1);
    assert_has(
        &venue.run(&knockout("-games 1 -config file=config.json"), 0),
        "Stage 1: e beats d, 1-0",
    );
    let players = |record| [tag(record, "White"), tag(record, "Black")].concat();
    let games = venue.games();
    assert_eq!(games.iter().take(4).map(players).collect::<Vec<_>>(), ["de", "ae", "bc", "ab"]);
}
