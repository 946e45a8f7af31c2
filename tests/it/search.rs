//! The search, through the library's interface.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use steeplechase::board::{Ending, Game, Position, Rules};
use steeplechase::notation::{fen, san};
use steeplechase::search::{Control, Decision, Limits, Score, Searcher};

use crate::lines::check_report;
use crate::variants::chess_with;

fn game(rules: &str, start: &str, moves: &str) -> Game {
    let rules = rules.parse().unwrap();
    let start =
        if start.is_empty() { Position::start(rules) } else { fen::read(rules, start).unwrap() };
    let mut game = Game::new(start);
    for text in moves.split_whitespace() {
        game.play(san::read(game.position(), text).unwrap()).unwrap();
    }
    game
}

fn to_depth(depth: u32) -> Limits {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    limits
}

fn decide(game: &Game, limits: &Limits) -> Decision {
    Searcher::new().search(game, limits, &Control::new(), |_| {})
}

fn verdict(game: &Game, depth: u32) -> (String, Score) {
    let decision = decide(game, &to_depth(depth));
    (san::write(game.position(), decision.best.unwrap()), decision.score)
}

fn centipawns(score: Score) -> i32 {
    let Score::Centipawns(value) = score else { panic!("unexpected {score:?}") };
    value
}

#[test]
fn every_combination_is_played_with_sound_lines() {
    let mut searcher = Searcher::new();
    searcher.set_hash(1).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut limits, mut mates) = (Limits::default(), 0);
    limits.nodes = Some(1200);
    for rules in Rules::all() {
        limits.lines = rng.random_range(1..3);
        let mut game = Game::new(*rules.arrays().choose(&mut rng).unwrap());
        while game.ending().is_none() && game.moves().len() < 100 {
            // Black plays at random, so that mates come up.
            let mut mv = *game.position().legal_moves().choose(&mut rng).unwrap();
            if game.position().turn().is_white() {
                let mut first = None;
                let decision = searcher.search(&game, &limits, &Control::new(), |report| {
                    check_report(&game, report);
                    first = if report.rank == 1 { Some(report.moves[0]) } else { first };
                });
                assert_eq!(decision.best, first);
                mv = first.unwrap();
            }
            game.play(mv).unwrap();
        }
        mates += usize::from(game.ending() == Some(Ending::Checkmate));
    }
    assert!(mates >= 150, "only {mates} of 160 games against random moves were won");
}

#[test]
fn mates_have_their_exact_distance() {
    let ladder = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1";
    assert_eq!(verdict(&game("chess", ladder, ""), 10).1, Score::Mate(2));
    assert_eq!(verdict(&game("chess", ladder, "Ra7"), 10), ("Kg8".into(), Score::Mate(-1)));
}

/// The depths at which a search for a mate in `moves` first sees any mate, and that one.
fn depths_of_mate(start: &str, moves: i32) -> (u32, u32) {
    let (mut limits, mut first) = (Limits::default(), None);
    limits.mate = Some(moves as u32);
    let decision =
        Searcher::new().search(&game("chess", start, ""), &limits, &Control::new(), |report| {
            first = first.or(matches!(report.score, Score::Mate(_)).then_some(report.depth));
        });
    assert_eq!(decision.score, Score::Mate(moves));
    (first.unwrap(), decision.depth)
}

#[test]
fn a_sacrifice_that_shortens_a_mate_is_soon_found() {
    let (any, shortest) = depths_of_mate("4r2k/6pp/8/6N1/2Q5/8/6PP/7K w - - 0 1", 4);
    assert!(shortest <= any + 3, "a mate at depth {any}, but the shortest only at {shortest}");
}

