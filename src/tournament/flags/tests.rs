use super::*;
use crate::players::split_arguments;

const TWO: &str = "-engine cmd=a -engine cmd=b -each nodes=1";

fn plan(flags: &str) -> Result<Plan> {
    read(&split_arguments(flags).unwrap())
}

fn errors(flags: &str) -> String {
    plan(flags).err().unwrap().to_string()
}

#[test]
fn games_and_repeats_become_rounds_of_one_game_or_one_pair() {
    for (flags, expected) in [
        ("", (2, 2, 1)),
        ("-games 1 -repeat", (2, 2, 1)),
        ("-repeat -games 1", (2, 1, 1)),
        ("-repeat 1 -rounds 7", (7, 1, 1)),
        ("-games 100", (50, 2, 1)),
        ("-games 100 -repeat 1", (100, 1, 1)),
        ("-games 6 -repeat -rounds 3", (9, 2, 1)),
        ("-repeat -games 5", (5, 1, 2)),
        ("-games 3 -rounds 2", (6, 1, 1)),
        ("-repeat 4 -games 8", (4, 2, 2)),
        ("-rounds 0", (0, 2, 1)),
        ("-rounds 0 -sprt elo0=0 elo1=1", (500_000, 2, 1)),
    ] {
        let own = plan(&format!("{TWO} {flags}")).unwrap().tournament;
        assert_eq!((own.rounds, own.games, own.rounds_per_opening), expected, "{flags}");
    }
}

#[test]
fn zero_is_no_limit() {
    let flags = "-engine cmd=a -engine cmd=a -each tc=0/1 nodes=0 plies=-1 st=0 -maxmoves 0 \
                 -resign movecount=0 score=1 -openings file=x plies=-1 -concurrency -4000";
    let plan = plan(flags).unwrap();
    assert_eq!(plan.entrants[1].name, "a_2");
    assert_eq!(plan.entrants[1].terms.to_string(), "1");
    assert!(plan.adjudication.max_moves.is_none() && plan.adjudication.resign.is_none());
    assert_eq!((plan.openings.unwrap().plies, plan.concurrency), (None, 1));
}

#[test]
fn the_engines_options_may_name_the_game() {
    let game =
        |flags: &str| plan(&format!("{TWO} {flags}")).map(|plan| plan.entrants[0].launch.rules);
    for (variant, expected) in [
        ("", "filesharing"),
        ("-variant standard", "filesharing"),
        ("-variant filesharing", "filesharing"),
        ("-variant fischerandom", "chess960+filesharing"),
    ] {
        let found = game(&format!("-each option.uci_variant=FileSharing {variant}")).unwrap();
        assert_eq!(found.to_string(), expected);
    }
    assert!(game("-each option.UCI_Variant=nimble -variant dynamic").is_err());
    assert!(game("-engine cmd=c option.UCI_Variant=nimble").is_err());
}

#[test]
fn every_fault_is_reported_once_with_the_nearest_good_word() {
    let flags = "-concurency 2 -each nodez=5 pondr tc=x -tournament guantlet -config fiel=a -zzz";
    let errors = errors(&format!("{TWO} {flags}"));
    let expected = [
        "-concurency: this flag is not supported: did you mean -concurrency?",
        "error: -tournament: did you mean gauntlet?",
        "error: -config: fiel=a: this key is not supported: did you mean file?",
        "error: -zzz: this flag is not supported: see -help",
        "error: -each: nodez=5: this key is not supported: did you mean nodes?",
        "error: -each: pondr: did you mean ponder?",
        "error: -each: tc=x: use [MOVES/]",
    ];
    assert_eq!(errors.lines().count(), expected.len(), "{errors}");
    assert!(errors.lines().zip(expected).all(|(line, start)| line.starts_with(start)), "{errors}");
}

#[test]
fn what_is_doubtful_or_idle_gets_a_warning() {
    for (flags, warning) in [
        ("-each tc=1 st=2", "a has both tc= and st=, and plays at 2/move"),
        ("-concurrency 4096", "may lose on time"),
        ("-tbpieces 5", "-tbpieces does nothing without -tb"),
        ("-crc32 pgn=true", "without -pgnout"),
        ("-sprt elo0=0 elo1=5 model=bayesian", "single games"),
    ] {
        let warnings = plan(&format!("{TWO} {flags}")).unwrap().warnings;
        assert!(warnings[0].contains(warning), "{warnings:?}");
    }
    assert!(
        plan(&format!("{TWO} -concurrency 4096 -force-concurrency")).unwrap().warnings.is_empty()
    );
}

#[test]
fn the_bayesian_model_gives_fastchesss_ratio() {
    use crate::stats::{Points, Tally};
    let sprt = plan(&format!("{TWO} -sprt elo0=0 elo1=30 model=bayesian")).unwrap().sprt.unwrap();
    let mut tally = Tally::default();
    for (points, games, llr) in
        [(Points::Win, 22, "0.00"), (Points::Draw, 3, "0.00"), (Points::Loss, 23, "-0.28")]
    {
        (0..games).for_each(|_| tally.add_game(points));
        assert_eq!(format!("{:.2}", sprt.llr(&tally, Unit::Games)), llr);
    }
}

#[test]
fn quick_stands_for_a_whole_match() {
    let plan = plan("-quick cmd=x cmd=x book=b.epd -rounds 3").unwrap();
    let second = &plan.entrants[1];
    assert_eq!((second.name.as_str(), second.terms.to_string().as_str()), ("x2", "10+0.1"));
    assert!(plan.recover && plan.reporting.cutechess && plan.openings.unwrap().shuffled);
    assert_eq!((plan.tournament.rounds, plan.adjudication.draw.unwrap().after_move), (3, 30));
    assert!(errors("-quick cmd=x book=b.epd").starts_with("-quick: it needs cmd=PROGRAM twice"));
}
