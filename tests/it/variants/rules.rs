//! How the games are played, alone and with the inventors' rules.

use steeplechase::board::{Color, Ending, Game, Position, Rules};
use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::notation::variants::Variants;
use steeplechase::notation::{fen, pgn, san};
use steeplechase::search::{Control, Limits, Score, Searcher};

use super::{BUILT_IN, SAMPLER, chess_with, random_game};
use crate::gui::pipe;
use crate::lines::check_report;

fn all_games() -> Vec<Rules> {
    let file =
        Variants::read(&(SAMPLER.to_owned() + include_str!("../../../examples/jumpers.ini")))
            .unwrap();
    let joined = "3check+filesharing jockey+kingofthehill chess4+torpedo menagerie+nimble-duck \
                  nightrider+nimble-practice chess960+knightmate riders+nimble \
 crazyhouse+filesharing+dynamic+nimble jockey+atomic jockey+crazyhouse capablanca+dynamic \
 chess960+antichess seirawan+nimble xiangqi+nimble";
    let names =
        file.games().map(|(name, _)| name).chain(BUILT_IN.split(' ')).chain(joined.split(' '));
    names.map(|name| file.rules(name).unwrap()).collect()
}

fn moves(position: &Position) -> Vec<String> {
    let write = |mv| coordinate::write(position, mv, Castling::Usual);
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(write).collect();
    moves.sort();
    moves
}

fn played(rules: Rules, start: &str, moves: &str) -> Game {
    let mut game = Game::new(fen::read(rules, start).unwrap());
    for text in moves.split_whitespace() {
        game.play(san::read(game.position(), text).unwrap()).unwrap();
    }
    game
}

#[test]
fn perft_gives_fairy_stockfishs_counts() {
    let variants = Variants::read(SAMPLER).unwrap();
    for line in include_str!("../../data/perft-variants.txt").lines().skip(1) {
        let [name, depth, count, start] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let position = fen::read(variants.rules(name).unwrap(), start).unwrap();
        assert_eq!(position.perft(depth.parse().unwrap()).to_string(), count, "{line}");
    }
}

#[test]
fn chess_from_a_file_has_the_moves_of_the_fast_generator_under_every_rule() {
    let base = chess_with("");
    for (seed, own) in (0..).zip(Rules::all()) {
        let game = random_game(own, seed, 120);
        let mut twin = Position::start(base.join(own).unwrap());
        for (position, mv) in game.plies() {
            assert_eq!(moves(&twin), moves(&position), "{own}: {position:?}");
            twin = twin.play(san::read(&twin, &san::write(&position, mv)).unwrap()).unwrap();
        }
    }
}

#[test]
fn the_example_armies_jump_as_the_built_in_jumpers_do() {
    let file = Variants::read(include_str!("../../../examples/jumpers.ini")).unwrap();
    for rule in ["nimble", "nimble-practice+nimble-duck"] {
        let army = file.rules(&format!("menagerie+{rule}")).unwrap();
        for (position, _) in
            (0..10).flat_map(|seed| random_game(army, seed, 100).plies().collect::<Vec<_>>())
        {
            let Ok(twin) = fen::read(rule.parse().unwrap(), &fen::write(&position)) else {
                panic!()
            };
            let plain = |at: &Position| {
                let is_plain = |mv: &steeplechase::board::Move| {
                    mv.promotion().is_none() && mv.castling_side().is_none()
                };
                let after = |mv| fen::write(&at.play(mv).unwrap());
                let counts = |text: String| {
                    text.split(' ')
                        .enumerate()
                        .filter(|it| it.0 == 0 || it.0 > 5)
                        .map(|it| it.1)
                        .collect::<String>()
                };
                let mut all: Vec<_> =
                    at.legal_moves().into_iter().filter(is_plain).map(after).map(counts).collect();
                all.sort();
                all
            };
            assert_eq!(plain(&position), plain(&twin), "{position:?}");
        }
    }
}

#[test]
fn every_game_survives_fen_san_and_pgn() {
    for rules in all_games() {
        for game in (0..3).map(|seed| random_game(rules, seed, 200)) {
            for (position, mv) in game.plies() {
                assert_eq!(fen::read(rules, &fen::write(&position)), Ok(position), "{rules}");
                assert_eq!(
                    san::read(&position, &san::write(&position, mv)),
                    Ok(mv),
                    "{position:?}"
                );
            }
            let text = pgn::write(&pgn::Record::new(game.clone()));
            let read = pgn::Reader::from_text(&text).next().unwrap().unwrap().record().unwrap();
            assert_eq!(read.game, game, "{text}");
        }
    }
}