#[test]
fn a_search_for_mate_sees_zugzwang_and_gives_up_where_there_is_none() {
    assert!(depths_of_mate("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2).1 <= 8);
    let mut limits = Limits::default();
    limits.mate = Some(1);
    assert_eq!(decide(&game("chess", "8/p7/P7/8/8/8/6k1/1K6 w - -", ""), &limits).depth, 16);
}

#[test]
fn a_remembered_mate_that_comes_too_late_gives_no_score() {
    let mut searcher = Searcher::new();
    for clock in [0, 92] {
        let game = game("chess", &format!("8/8/8/8/8/2k5/8/K2Q4 w - - {clock} 80"), "");
        searcher.search(&game, &to_depth(18), &Control::new(), |report| {
            assert!(!matches!(report.score, Score::Centipawns(10_000..)), "{report:?}");
        });
    }
}

#[test]
fn the_fifty_move_rule_draws_but_mate_comes_first() {
    let ladder = |clock| game("chess", &format!("7k/8/8/8/8/8/R7/1R4K1 w - - {clock} 80"), "");
    assert_eq!(verdict(&ladder(97), 10).1, Score::Mate(2));
    assert_eq!(verdict(&ladder(98), 10).1, Score::Centipawns(0));
    assert_eq!(verdict(&ladder(100), 10).1, Score::Mate(2), "asked to play on, it plays to win");
}

#[test]
fn only_a_third_occurrence_in_the_game_saves_a_lost_position() {
    let start = "6nk/6pp/8/8/8/8/1Q3PPP/RR4K1 w - - 0 1";
    let twice = game("chess", start, "Kf1 Nf6 Kg1 Ng8 Kf1 Nf6 Kg1");
    assert_eq!(verdict(&twice, 6), ("Ng8".into(), Score::Centipawns(0)));
    assert_ne!(verdict(&game("chess", start, "Kf1 Nf6 Kg1"), 6).1, Score::Centipawns(0));
}

#[test]
fn a_swap_or_a_jump_wins_what_chess_cannot() {
    let now_or_never = "8/p2k4/P7/8/8/8/8/1K6 w - - 0 1";
    assert_eq!(verdict(&game("filesharing", now_or_never, ""), 8).0, "a7/s");
    let locked = "8/p7/P7/8/8/8/6k1/1K6 w - - 0 1";
    assert!(centipawns(verdict(&game("filesharing", locked, ""), 8).1) > 300);
    assert!(centipawns(verdict(&game("dynamic", locked, ""), 8).1) > 300);
    assert!(centipawns(verdict(&game("chess", locked, ""), 8).1) < 300);
}

#[test]
fn in_antichess_a_deeper_search_thinks_more_of_spare_pieces() {
    for (turn, sign) in [("b", 1), ("w", -1)] {
        let game = game("antichess", &format!("rnb1k3/pppp4/8/8/8/8/6PP/7K {turn} - - 0 1"), "");
        let [shallow, deep] = [3, 8].map(|depth| sign * centipawns(verdict(&game, depth).1));
        assert!(deep > shallow + 50, "{turn}: {shallow}, then {deep}");
    }
}

#[test]
fn a_bare_king_is_mated_without_tables() {
    let (mut searcher, mut limits) = (Searcher::new(), Limits::default());
    limits.nodes = Some(20_000);
    let armies = [("KQ6", 30, 25), ("KR6", 50, 42), ("KBB5", 60, 50), ("KBN5", 100, 75)];
    for (men, most_plies, mean_plies) in armies {
        let lengths = ["8/8/8/4k3", "8/8/5k2/8", "8/4k3/8/8", "8/8/3k4/8"].map(|prey| {
            let mut game = game("chess", &format!("{prey}/8/8/8/{men} w - -"), "");
            while game.ending().is_none() {
                game.play(searcher.search(&game, &limits, &Control::new(), |_| {}).best.unwrap())
                    .unwrap();
            }
            assert!(game.winner().is_some(), "{men} against {prey}");
            game.moves().len()
        });
        assert!(lengths.iter().all(|&plies| plies < most_plies), "{men}: {lengths:?}");
        assert!(lengths.iter().sum::<usize>() < 4 * mean_plies, "{men}: {lengths:?}");
    }
}

#[test]
fn the_last_rook_goes_where_the_two_arrays_average_best() {
    for plies in ["B@a1 B@f8 B@f1 N@b8 N@g1 R@c8", "B@a1 B@f8 B@f1 N@c8 N@g1 R@h8"] {
        let game = game("jockey", "", plies);
        let alone = |array| centipawns(decide(&Game::new(array), &to_depth(7)).score);
        let average = |mv| {
            let coin = game.position().play(mv).unwrap();
            coin.legal_moves().into_iter().map(|toss| alone(coin.play(toss).unwrap())).sum::<i32>()
                / 2
        };
        let averages: Vec<i32> = game.position().legal_moves().into_iter().map(average).collect();
        let decision = decide(&game, &to_depth(7));
        let best = *averages.iter().max().unwrap();
        assert!(averages.iter().any(|&other| other < best), "the choice must matter");
        assert_eq!(average(decision.best.unwrap()), best);
        assert!((centipawns(decision.score) - best).abs() <= 1);
    }
}

#[test]
fn every_placement_can_be_rated() {
    let (mut limits, mut last) = (to_depth(1), Vec::new());
    limits.lines = 20;
    Searcher::new().search(&game("jockey", "", ""), &limits, &Control::new(), |report| {
        last.extend((report.depth == 1).then(|| (centipawns(report.score), report.moves.len())));
    });
    assert_eq!(last.len(), 6);
    assert!(last.is_sorted_by(|a, b| a.0 >= b.0) && last.iter().all(|line| line.1 == 7));
}

#[test]
fn a_set_up_may_lead_to_a_mate_or_end_the_game() {
    let start = "rn2bn1b/pppppppp/8/8/8/8/PPPPPPPP/RN2BN1B[KQRkqr] w - - 0 1";
    let frozen = "mobilityRegionWhitePawn = *2\nmobilityRegionWhiteKnight = *1";
    for (rules, score) in [
        ("nightrider".parse().unwrap(), 10_000),
        (chess_with("flagPiece = k\nflagRegionWhite = *1"), 10_000),
        (chess_with("flagPiece = k\nflagRegionBlack = *8"), -10_000),
        (chess_with(frozen), 0),
        (chess_with(&format!("{frozen}\nstalemateValue = win")), 10_000),
    ] {
        let rules = rules.join("jockey".parse().unwrap()).unwrap();
        let game = Game::new(fen::read(rules, start).unwrap());
        let check = |report: &_| check_report(&game, report);
        let decision = Searcher::new().search(&game, &to_depth(6), &Control::new(), check);
        assert_eq!(decision.score, Score::Centipawns(score), "{rules}");
    }
}

#[test]
fn the_coin_is_fair_and_repeats_for_a_seed() {
    let game = game("jockey", "", "B@a1 B@f8 B@f1 N@b8 N@g1 R@c8 R@h1");
    let tosses = |seed| {
        let mut searcher = Searcher::new();
        searcher.set_seed(Some(seed));
        let mut toss = || searcher.search(&game, &to_depth(3), &Control::new(), |_| {}).best;
        (0..400).map(|_| toss() == Some(game.position().legal_moves()[0])).collect::<Vec<_>>()
    };
    assert!((170..=230).contains(&tosses(1).iter().filter(|&&heads| heads).count()));
    assert_eq!(tosses(1), tosses(1));
    assert_ne!(tosses(1), tosses(2));
}

#[test]
fn a_node_limit_is_exact_and_a_cleared_searcher_repeats_itself() {
    let (game, mut limits) = (game("nimble+filesharing", "", "e4 e5"), Limits::default());
    limits.nodes = Some(30_000);
    let mut searcher = Searcher::new();
    let first = searcher.search(&game, &limits, &Control::new(), |_| {});
    searcher.clear();
    assert_eq!(first.nodes, 30_000);
    assert_eq!(searcher.search(&game, &limits, &Control::new(), |_| {}), first);
}

#[test]
fn several_threads_find_the_same_mate() {
    let game = game("chess", "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1", "");
    let mut searcher = Searcher::new();
    searcher.set_threads(3).unwrap();
    let mut limits = to_depth(24);
    limits.mate = Some(3);
    let decision = searcher.search(&game, &limits, &Control::new(), |r| check_report(&game, r));
    assert_eq!(decision.score, Score::Mate(3));
}

#[test]
fn a_listener_that_panics_leaves_no_thread_searching() {
    let mut searcher = Searcher::new();
    searcher.set_threads(2).unwrap();
    let (game, limits) = (game("chess", "", ""), Limits::default());
    let search = || searcher.search(&game, &limits, &Control::new(), |_| panic!("on purpose"));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(search)).is_err());
}

