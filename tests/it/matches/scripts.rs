//! The kinds of command line that testers' scripts have, with short limits in the place of theirs.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;

use super::{Venue, assert_has, tag};
use crate::common::{BINARY, succeed};

fn venue() -> Venue {
    let venue = Venue::new();
    venue.write(
        "book.epd",
        &succeed(&["book", "--variant", "chess", "--count", "30", "--seed", "1"]),
    );
    venue
}

#[test]
fn scripts_for_cute_chess_and_fastchess_play_their_games() {
    for (flags, games) in [
        ("-games 6 -openings file=book.epd format=epd order=random -repeat 1 -concurrency 15", 6),
        ("-games 2 -rounds 2 -pgnout games.pgn -each proto=uci stderr=errors.txt", 4),
        ("-tournament gauntlet -games 4 -each st=9 timemargin=250 restart=auto", 4),
        ("-tournament round-robin -each tc=inf restart=on -repeat -rounds 3 -games 1", 3),
        ("-each tc=0/1:00+0.1 initstr=isready -openings file=book.epd policy=round -debug", 4),
        ("-rounds 1 -games 2 -repeat 2 -outcomeinterval 100 -pgnout games.pgn min -recover", 2),
        ("-games 4 -repeat -sprt elo0=0 elo1=10 alpha=0.05 beta=0.05 -draw movenumber=40", 4),
        ("-openings order=random file=book.epd plies=-1 -randomseed -concurrency 0", 4),
        ("-log file=log.txt engine=true level=trace engine=true -use-affinity -site My desk", 4),
        ("-sprt elo0=0 elo1=5 model=bayesian -report penta=false -output format=cutechess", 4),
        ("-tournament pyramid -engine cmd=self -rounds 1 -each tscale=2 whitepov", 6),
    ] {
        let venue = venue();
        venue.run(
            &format!("-engine cmd=self -engine cmd=self -each depth=1 -maxmoves 2 {flags}"),
            0,
        );
        assert_eq!(venue.games().len(), games, "{flags}");
    }
}

#[test]
fn fishtests_reports_add_up_to_their_pairs() {
    let flags = "-testEnv -recover -repeat -games 2 -rounds 12 -ratinginterval 1 -scoreinterval 1 \
        -autosaveinterval 0 -report penta=true -crc32 pgn=true -site tests/view/1 \
        -event Batch~0:~new~vs~base -srand 7 -resign movecount=3 score=600 \
        -draw movenumber=34 movecount=8 score=20 -variant standard -concurrency 3 \
        -openings file=book.epd format=epd order=random start=5 -check-mate-pvs \
        -engine name=New-1 nodes=200 cmd=self dir=. option.Hash=1 \
        -engine name=Base-2 nodes=20 cmd=self dir=. option.Hash=1 -each proto=uci option.Threads=1";
    let output = venue().run(flags, 0);
    let counts = output.split("\nGames: ").skip(1).map(|rest| rest.split(',').next().unwrap());
    assert!(counts.eq((1..=12).map(|pairs| (2 * pairs).to_string())), "{output}");
    assert!(!output.contains("Warning;"), "{output}");
}

#[test]
fn a_testers_unfinished_match_is_neither_resumed_nor_kept() {
    let venue = Venue::new();
    let flags = "-engine cmd=self -engine cmd=stand-in args=exit -each depth=1";
    for flag in ["-testEnv", "--testEnv", "-testEnv"] {
        assert_has(&venue.run(&format!("{flags} {flag}"), 1), "Finished game 1 ");
    }
    assert!(!venue.path("config.json.1.bak").exists());
}

#[test]
fn under_fastchesss_name_it_referees_the_game_of_openbenchs_options() {
    let venue = venue();
    let runner = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let runner = runner.path().join(format!("fastchess-ob{EXE_SUFFIX}"));
    fs::hard_link(BINARY, &runner).unwrap();
    let run = |words: &str| {
        let words = words.split(' ').map(|word| word.replace('~', " "));
        let output = Command::new(&runner).args(words).current_dir(&venue.0).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let version = format!("fastchess alpha 1.8.2 (Steeplechase {})\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run("--version"), version);

    let engine = "-engine dir=. cmd=self proto=uci tc=inf nodes=30 option.Threads=1 option.Hash=1 \
                  option.UCI_Variant=filesharing";
    let output = run(&format!(
        "-recover -variant standard -testEnv -concurrency 1 -rounds 1 -games 2 \
         -resign movecount=3 score=400 {engine} name=E-dev {engine} name=E-base \
         -openings file=book.epd format=epd order=random start=1 -srand 3 -epdout \
         -pgnout file=games.pgn seldepth=true nodes=true match_line=^info~string~pgncomment~.*"
    ));
    assert_has(&output, "Finished game 2 (E-base vs E-dev): ");
    assert_eq!(tag(&venue.games()[1], "Variant"), "filesharing");
    let mut names = fs::read_dir(&venue.0).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.any(|name| name.to_str().unwrap().starts_with("fastchess_20")));
}
