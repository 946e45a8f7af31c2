//! Random UCI commands, with random pauses.

use std::time::Duration;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use steeplechase::board::{Game, Position, Rules};

use super::{ALL_RULES, check_search, effort, position_command, variant_command};
use crate::gui::Gui;

/// Commands that leave the position alone. `#` stands for a number from 1 to 4.
const ASIDES: [&str; 18] = [
    "isready",
    "uci",
    "ucinewgame",
    "d",
    "eval",
    "",
    "debug on",
    "nonsense #",
    "go perft 2",
    "setoption name Threads value #",
    "setoption name Hash value #",
    "setoption name Hash value -#",
    "setoption name MultiPV value #",
    "setoption name Clear Hash",
    "setoption name Skill Level value #0",
    "setoption name Move Overhead value #",
    "setoption name UCI_Chess960 value true",
    "setoption name UCI_Chess960 value false",
];
const BOUNDED: [&str; 6] = [
    "go depth #",
    "go nodes #00",
    "go movetime #",
    "go wtime #0 btime #0 winc 1 binc 1",
    "go wtime -# btime 0 movestogo #",
    "go depth many",
];
const ENDLESS: [&str; 2] = ["go infinite", "go"];
const PONDERING: [&str; 2] = ["go ponder wtime #0 btime #0", "go ponder depth #"];

/// Sends commands without waiting for answers, and keeps track of what the engine owes.
struct Pest {
    gui: Gui,
    rng: ChaCha8Rng,
    rules: Rules,
    /// `None` after a position that must be refused.
    game: Option<Game>,
    /// The game of each `go` that is not yet answered.
    owed: Vec<Option<Game>>,
    is_endless: bool,
    is_pondering: bool,
    sent: usize,
}

impl Pest {
    fn send(&mut self, command: &str) {
        self.gui.send(&command.replace('#', &self.rng.random_range(1..=4).to_string()));
        self.sent += 1;
        if self.rng.random_bool(0.2) {
            std::thread::sleep(Duration::from_micros(self.rng.random_range(0..3000)));
        }
    }

    fn send_one_of(&mut self, commands: &[&str]) {
        let command = commands.choose(&mut self.rng).unwrap();
        self.send(command);
    }

    fn act(&mut self) {
        match self.rng.random_range(0..100) {
            0..30 => self.send_one_of(&ASIDES),
            30..50 => self.go(&BOUNDED),
            50..56 => {
                self.go(&ENDLESS);
                self.is_endless = true;
            }
            56..62 => {
                self.go(&PONDERING);
                self.is_pondering = true;
            }
            62..70 => self.stop(),
            70..76 => self.ponder_hit(),
            76..90 => self.set_position(),
            90..92 => {
                self.send_one_of(&[
                    "position fen 8/8 w",
                    "position startpos moves a1a1",
                    "position",
                ]);
                self.game = None;
            }
            92..95 => {
                self.rules = *ALL_RULES.choose(&mut self.rng).unwrap();
                self.send(&variant_command(self.rules));
                self.set_position();
            }
            _ => self.collect(),
        }
    }

    fn go(&mut self, commands: &[&str]) {
        self.send_one_of(commands);
        self.owed.push(self.game.clone());
    }

    fn stop(&mut self) {
        self.send("stop");
        (self.is_endless, self.is_pondering) = (false, false);
    }

    fn ponder_hit(&mut self) {
        self.send("ponderhit");
        self.is_pondering = false;
    }

    fn set_position(&mut self) {
        let mut game = Game::new(Position::start(self.rules));
        for _ in 0..self.rng.random_range(0..14_usize).pow(2) {
            if let Some(&mv) = game.position().legal_moves().choose(&mut self.rng) {
                game.play(mv).unwrap();
            }
        }
        self.send(&position_command(&game));
        self.game = Some(game);
    }

    /// Ends only the searches that cannot end by themselves, and checks every answer.
    fn collect(&mut self) {
        if self.is_endless {
            self.stop();
        } else if self.is_pondering {
            self.ponder_hit();
        }
        for game in std::mem::take(&mut self.owed) {
            let output = self.gui.until("bestmove");
            match game {
                Some(game) => drop(check_search(&game, &output)),
                None => assert_eq!(output.best_moves(), ["(none)"]),
            }
        }
    }
}

#[test]
fn every_go_gets_one_legal_move_whatever_else_is_sent() {
    let mut pest = Pest {
        gui: Gui::start(),
        rng: ChaCha8Rng::seed_from_u64(1),
        rules: Rules::CHESS,
        game: Some(Game::new(Position::start(Rules::CHESS))),
        owed: Vec::new(),
        is_endless: false,
        is_pondering: false,
        sent: 0,
    };
    while pest.sent < effort(2_000, 100_000) {
        pest.act();
    }
    pest.collect();
    assert_eq!(pest.gui.finish().best_moves(), [""; 0]);
}