#[test]
fn a_winner_does_not_check_its_way_back_to_where_it_stood() {
    // After Nh6+ Kh8 only Nf7+ Kg8 keeps the win, and that is the start again.
    let game = game("chess", "3q1bk1/5Npp/8/8/2B5/8/5PPP/6K1 w - - 0 1", "");
    let (mut limits, mut detour) = (to_depth(12), None);
    limits.lines = game.position().legal_moves().len();
    Searcher::new().search(&game, &limits, &Control::new(), |report| {
        if san::write(game.position(), report.moves[0]) == "Nh6+" {
            detour = Some(report.score);
        }
    });
    assert_eq!(detour, Some(Score::Centipawns(0)));
}

#[test]
fn the_best_line_comes_first_at_every_depth_and_when_a_search_is_cut_short() {
    let start = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -";
    let game = Game::new(fen::read("chess".parse().unwrap(), start).unwrap());
    for (lines, nodes) in [(3, 150_000), (5, 31_000), (29, 9_000), (29, 1)] {
        let (mut limits, mut above) = (Limits::default(), i32::MAX);
        (limits.lines, limits.nodes) = (lines, Some(nodes));
        Searcher::new().search(&game, &limits, &Control::new(), |report| {
            let Score::Centipawns(score) = report.score else { panic!("{report:?}") };
            assert!(report.rank == 1 || score <= above, "{report:?} after {above}");
            above = score;
        });
    }
}

