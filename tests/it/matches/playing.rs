//! Matches between engines that behave.

use steeplechase::board::MoveKind;
use steeplechase::notation::pgn::Outcome;

use super::{SELVES, Venue, assert_has, results, tag};
use crate::common::succeed;

#[test]
fn selfplay_shows_the_set_up_the_moves_and_the_result() {
    for [flag, limit] in [["--movetime", "1"], ["--nodes", "300"], ["--depth", "1"]] {
        let output = succeed(&["selfplay", "jockey", flag, limit]);
        for part in
            ["JockeyChess", "White places B@", "A coin picks Q@", "\n1. ", "Fen: ", "Result: "]
        {
            assert_has(&output, part);
        }
    }
}

#[test]
fn every_game_is_played_to_its_end() {
    let games = "chess chess960 jockey queenswap dynamic dynamic-rank4 dynamic-rank5 chess4 \
                 filesharing nimble nimble-practice nimble-duck chess960+filesharing+nimble";
    for game in games.split(' ') {
        let venue = Venue::new();
        assert_has(&venue.run(&format!("{SELVES} -variant {game} -rounds 1"), 0), "Games: 2, ");
        for record in venue.games() {
            assert_eq!(record.game.start().rules(), game.parse().unwrap());
            assert_eq!(tag(&record, "Termination"), "normal", "{game}");
            assert_eq!(record.outcome, Outcome::of(&record.game));
        }
    }
}

#[test]
fn the_coin_falls_the_same_way_for_both_games_of_a_pair() {
    let venue = Venue::new();
    venue.write("book.pgn", "1. B@a1 B@f8 2. B@f1 N@b8 3. N@g1 R@c8 4. R@h1 *\n");
    venue.run(
        &format!("{SELVES} -variant jockey -openings file=book.pgn -rounds 8 -srand 1 -maxmoves 1"),
        0,
    );
    let coins: Vec<_> = venue.games().iter().map(|record| record.game.moves()[7]).collect();
    assert!(coins.chunks(2).all(|pair| pair[0] == pair[1]), "{coins:?}");
    assert!(coins.iter().any(|&coin| coin != coins[0]), "{coins:?}");
}

#[test]
fn each_kind_of_limit_reaches_the_engine() {
    for (limit, go) in [
        ("tc=2/0:0.3+0.01", "go wtime 310 btime 310 winc 10 binc 10 movestogo 2"),
        ("st=0.02", "go movetime 20"),
        ("plies=2", "go depth 2"),
    ] {
        let venue = Venue::new();
        let flags =
            "-rounds 1 -maxmoves 3 -log file=log engine=true -engine cmd=self -engine cmd=self";
        let output = venue.run(&format!("{flags} -each {limit} timemargin=60000"), 0);
        assert_has(&output, "(steeplechase_2 vs steeplechase): 1/2-1/2 {Draw by adjudication}");
        assert_has(&venue.read("log"), &format!("steeplechase < {go}\n"));
        let comment = &venue.games()[0].comments[&1];
        assert!(comment.starts_with(['+', '-']) && comment.contains('/') && comment.ends_with('s'));
    }
}

#[test]
fn shards_play_the_games_of_the_whole_and_their_files_merge() {
    let flags = format!("{SELVES} -variant chess960 -rounds 5 -srand 3");
    let (whole, shards) = (Venue::new(), Venue::new());
    let output = whole.run(&flags, 0);
    for shard in 1..=3 {
        shards.run(&format!("{flags} -shard {shard}/3"), 0);
    }
    let mut games = shards.games();
    games.sort_by_key(|record| tag(record, "Round").to_owned());
    assert!(games.iter().map(|own| &own.game).eq(whole.games().iter().map(|own| &own.game)));
    let merged = succeed(&["stats", shards.path("games.pgn").to_str().unwrap()]);
    assert_eq!(results(&format!("\n{merged}")), results(&output));
}

#[test]
fn a_tournament_ranks_its_engines() {
    let flags =
        format!("{SELVES} -engine cmd=self name=c depth=1 restart=on -rounds 1 -maxmoves 2");
    let output = Venue::new().run(&flags, 0);
    assert_has(&output, "Finished game 6 (c vs b)");
    assert_has(&output, "Rank Name");
    let output = Venue::new().run(&format!("{flags} -tournament gauntlet -seeds 1"), 0);
    assert_has(&output, "Started game 4 of 4 (c vs a)");
}