#[test]
fn every_game_is_searched_with_legal_lines_to_its_end() {
    let (mut searcher, mut limits) = (Searcher::new(), Limits::default());
    limits.nodes = Some(300);
    for rules in all_games() {
        let mut game = random_game(rules, 1, 10);
        while game.ending().is_none() && game.moves().len() < 150 {
            let best =
                searcher.search(&game, &limits, &Control::new(), |it| check_report(&game, it)).best;
            game.play(best.unwrap()).unwrap();
        }
    }
}

#[test]
fn the_search_goes_for_the_goal() {
    let (mut searcher, mut limits) = (Searcher::new(), Limits::default());
    limits.nodes = Some(20_000);
    for (name, start, moves) in [
        ("3check", "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 1+3 0 1", 1),
        ("kingofthehill", "7k/8/8/8/8/8/4K3/8 w - - 0 1", 2),
        ("racingkings", "8/8/7K/8/8/8/k7/8 w - - 0 1", 2),
    ] {
        let game = played(name.parse().unwrap(), start, "");
        assert_eq!(
            searcher.search(&game, &limits, &Control::new(), |_| {}).score,
            Score::Mate(moves),
            "{name}"
        );
    }
}

#[test]
fn goals_end_the_game() {
    let end = |rules, start, moves| {
        let game = played(rules, start, moves);
        (game.ending(), game.winner())
    };
    let (race, kings) = ("racingkings".parse().unwrap(), "8/k6K/8/8/8/8/8/8 w - - 0 1");
    assert_eq!(end(race, kings, "Kh8"), (None, None));
    assert_eq!(end(race, kings, "Kh8 Ka8"), (Some(Ending::Flag), None));
    assert_eq!(end(race, kings, "Kh8 Ka6"), (Some(Ending::Flag), Some(Color::White)));
    let stalemate = "7k/8/4Q3/8/8/8/8/K7 w - - 0 1";
    let (loses, twofold) = (chess_with("stalemateValue = loss"), chess_with("nFoldRule = 2"));
    assert_eq!(end(loses, stalemate, "Qf7"), (Some(Ending::Stalemate), Some(Color::White)));
    assert_eq!(end(twofold, stalemate, "Kb1 Kh7 Ka1 Kh8"), (Some(Ending::RepetitionLimit), None));
}

#[test]
fn our_own_keys_set_the_inventors_numbers() {
    let facing = "4k3/8/8/1p2p3/1P2P3/8/8/4K3 w - -";
    let jumps = |rules| -> Vec<_> {
        moves(&fen::read(rules, facing).unwrap())
            .into_iter()
            .filter(|it| !it.starts_with("e1"))
            .collect()
    };
    assert_eq!(jumps(chess_with("extraRules = dynamic")), ["b4d5"]);
    assert_eq!(jumps(chess_with("pawnJumpRegion = e*")), ["e4c5"]);
    let knight = |settings: &str| {
        let rules = chess_with(&format!("extraRules = nimble\n{settings}"));
        moves(&fen::read(rules, "4k3/8/8/8/8/8/R7/NR2K3 w - - 0 1 a1:2").unwrap())
            .contains(&"a1b3".into())
    };
    assert_eq!(
        ["", "pieceHeight = r:1", "jumpsForHeight = 0 1 2 3"].map(knight),
        [false, true, true]
    );
}

#[test]
fn a_rule_with_no_meaning_says_why() {
    for (name, reason) in [
        ("berolina+filesharing", "no pawn that steps straight"),
        ("jockey+racingkings", "starts otherwise"),
        ("3check+kingofthehill", "do not combine"),
        ("knightmate+nimble+dynamic+chess960+jockey", "do not combine"),
    ] {
        let error = name.parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn the_engine_takes_a_file_and_confirms_a_game_that_it_does_not_list() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/sampler.ini");
    let [load, pick] = [format!("VariantPath value {file}"), "UCI_Variant value riders".into()]
        .map(|option| format!("setoption name {option}"));
    assert!(pipe(&pick).errors()[0].contains("unknown game"));
    let said = pipe(&format!("uci ; {load} ; {pick} ; position startpos moves b1d5 ; go depth 3"));
    assert_eq!((said.errors().len(), said.best_moves().len()), (0, 1));
    assert_eq!(said.after("info string variant riders files 8 ").len(), 1);
    let listed = said.after("option name UCI_Variant ")[0];
    assert!(listed.contains(" var berolina ") && !listed.contains("riders"), "{listed}");
}