#[test]
fn a_search_that_is_cut_short_does_not_play_a_move_that_it_has_seen_mated() {
    // Taking the bait leaves the back rank.
    for start in ["1r4k1/5ppp/8/8/n7/8/5PPP/R5K1 w - -", "4r1k1/5ppp/8/q7/8/8/5PPP/R5K1 w - -"] {
        let (game, mut searcher) = (game("chess", start, ""), Searcher::new());
        let mut limits = Limits::default();
        let takes_bait = (1..200).map(|nodes| {
            limits.nodes = Some(nodes);
            searcher.clear();
            let decision = searcher.search(&game, &limits, &Control::new(), |_| {});
            assert!(matches!(decision.score, Score::Centipawns(_)), "{nodes} nodes in {start}");
            san::write(game.position(), decision.best.unwrap()).starts_with("Rxa")
        });
        let mut choices: Vec<bool> = takes_bait.collect();
        choices.dedup();
        assert!(choices.ends_with(&[true, false]) && choices.len() <= 3, "{choices:?} in {start}");
    }
}

#[test]
fn more_threads_than_cores_are_not_started() {
    let (mut searcher, mut limits) = (Searcher::new(), Limits::default());
    searcher.set_threads(Searcher::MAX_THREADS).unwrap();
    // Each thread takes a thousand nodes before it first looks at the limit.
    limits.nodes = Some(5_000 * std::thread::available_parallelism().unwrap().get() as u64);
    let game = Game::new(
        fen::read("chess".parse().unwrap(), "4k3/pppp4/8/8/8/8/4PPPP/4K3 w - -").unwrap(),
    );
    let decision = searcher.search(&game, &limits, &Control::new(), |_| {});
    assert!(decision.nodes < 2 * limits.nodes.unwrap(), "{decision:?}");
}
