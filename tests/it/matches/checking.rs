//! What a match checks of an engine, and what it puts up with.

use super::{SELVES, STAND_IN, Venue, assert_has};
use crate::common::{BINARY, fail, succeed};

/// As White, the stand-in plays e4 with a false mate and a false PV, and then e4 again.
const FUSSY: &str = "-engine cmd=stand-in name=bad args=fussy -engine cmd=self name=good \
                     -each depth=1 -rounds 1 -games 1";

#[test]
fn false_pvs_are_warned_of_in_fastchesss_words() {
    let output = Venue::new().run(FUSSY, 0);
    assert_has(&output, "\nWarning; Illegal PV move - move e2e4 from bad\nInfo; info depth 1 ");
    assert_has(&output, "\nPosition; startpos\nMoves; \n");
    assert_has(&output, "\nWarning; Illegal move e2e4 played by bad\n");
    assert!(!output.contains("mating PV"), "{output}");

    let output =
        Venue::new().run(&format!("{FUSSY} -check-mate-pvs -testEnv -each option.No=1"), 0);
    assert_has(&output, "Warning; Incomplete mating PV - from bad :: Info; info depth 2 ");
    assert_has(&output, "Warning; good doesn't have option No\n");
}

#[test]
fn strict_ends_a_match_at_a_warning_and_only_then() {
    let output = Venue::new().run(&format!("{FUSSY} -strict -rounds 9"), 1);
    assert_has(&output, "-strict ends the match at a warning (Illegal PV move");
    assert_eq!(output.matches("Started game").count(), 1);
    for game in ["chess960", "jockey+nimble", "filesharing+chess4"] {
        let flags = format!("-variant {game} -rounds 1 -strict -check-mate-pvs -each nodes=300");
        Venue::new().run(&format!("{SELVES} {flags}"), 0);
    }
}

#[test]
fn options_come_before_each_game_with_fractions_and_registration_waits() {
    let venue = Venue::new();
    venue.run(&format!("{FUSSY} -rounds 3 -each option.ratio=0.3 -log file=log engine=true"), 0);
    let log = venue.read("log");
    assert_has(&log, "bad < register later\n");
    let games: Vec<&str> = log.split("bad < ucinewgame").collect();
    assert_eq!(games.len(), 4);
    assert!(games[..3].iter().all(|log| log.contains("bad < setoption name Ratio value 0.3\n")));
}

#[test]
fn a_new_game_has_a_timeout_of_its_own_or_else_that_of_a_ping() {
    for flag in ["-ucinewgame-ms 200", "-ping-ms 2000"] {
        let flags = format!("{} {flag} -recover", FUSSY.replace("fussy", "sluggish"));
        assert_has(&Venue::new().run(&flags, 0), "{White's connection stalls}");
    }
}

#[test]
fn compliance_passes_our_engine_and_names_the_step_that_another_fails() {
    let output = succeed(&["match", "--compliance", BINARY]);
    assert!(output.ends_with("Engine passed all compliance checks.\n"), "{output}");
    let stand_in = STAND_IN.to_str().unwrap();
    assert_has(&fail(&["match", "--compliance", stand_in, "illegal"]), "Step 3: it gives its name");
    assert_has(&fail(&["match", "--compliance", stand_in, "fussy"]), ": the move is legal");
    assert_has(&fail(&["match", "--compliance", "no-such-engine"]), "cannot run no-such-engine");
}

#[test]
fn compliance_checks_the_game_wherever_it_is_named() {
    let stand_in = STAND_IN.to_str().unwrap();
    for words in [
        "-variant filesharing --compliance ENGINE fussy",
        "--compliance -variant filesharing ENGINE fussy",
        "--compliance ENGINE -variant filesharing fussy",
        "--compliance ENGINE fussy --variant filesharing",
        "--compliance ENGINE fussy -each option.UCI_Variant=filesharing",
    ] {
        let words = words.split(' ').map(|word| if word == "ENGINE" { stand_in } else { word });
        let error = fail(&["match"].into_iter().chain(words).collect::<Vec<_>>());
        assert_has(&error, "it does not offer filesharing");
    }
    for game in ["filesharing", "jockey+nimble", "chess960", "racingkings"] {
        let output = succeed(&["match", "-variant", game, "--compliance", BINARY]);
        assert!(output.contains(&format!("it offers {game},")) && output.contains("passed all"));
        assert!(!output.contains("r2q1rk1"), "{output}");
    }
    assert_has(&fail(&["match", "--compliance", BINARY, "-variant", "nonesuch"]), "unknown game");
}

#[cfg(target_os = "linux")]
#[test]
fn affinity_binds_an_engine_to_a_listed_cpu() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let ours = status.lines().find(|line| line.starts_with("Cpus_allowed_list")).unwrap();
    let cpu = ours.rsplit(['\t', ',', '-']).next().unwrap();
    let venue = Venue::new();
    venue.run(&format!("{FUSSY} -each stderr=errors -use-affinity {cpu}"), 0);
    venue.run(&format!("{FUSSY} -each stderr=errors"), 0);
    assert_eq!(venue.read("errors"), format!("Cpus_allowed_list:\t{cpu}\n{ours}\n"));
}

#[test]
#[ignore = "needs the public test files"]
fn tables_adjudicate_only_where_they_are_asked_to_and_are_true() {
    let tables = crate::common::public("syzygy");
    let verdict = |fen: &str, flags: &str| {
        let venue = Venue::new();
        venue.write("book.epd", fen);
        let common = format!("-openings file=book.epd -rounds 1 -games 1 -tb {}", tables.display());
        let output = venue.run(&format!("{SELVES} {common} -maxmoves 1 {flags}"), 0);
        output.split(['{', '}']).nth(1).unwrap().to_owned()
    };
    let (won, drawn) = ("4k3/8/8/8/8/8/8/R3K3 b - - 0 1", "4k3/8/8/4p3/4P3/8/8/4K3 w - - 0 1");
    let late = "4k3/8/8/8/8/8/8/R3K3 b - - 90 99";
    let [win, draw, neither] = [
        "White wins by adjudication: SyzygyTB",
        "Draw by adjudication: SyzygyTB",
        "Draw by adjudication",
    ];
    for (fen, flags, expected) in [
        (won, "-tbpieces 3", win),
        (won, "-tbadjudicate DRAW", neither),
        (late, "-tbadjudicate BOTH", neither),
        (late, "-tbignore50", win),
        (drawn, "-tbpieces 0", draw),
        (drawn, "-tbpieces 3", neither),
        (drawn, "-tbadjudicate WIN_LOSS", neither),
        (drawn, "-variant filesharing", neither),
    ] {
        assert_eq!(verdict(fen, flags), expected, "{fen} {flags}");
    }
}
