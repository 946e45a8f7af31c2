//! Whole games over UCI, in every combination of rules and in games from files, with every line checked.

use std::time::{Duration, Instant};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use steeplechase::board::{Game, Move, Position};

use super::{ALL_RULES, check_search, effort, position_command, variant_command};
use crate::gui::Gui;

/// Game `number` has the next rules, and opens with any set-up plies and a few moves.
fn opening(number: usize, engines: &mut [Gui]) -> Game {
    let mut rng = ChaCha8Rng::seed_from_u64(number as u64);
    // A prime step spreads a brief run over all the rules.
    let rules = ALL_RULES[number * 1009 % ALL_RULES.len()];
    let mut game = Game::new(match rules.has_setup() {
        true => Position::start(rules),
        false => *rules.arrays().choose(&mut rng).unwrap(),
    });
    for _ in 0..rng.random_range(0..12) {
        if let Some(&mv) = game.position().legal_moves().choose(&mut rng) {
            game.play(mv).unwrap();
        }
    }
    for engine in engines {
        engine.send(&variant_command(rules)).send("ucinewgame ; isready");
        assert_eq!(engine.until("readyok").errors(), [""; 0]);
    }
    game
}

fn small_engine() -> Gui {
    let mut engine = Gui::start();
    engine.send("setoption name Hash value 1");
    engine
}

#[test]
fn fast_games_have_legal_moves_and_sound_lines() {
    let (mut engine, mut mates, count) = ([small_engine()], 0, effort(32, 10_000));
    for number in 0..count {
        let mut game = opening(number, &mut engine);
        while game.ending().is_none() {
            let nodes = 30 << ((number + game.moves().len()) % 5);
            engine[0].send(&format!("{} ; go nodes {nodes}", position_command(&game)));
            game.play(check_search(&game, &engine[0].until("bestmove"))[0]).unwrap();
        }
        mates += usize::from(game.winner().is_some());
    }
    assert!(mates > count / 4, "too few mates to have tried their lines: {mates}");
}

/// A game on the clock between two engines.
struct Table<'a> {
    engines: &'a mut [Gui; 2],
    clocks: [Duration; 2],
    increment: Duration,
    /// The reply on which each engine is pondering.
    guesses: [Option<Move>; 2],
}

impl Table<'_> {
    fn go(&mut self, side: usize, game: &Game, mode: &str) {
        let ([white, black], increment) =
            (self.clocks.map(|time| time.as_millis()), self.increment.as_millis());
        let clocks = format!("wtime {white} btime {black} winc {increment} binc {increment}");
        self.engines[side].send(&format!("{} ; go {mode} {clocks}", position_command(game)));
    }

    /// Ends any pondering, on the engine's own time if it guessed wrong.
    fn stop_pondering(&mut self, side: usize) {
        if self.guesses[side].take().is_some() {
            self.engines[side].send("stop").until("bestmove");
        }
    }

    fn play_move(&mut self, game: &mut Game, ponders: bool) {
        let (side, started) = (game.position().turn().fold_wb(0, 1), Instant::now());
        if self.guesses[side].take_if(|guess| game.moves().last() == Some(guess)).is_some() {
            self.engines[side].send("ponderhit");
        } else {
            self.stop_pondering(side);
            self.go(side, game, "");
        }
        let output = self.engines[side].until("bestmove");
        let left = self.clocks[side].checked_sub(started.elapsed());
        self.clocks[side] =
            left.unwrap_or_else(|| panic!("lost on time: {game:?}")) + self.increment;
        let line = check_search(game, &output);
        game.play(line[0]).unwrap();
        if let Some(&guess) = line.get(1).filter(|_| ponders && !game.position().in_setup()) {
            let mut expected = game.clone();
            expected.play(guess).unwrap();
            self.go(side, &expected, "ponder");
            self.guesses[side] = Some(guess);
        }
    }
}

/// The brief run has clocks that even a busy machine keeps to. The full one needs idle cores.
fn play_on_the_clock(numbers: impl Iterator<Item = usize>, ponders: bool) {
    let [time, increment] =
        [effort(3000, 300), 3].map(|millis| Duration::from_millis(millis as u64));
    let mut engines = [small_engine(), small_engine()];
    for number in numbers {
        let mut game = opening(number, &mut engines);
        let mut table =
            Table { engines: &mut engines, clocks: [time; 2], increment, guesses: [None; 2] };
        while game.ending().is_none() && game.moves().len() < effort(24, usize::MAX) {
            table.play_move(&mut game, ponders);
        }
        (0..2).for_each(|side| table.stop_pondering(side));
    }
}

#[test]
fn no_game_is_lost_on_time() {
    let half = |first| play_on_the_clock((first..effort(1, 900)).step_by(2), false);
    std::thread::scope(|scope| {
        scope.spawn(|| half(0));
        half(1);
    });
    play_on_the_clock(900..effort(901, 1000), true);
}
