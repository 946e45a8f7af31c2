//! The game and the position that the GUI set, and the notation in which it wants moves.

use anyhow::{Context, Result};

use crate::board::{Game, Move, Position, Repair, Rules};
use crate::notation::coordinate::{self, Castling};
use crate::notation::fen;

#[derive(Clone)]
pub(super) struct Situation {
    rules: Rules,
    /// `None` after a refused position, since a move for any other would mislead the GUI.
    game: Option<Game>,
    castling: Castling,
}

impl Default for Situation {
    fn default() -> Situation {
        let game = Some(Game::new(Position::start(Rules::CHESS)));
        Situation { rules: Rules::CHESS, game, castling: Castling::Usual }
    }
}

impl Situation {
    /// `UCI_Variant`. A change of game goes to that game's start.
    pub(super) fn set_variant(&mut self, name: &str) -> Result<()> {
        let rules = name.parse()?;
        if rules != self.rules {
            self.rules = rules;
            self.game = Some(Game::new(Position::start(rules)));
        }
        Ok(())
    }

    /// `UCI_Chess960`. Castling from any array is always legal, so only the notation changes.
    pub(super) fn set_chess960(&mut self, on: bool) {
        self.castling = if on { Castling::KingTakesRook } else { Castling::Usual };
    }

    /// Obeys `position`, and tells what was dropped from its FEN. An error leaves no position.
    pub(super) fn set_position(&mut self, command: &uci::Position) -> Result<Vec<Repair>> {
        self.forget_position();
        let (start, repairs) = match &command.fen {
            Some(text) => fen::read_with_repairs(self.rules, text).context("position")?,
            None => (Position::start(self.rules), Vec::new()),
        };
        let mut game = Game::new(start);
        for (ply, text) in (1_usize..).zip(&command.moves) {
            let mv = coordinate::read(game.position(), text);
            game.play(mv.with_context(|| format!("position: ply {ply}"))?)?;
        }
        self.game = Some(game);
        Ok(repairs)
    }

    pub(super) fn forget_position(&mut self) {
        self.game = None;
    }

    pub(super) fn game(&self) -> Result<&Game> {
        self.game.as_ref().context("the last position was refused: send another")
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    pub(super) fn castling(&self) -> Castling {
        self.castling
    }

    /// The text of `moves`, a legal line from the position.
    pub(super) fn write_line(&self, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        let Some(game) = &self.game else { return Vec::new() };
        let mut position = *game.position();
        let write = |mv| {
            let text = coordinate::write(&position, mv, self.castling);
            position = position.after(mv);
            text
        };
        moves.into_iter().map(write).collect()
    }
}
