//! The game and the position that the GUI set, and the notation in which it wants moves.

use anyhow::{Context, Result, anyhow, ensure};

use super::edits;
use super::placement::Placement;
use crate::board::{Game, Move, MoveKind, Position, Rules, RulesError};
use crate::notation::coordinate::{self, Castling};
use crate::notation::variants::Variants;
use crate::notation::{MoveError, excerpt, fen};

pub(super) const NULL_MOVE: &str = "0000";

#[derive(Clone)]
pub(super) struct Situation {
    rules: Rules,
    /// The value of `UCI_Variant`, and whether it was refused. Then there is no game to play.
    variant: String,
    is_refused: bool,
    /// `None` after a refused position, since a move for any other would mislead the GUI.
    game: Option<Game>,
    /// Whether the GUI has been told that this game left the jockey order.
    has_strayed: bool,
    castling: Castling,
}

impl Situation {
    pub(super) fn at_start(rules: Rules, castling: Castling) -> Situation {
        let (variant, game) = (rules.to_string(), Some(Game::new(Position::start(rules))));
        Situation { rules, variant, is_refused: false, game, has_strayed: false, castling }
    }

    /// `UCI_Variant`. A change of game goes to that game's start. An error leaves no game, since
    /// a move of any other would mislead the GUI.
    pub(super) fn set_variant(&mut self, name: &str, variants: &Variants) -> Result<()> {
        let outcome = self.change_game(name, variants);
        (self.variant, self.is_refused) = (name.into(), outcome.is_err());
        outcome.inspect_err(|_| self.forget_position())
    }

    /// Looks `UCI_Variant` up again in new files. If they do not name it, the game stays as it is.
    pub(super) fn set_files(&mut self, variants: &Variants) -> Result<()> {
        match variants.rules(&self.variant) {
            Err(RulesError::Unknown(_)) => Ok(()),
            _ => self.set_variant(&self.variant.clone(), variants),
        }
    }

    fn change_game(&mut self, name: &str, variants: &Variants) -> Result<()> {
        let rules = variants.rules(name)?;
        if self.is_refused || rules != self.rules {
            *self = Situation::at_start(rules, self.castling);
        }
        Ok(())
    }

    /// `UCI_Chess960`. Castling from any array is always legal, so only the notation changes.
    pub(super) fn set_chess960(&mut self, on: bool) {
        self.castling = if on { Castling::KingTakesRook } else { Castling::Usual };
    }

    pub(super) fn new_game(&mut self) {
        self.has_strayed = false;
    }

    /// Obeys `position`, and gives notes for the GUI. An error leaves no position.
    pub(super) fn set_position(&mut self, command: &uci::Position) -> Result<Vec<String>> {
        self.replay(command).inspect_err(|_| self.forget_position()).context("position")
    }

    fn replay(&mut self, command: &uci::Position) -> Result<Vec<String>> {
        self.check_variant()?;
        let (start, repairs) = match &command.fen {
            Some(text) => fen::read_with_repairs(self.rules, text)?,
            None => (Position::start(self.rules), Vec::new()),
        };
        let mut notes: Vec<_> = repairs.iter().map(ToString::to_string).collect();
        self.set_game(Game::new(start));
        for (ply, text) in (1_usize..).zip(&command.moves) {
            self.play(text).with_context(|| format!("ply {ply}"))?;
        }
        let has_strayed = Placement::of(self.game()?).is_some_and(|it| it.has_strayed());
        if has_strayed && !self.has_strayed {
            notes.push(
                "the set-up has left the order of JockeyChess, so this game is Placement Chess"
                    .into(),
            );
        }
        self.has_strayed = has_strayed;
        Ok(notes)
    }

    /// Plays a move in coordinates. After a null move, a new game starts from the position.
    pub(super) fn play(&mut self, text: &str) -> Result<()> {
        let position = self.game()?.position();
        if text != NULL_MOVE {
            let mv = coordinate::read(position, text).map_err(|error| advise(error, position))?;
            self.play_move(mv)
        } else if let Some(pass) =
            position.legal_moves().into_iter().find(|mv| mv.is(MoveKind::Pass))
        {
            self.play_move(pass)
        } else {
            self.set_game(Game::new(edits::turn_passed(position)?));
            Ok(())
        }
    }

    pub(super) fn play_move(&mut self, mv: Move) -> Result<()> {
        Ok(self.game.as_mut().context("there is no position")?.play(mv)?)
    }

    /// Obeys `flip`. An error changes nothing.
    pub(super) fn flip(&mut self) -> Result<()> {
        self.set_game(Game::new(edits::flipped(self.game()?.position()).context("flip")?));
        Ok(())
    }

    pub(super) fn set_game(&mut self, game: Game) {
        self.game = Some(game);
    }

    pub(super) fn forget_position(&mut self) {
        self.game = None;
    }

    fn check_variant(&self) -> Result<()> {
        ensure!(
            !self.is_refused,
            "UCI_Variant {} was refused: set another",
            excerpt(&self.variant)
        );
        Ok(())
    }

    pub(super) fn game(&self) -> Result<&Game> {
        self.check_variant()?;
        self.game.as_ref().context("the last position was refused: send another")
    }

    /// What the search should see: in `placement`, JockeyChess wherever the plies keep to it.
    pub(super) fn for_search(&self) -> Situation {
        let stand_in = self.game.as_ref().and_then(|game| Placement::of(game)?.stand_in());
        let mut seen = self.clone();
        seen.game = stand_in.or(seen.game);
        seen
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    pub(super) fn castling(&self) -> Castling {
        self.castling
    }
}

/// A move of chess in place of a set-up ply comes from a GUI that knows no set-up.
fn advise(error: MoveError, position: &Position) -> anyhow::Error {
    let rules = position.rules();
    if !position.in_setup() || !matches!(&error, MoveError::Illegal(text) if !text.contains('@')) {
        return error.into();
    }
    let remedy = if rules.play_is_orthodox() {
        format!(
            "leave UCI_Variant at chess, and take the openings from books/{rules}.epd or books/{rules}.pgn"
        )
    } else {
        "play it with 'steeplechase match'".into()
    };
    anyhow!("{error}, as {rules} starts with set-up plies. If the GUI knows only chess, {remedy}")
}
