//! Playing below full strength, and the chances that go with a score.

use steeplechase::board::{Color, Game, Position, Rules};
use steeplechase::notation::fen;
use steeplechase::search::{Control, Limits, Score, Searcher, Strength};

use crate::gui::pipe;

#[test]
fn a_much_higher_level_wins_from_either_side() {
    let mut searcher = Searcher::new();
    searcher.set_seed(Some(1));
    for (low, high, stronger) in [(0, 6, Color::White), (0, 6, Color::Black), (6, 14, Color::Black)]
    {
        let (mut game, mut limits) = (Game::new(Position::start(Rules::CHESS)), Limits::default());
        while game.ending().is_none() {
            limits.strength =
                Strength::level(if game.position().turn() == stronger { high } else { low });
            searcher.clear();
            game.play(searcher.search(&game, &limits, &Control::new(), |_| {}).best.unwrap())
                .unwrap();
        }
        assert_eq!(game.winner(), Some(stronger), "level {high} against {low}");
    }
}

#[test]
fn the_rating_takes_the_level_s_place_only_while_it_is_switched_on() {
    let nodes =
        |options: &str| pipe(&format!("{options} ; go nodes 50000")).last_report().nodes.unwrap();
    let (rating, limit) =
        ("setoption name UCI_Elo value 1900", "setoption name UCI_LimitStrength value true");
    assert_eq!(nodes(rating), 50_000);
    assert!(nodes("setoption name Skill Level value 10") < 5_000);
    assert_eq!(nodes(&format!("{rating} ; {limit}")), nodes("setoption name Skill Level value 10"));
}

#[test]
fn a_low_level_tries_harder_only_against_a_king_with_no_pieces() {
    let nodes = |game: &str, start: &str| {
        let level = "setoption name Skill Level value 0";
        let lines = format!("setoption name UCI_Variant value {game} ; {level} ; position {start}");
        pipe(&format!("{lines} ; go nodes 50000")).last_report().nodes.unwrap()
    };
    assert!(nodes("crazyhouse", "fen 8/8/8/4k3/8/8/8/KR6[] w - -") > 2000);
    assert!(nodes("crazyhouse", "fen 8/8/8/4k3/8/8/8/KR6[q] w - -") < 2000);
    assert!(nodes("horde", "startpos moves e4e5") < 2000);
}

#[test]
fn ninety_centipawns_are_an_even_chance_to_win() {
    assert_eq!(Score::Centipawns(90).chances()[0], 500);
    assert_eq!(Score::Centipawns(-90).chances()[2], 500);
    assert_eq!(Score::Centipawns(i32::MIN).chances(), Score::Mate(0).chances());
    assert_eq!(pipe("go depth 2").last_report().wdl, None);
    let shown =
        pipe("setoption name UCI_ShowWDL value true ; go depth 2").last_report().wdl.unwrap();
    assert_eq!(shown.win + shown.draw + shown.loss, 1000);
}

#[test]
fn a_club_level_mates_a_bare_king() {
    let mut searcher = Searcher::new();
    for (seed, piece) in (1..=10).zip(["R1", "Q1", "RP"].into_iter().cycle()) {
        let (back, second) = piece.split_at(1);
        let start = format!("8/8/8/4k3/8/8/{second}7/K{back}6 w - - 0 1").replace("/17/", "/8/");
        let mut game = Game::new(fen::read(Rules::CHESS, &start).unwrap());
        let mut limits = Limits::default();
        limits.nodes = Some(1_000 * (seed + 4));
        searcher.set_seed(Some(seed));
        while game.ending().is_none() {
            limits.strength = game.position().turn().fold_wb(Strength::elo(1500), Strength::FULL);
            let decision = searcher.search(&game, &limits, &Control::new(), |_| {});
            game.play(decision.best.unwrap()).unwrap();
        }
        assert_eq!(game.winner(), Some(Color::White), "{start}, seed {seed}");
    }
}