#[test]
fn cute_chess_lines_are_printed_on_request() {
    let flags = "-rounds 1 -maxmoves 1 -output format=cutechess -sprt elo0=0 elo1=5";
    let output = Venue::new().run(&format!("{SELVES} {flags}"), 0);
    for part in ["Score of a vs b: 0 - 0 - 2  [0.500] 2\n", "Elo difference: ", "SPRT: llr "] {
        assert_has(&output, part);
    }
}

#[test]
fn the_referee_moves_for_a_blind_engine_that_has_no_move_of_chess() {
    let venue = Venue::new();
    venue.write("book.epd", "7k/5Q2/8/2p5/2P5/8/8/K7 b - -\n");
    let flags =
        "-variant filesharing -openings file=book.epd -each blind=true -log file=log engine=true";
    let output = venue.run(&format!("{SELVES} {flags} -rounds 1"), 0);
    assert_has(&output, "a plays blind");
    assert_has(&output, "a blind, b blind):");
    let record = &venue.games()[0];
    assert_eq!(record.game.moves()[0].kind(), MoveKind::PawnSwap);
    assert_eq!(record.comments[&1], "moved by the referee");
    assert_eq!(tag(record, "BlackBlind"), "true");
    assert_has(&venue.read("log"), "a < position fen 7k/5Q2/8/2P5/2p5/8/8/K7 w - - 0 2\n");
    assert!(!venue.read("log").contains("setoption"));
}

#[test]
fn repeated_games_get_a_warning() {
    let output = Venue::new().run(&format!("{SELVES} -rounds 3 -maxmoves 5"), 0);
    assert_eq!(output.matches("the error margins are false").count(), 1);
    assert_has(&output, "steeplechase book --variant chess");
    let varied = Venue::new().run(&format!("{SELVES} -rounds 3 -maxmoves 5 -variant chess960"), 0);
    assert!(!varied.contains("warning"), "{varied}");
}

#[test]
fn any_name_gives_valid_pgn() {
    let venue = Venue::new();
    let engines = "-engine cmd=self name=\"a\\}\n[ -engine cmd=self";
    venue.run(&format!("{engines} -each depth=1 -rounds 1 -maxmoves 1"), 0);
    assert_eq!(tag(&venue.games()[0], "White"), "\"a\\} [");
}

#[test]
fn a_bad_flag_is_an_error_that_names_it() {
    for (flags, cause) in [
        ("-tb /tables", "-tb: /tables"),
        ("-tb .", "there are no Syzygy tables"),
        ("-resultformat wide", "-resultformat: this flag is not supported"),
        ("-use-affinity 2-1", "-use-affinity: \"1\" is not"),
        ("-each pondering=true", "pondering=true: this key is not supported: did you mean ponder?"),
        ("-each proto=xboard", "only uci"),
        ("-each tc=fast", "tc=fast: use"),
        ("-each option.UCI_Variant=jockey -variant nimble", "-variant is nimble"),
        ("-each option.Hash=0", "option Hash takes"),
        ("-engine cmd=self", "engine 3: it needs a limit"),
        ("-rounds -1", "-rounds: \"-1\" is not"),
        ("-recover yes", "-recover: it takes no value"),
        ("-shard 3/2", "-shard"),
        ("-variant nonesuch", "unknown game"),
        ("-variant nimble -each blind=true", "cannot play nimble blind"),
        ("-sprt elo0=5 elo1=0", "-sprt"),
        ("-openings file=nowhere.epd", "nowhere.epd"),
        ("-pgnout notation=fan", "use san or lan or uci"),
        ("-pgnout match_line=(", "match_line=(: "),
        ("-epdout games.pgn", "are the same file"),
        ("-tournament knockout -shard 1/2", "takes no -shard"),
    ] {
        let output = Venue::new().run(&format!("{SELVES} {flags}"), 1);
        assert_has(&output, cause);
        assert!(!output.contains("Started"), "{output}");
    }
    assert_has(&succeed(&["match", "-help"]), "-shard K/N");
}
