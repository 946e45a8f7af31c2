//! The rules that chess lacks, each in a position that shows it.

use steeplechase::board::{Color, Ending, Game, Position, Rules};
use steeplechase::notation::variants::Variants;
use steeplechase::notation::{coordinate, fen, san};
use steeplechase::search::{Control, Limits, Score, Searcher};

use super::{BUILT_IN, chess_with};

fn played(name: &str, start: &str, moves: &str) -> Game {
    let mut game = Game::new(fen::read(name.parse().unwrap(), start).unwrap());
    for text in moves.split_whitespace() {
        assert_eq!(game.ending(), None, "before {text}");
        game.play(san::read(game.position(), text).unwrap()).unwrap();
    }
    game
}

fn search(game: &Game, nodes: u64) -> (String, Score) {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    let decision = Searcher::new().search(game, &limits, &Control::new(), |_| {});
    (san::write(game.position(), decision.best.unwrap()), decision.score)
}

#[test]
fn every_built_in_game_is_listed_with_a_sentence_and_has_a_perft_count() {
    let (list, counts) =
        (crate::common::succeed(&["variants"]), include_str!("../../data/perft-variants.txt"));
    let rows = list.lines().map(|line| line.split_once(' ').unwrap());
    let mut names: Vec<_> =
        rows.inspect(|row| assert!(row.1.ends_with('.'))).map(|row| row.0).collect();
    names.sort_unstable();
    assert_eq!(names.join(" "), BUILT_IN);
    assert!(names.iter().all(|name| counts.contains(&format!("\n{name} "))));
}

#[test]
fn each_new_ending_names_its_winner() {
    use {Color::*, Ending::*};
    let (palace, cycle) = ("4k4/9/9/9/9/9/9/9/9/R2K5 w", "Ra10+ Ke9 Ra9+ Ke10 ");
    let chase = "Rb5 Ca8 Ra5 Cb8 ".repeat(2);
    for (name, start, moves, ending, winner) in [
        ("atomic", "4k3/3n4/8/8/8/8/8/3RK3 w", "Rxd7", Explosion, White),
        ("antichess", "8/8/8/8/8/8/1p6/R7 b", "bxa1=K", Giveaway, White),
        ("horde", "4k3/4P3/8/8/8/8/8/8 b", "Kxe7", Extinction, Black),
        ("shatranj", "4k3/8/8/8/r7/8/8/R3K3 w", "Rxa4 Kd8", BareKing, White),
        ("armageddon", "4k3/8/8/8/8/8/8/4K3 w", "", InsufficientMaterial, Black),
        ("suicide", "8/8/8/p7/P7/8/7p/8 w", "", Stalemate, White),
        ("minishogi", "k4/2G2/1G3/5/4K[P] w", "P@a4", PawnDropMate, Black),
        ("minishogi", "k4/5/5/5/4K w", &"Kd1 Kb5 Ke1 Ka5 ".repeat(3), RepetitionLimit, Black),
        ("xiangqi", palace, &(cycle.repeat(2) + "Ra10+"), PerpetualCheck, Black),
        ("xiangqi", "4k4/9/1c7/9/9/R8/9/9/9/3K5 w", &chase, Chase, Black),
    ] {
        let game = played(name, start, moves);
        assert_eq!((game.ending(), game.winner()), (Some(ending), Some(winner)), "{name} {moves}");
    }
}

#[test]
fn the_search_knows_each_way_to_win() {
    for (name, start, moves) in [
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/4K3[N] w", 1),
        ("crazyhouse", "5r1k/6pp/8/8/2B5/8/8/4K3[QN] w", 2),
        ("atomic", "rnbqkbnr/pppp1ppp/8/4p1N1/8/8/PPPPPPPP/RNBQKB1R w KQkq", 1),
        ("antichess", "8/8/8/8/8/r7/8/1R5R w", 3),
        ("extinction", "rnbqkbnr/ppp1pppp/8/8/8/8/PPP1PPPP/RNBQKBNR w KQkq", 1),
        ("shogi", "4k4/9/4P4/9/9/9/9/9/4K4[G] w", 1),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/R3K4 w", 1),
        ("breakthrough", "7p/8/P7/8/8/8/8/8 w", 2),
    ] {
        let (_, score) = search(&played(name, start, ""), 60_000);
        assert!(
            matches!(score, Score::Mate(found @ 1..) if found <= moves),
            "{name} {start}: {score}"
        );
    }
}

#[test]
fn a_fork_of_two_last_pieces_is_followed_past_the_horizon() {
    let game = played("extinction", "q3k1nr/pb4pp/8/3N4/8/8/PPPPPPPP/R1BQK2R w", "");
    let mut limits = Limits::default();
    limits.depth = Some(1);
    let decision = Searcher::new().search(&game, &limits, &Control::new(), |_| {});
    assert_eq!(decision.score, Score::Mate(2));
}

