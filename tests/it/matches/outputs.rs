//! What a match writes and prints, when it is asked to.

use std::fs::{self, File};
use std::io::read_to_string;

use steeplechase::notation::{epd, fen};

use super::{SELVES, Venue, assert_has};

#[test]
fn each_notation_is_written_and_read_back() {
    let line = "1. e4 e5 2. Nf3 e4/s 3. Bb5 exf3 4. O-O *\n";
    for (notation, text) in [
        ("notation=lan", "1. e2e4 e7e5 2. Ng1f3 e5e4/s 3. Bf1b5 e4xf3 4. O-O"),
        ("notation=uci", "1. e2e4 e7e5 2. g1f3 e5e4 3. f1b5 e4f3 4. e1g1"),
        ("-testEnv", "1. e4 e5 2. Nf3 e5e4 3. Bb5 exf3 4. O-O"),
    ] {
        let venue = Venue::new();
        venue.write("book.pgn", line);
        let flags = "-variant filesharing -openings file=book.pgn -rounds 1";
        venue.run(&format!("{SELVES} {flags} -pgnout file=san.pgn"), 0);
        venue.run(&format!("{SELVES} {flags} -pgnout games.pgn min fi {notation}"), 0);
        assert_has(&venue.read("games.pgn"), text);
        let games = venue.games();
        fs::rename(venue.path("san.pgn"), venue.path("games.pgn")).unwrap();
        assert!(venue.games().iter().map(|own| &own.game).eq(games.iter().map(|own| &own.game)));
    }
}

#[test]
fn comments_hold_every_field_that_is_asked_for() {
    let venue = Venue::new();
    let engines = "-engine cmd=stand-in args=fussy -engine cmd=self -each depth=1 tc=600";
    let fields = "timeleft latency nodes seldepth nps hashfull tbhits pv ".replace(' ', "=true ");
    let flags =
        format!("-pgnout file=games.pgn {fields}match_line=^info~string~note -show-latency");
    let output = venue.run(&format!("{engines} -rounds 1 -games 1 {flags} -event Two words"), 0);
    assert_has(&output, "Engine stand-in latency: ");
    let record = &venue.games()[0];
    let comment = &record.comments[&1];
    assert!(
        comment.starts_with("+M5/2 ")
            && comment.contains("s, tl=")
            && comment.contains("s, latency=")
    );
    assert_has(comment, "s, n=0, sd=0, nps=9, hashfull=7, tbhits=8, pv=\"e2e4 e7e5\", ");
    assert!(comment.ends_with("line=\"info string note (2)\""), "{comment}");
    assert_eq!(super::tag(record, "Event"), "Two words");
    assert!(super::tag(record, "GameEndTime").ends_with(" +0000"));
}

#[test]
fn the_last_positions_and_the_checksum_follow_the_games() {
    let venue = Venue::new();
    let flags = format!("{SELVES} -rounds 1 -maxmoves 3 -crc32 pgn=true");
    venue.run(&format!("{flags} -epdout file=ends.epd"), 0);
    let output = venue.run(&format!("{flags} -epdout ends.epd"), 0);
    let checksum = crc32fast::hash(venue.read("games.pgn").as_bytes());
    assert_has(&output, &format!("File games.pgn has CRC32: {checksum:#x}\n"));
    let (games, writers) = (venue.games(), [epd::write, epd::write, fen::write, fen::write]);
    let ends = games.iter().zip(writers).map(|(own, write)| write(own.game.position()) + "\n");
    assert_eq!(venue.read("ends.epd"), ends.collect::<String>());
}

#[test]
fn a_log_can_be_compressed_and_held_back() {
    let venue = Venue::new();
    let log = "-log file=log engine=true level=info compress=true realtime=false";
    venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1 {log}"), 0);
    let mut paths = fs::read_dir(&venue.0).unwrap().map(|entry| entry.unwrap().path());
    let path = paths.find(|path| path.extension().unwrap() == "gz").unwrap();
    let text = read_to_string(flate2::read::GzDecoder::new(File::open(path).unwrap())).unwrap();
    assert_has(&text, "a < go nodes 30\n");
    assert_has(&text, "INFO Finished match");
}