#[test]
fn the_search_keeps_clear_of_what_would_lose() {
    assert_ne!(search(&played("minishogi", "k4/2G2/1G3/5/4K[P] w", ""), 2000).0, "P@a4#");
    let checks = "Ra10+ Ke9 Ra9+ Ke10 ".repeat(2);
    let mut game = played("xiangqi", "4k4/9/9/9/9/9/8r/9/9/R2K5 w", &checks);
    assert_ne!(search(&game, 5000).0, "Ra10+");
    game = played("xiangqi", "4k4/9/1c7/9/9/R8/9/9/9/3K5 w", "Rb5 Ca8 Ra5 Cb8 Rb5 Ca8");
    let (chase, mut limits) = (san::read(game.position(), "Ra5").unwrap(), Limits::default());
    (limits.depth, limits.lines) = (Some(1), 99);
    Searcher::new().search(&game, &limits, &Control::new(), |it| assert_ne!(it.moves[0], chase));
}

#[test]
fn new_kinds_of_move_have_their_texts() {
    let gates = "4k3/8/8/8/8/8/8/4K1NR[Hh] w KG";
    for (name, start, uci, text, after) in [
        ("seirawan", gates, "g1f3h", "Nf3/H", "4k3/8/8/8/8/5N2/8/4K1HR[h] b K"),
        (
            "seirawan",
            "4k3/8/8/8/8/8/8/4K2R[H] w K",
            "h1e1h",
            "O-O/Hh1",
            "4k3/8/8/8/8/8/8/5RKH[] b -",
        ),
        ("minishogi", "k4/3P1/5/5/4K w", "d4d5+", "Pd5=G", "k2+P1/5/5/5/4K[] b -"),
        ("kyotoshogi", "k4/5/5/5/4K[L] w", "+L@c2", "+L@c2", "k4/5/5/2+L2/4K[] b -"),
        ("crazyhouse", "Q~k6/8/8/8/8/8/8/4K3 b", "b8a8", "Kxa8", "k7/8/8/8/8/8/8/4K3[p] w -"),
    ] {
        let position = fen::read(name.parse().unwrap(), start).unwrap();
        let mv = coordinate::read(&position, uci).unwrap();
        assert_eq!(coordinate::write(&position, mv, Default::default()), uci);
        assert_eq!((san::write(&position, mv), san::read(&position, text)), (text.into(), Ok(mv)));
        assert!(fen::write(&position.play(mv).unwrap()).starts_with(after), "{name} {uci}");
    }
}

#[test]
fn the_inventors_rules_join_the_new_games() {
    let swapped = played("crazyhouse+filesharing", "4k3/8/8/4p3/8/8/8/4K3[P] w", "P@e4 e4/s");
    assert!(fen::write(swapped.position()).starts_with("4k3/8/8/4P3/4p3/"));
    let dropped =
        played("crazyhouse+nimble", "4k3/8/8/8/8/8/4n3/4K3 w - - 0 1 e2:5", "Kxe2 Kd8 N@a1");
    assert!(dropped.position().men().all(|(_, man)| man.jumps() == 0));
    played("capablanca+dynamic", "5k4/10/10/8p1/8P1/10/10/5K4 w", "ig5");
    let set_up = Position::start("jockey+atomic".parse().unwrap());
    assert_eq!(set_up.perft(8), 17_280);
}

#[test]
fn a_game_that_needs_another_rule_is_refused_with_its_name() {
    for (parent, rule) in
        [("makruk", "countingRule"), ("duck", "wallingRule"), ("bughouse", "twoBoards")]
    {
        let file = Variants::read(&format!("[mine:{parent}]\n[child:mine]\n")).unwrap();
        for error in [parent.parse::<Rules>(), file.rules("mine"), file.rules("child")] {
            assert!(error.unwrap_err().to_string().contains(rule), "{parent}");
        }
    }
}

#[test]
fn a_file_keeps_its_own_game_under_a_new_name_and_its_stored_name() {
    let own = Variants::read("[atomic:chess]\nking = k:KN\n").unwrap().rules("atomic").unwrap();
    assert_eq!(Position::start(own).legal_moves().len(), 22);
    assert_eq!(own.portable().parse(), Ok(own));
    // Release 0.2.0 left such keys out.
    assert_eq!(
        chess_with("dropNoDoubled = z\nnMoveRule = 9").portable(),
        "mine(1;chess;nMoveRule=9)"
    );
}

#[test]
fn a_hand_has_a_limit_and_needs_a_game_with_hands() {
    let error = |game: &str, held: usize| {
        let text = format!("4k3/8/8/8/8/8/8/4K3[{}] w", "Q".repeat(held));
        fen::read(game.parse().unwrap(), &text).err().map(|error| error.to_string())
    };
    assert_eq!(error("crazyhouse", 120), None);
    assert!(error("crazyhouse", 121).unwrap().contains("at most 120"));
    assert!(error("atomic", 1).is_some());
}

#[test]
fn a_position_with_over_a_thousand_moves_is_searched_whole() {
    let pieces = "acdefghijlmostuvwxyz"
        .chars()
        .zip(1..)
        .map(|(it, n)| format!("customPiece{n} = {it}:mW\n"));
    let start = "startFen = 6rk/6pp/8/8/8/8/8/K7[ACDEFGHIJLMOSTUVWXYZN] w\npieceDrops = true";
    let game = Game::new(Position::start(chess_with(&(pieces.collect::<String>() + start))));
    assert_eq!(game.position().legal_moves().len(), 21 * 59 + 3);
    assert_eq!(search(&game, 20_000), ("N@f7#".into(), Score::Mate(1)));
}
