//! The game and the position that the GUI set, and the notation in which it wants moves.

use anyhow::{Context, Result, anyhow, ensure};

use super::placement::{self, Placement};
use crate::board::{Draft, Game, Move, Position, Rules, RulesError};
use crate::notation::coordinate::{self, Castling};
use crate::notation::variants::Variants;
use crate::notation::{MoveError, excerpt, fen};

#[derive(Clone)]
pub(super) struct Situation {
    rules: Rules,
    /// The value of `UCI_Variant`, and whether it was refused. Then there is no game to play.
    variant: String,
    is_refused: bool,
    /// Whether JockeyChess is played by way of Placement Chess.
    is_placement: bool,
    /// `None` after a refused position, since a move for any other would mislead the GUI. It is
    /// also `None` until `placement` is over.
    game: Option<Game>,
    placement: Option<Placement>,
    /// Whether the GUI has been told that this game left the jockey order.
    has_strayed: bool,
    castling: Castling,
}

impl Default for Situation {
    fn default() -> Situation {
        Situation::at_start(Rules::CHESS, false, Castling::Usual)
    }
}

impl Situation {
    fn at_start(rules: Rules, is_placement: bool, castling: Castling) -> Situation {
        let game = (!is_placement).then(|| Game::new(Position::start(rules)));
        let placement = is_placement.then(Placement::start);
        let (variant, is_refused) = (rules.to_string(), false);
        Situation {
            rules,
            variant,
            is_refused,
            is_placement,
            game,
            placement,
            has_strayed: false,
            castling,
        }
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
        let is_placement =
            name.split('+').any(|part| part.trim().eq_ignore_ascii_case(placement::NAME));
        ensure!(
            !(is_placement && name.contains('+')),
            "placement combines with no other game: use jockey"
        );
        let rules = if is_placement { placement::JOCKEY } else { variants.rules(name)? };
        if self.is_refused || (rules, is_placement) != (self.rules, self.is_placement) {
            *self = Situation::at_start(rules, is_placement, self.castling);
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
        self.forget_position();
        self.check_variant()?;
        let draft = command.fen.as_deref().map(|text| fen::read_draft(self.rules, text));
        let mut notes = self.begin(draft.transpose()?)?;
        for (ply, text) in (1_usize..).zip(&command.moves) {
            self.play(text).with_context(|| format!("ply {ply}"))?;
        }
        let has_strayed = self.placement.is_some_and(|setup| setup.jockey().is_none());
        if has_strayed && !self.has_strayed {
            notes.push(
                "the set-up has left the order of JockeyChess, so this game is Placement Chess"
                    .into(),
            );
        }
        self.has_strayed = has_strayed;
        Ok(notes)
    }

    /// Goes to the start or to a FEN, and tells what was dropped from that.
    fn begin(&mut self, draft: Option<Draft>) -> Result<Vec<String>> {
        let has_unplaced = |draft: &Draft| draft.unplaced.iter().any(|men| !men.is_empty());
        let (start, repairs) = match (draft, self.is_placement) {
            (None, false) => (Position::start(self.rules), Vec::new()),
            (Some(draft), false) => draft.check(self.rules)?,
            (Some(draft), true) if !has_unplaced(&draft) => {
                Draft { unplaced: None, ..draft }.check(Rules::CHESS)?
            }
            (draft, true) => {
                let setup =
                    draft.map_or(Ok(Placement::start()), |draft| Placement::from_draft(&draft));
                self.placement = Some(setup?);
                return Ok(Vec::new());
            }
        };
        self.game = Some(Game::new(start));
        Ok(repairs.iter().map(ToString::to_string).collect())
    }

    fn play(&mut self, text: &str) -> Result<()> {
        if let Some(game) = &mut self.game {
            let position = game.position();
            let mv = coordinate::read(position, text).map_err(|error| advise(error, position))?;
            game.play(mv)?;
        } else if let Some(setup) = &mut self.placement {
            *setup = setup.after(setup.read(text)?);
            self.game = setup.array().map(Game::new);
        }
        Ok(())
    }

    pub(super) fn forget_position(&mut self) {
        (self.game, self.placement) = (None, None);
    }

    fn check_variant(&self) -> Result<()> {
        ensure!(
            !self.is_refused,
            "UCI_Variant {} was refused: set another",
            excerpt(&self.variant)
        );
        Ok(())
    }

    /// Ask [`Situation::placing`] first.
    pub(super) fn game(&self) -> Result<&Game> {
        self.check_variant()?;
        self.game.as_ref().context("the last position was refused: send another")
    }

    /// The set-up of `placement`, until it is over.
    pub(super) fn placing(&self) -> Option<&Placement> {
        self.placement.as_ref().filter(|setup| !setup.is_over())
    }

    /// What the search should see: in `placement`, JockeyChess wherever the plies keep to it.
    pub(super) fn for_search(&self) -> Situation {
        let game = self.placement.and_then(|setup| match &self.game {
            Some(game) => setup.for_search(game),
            None => setup.jockey().filter(|jockey| jockey.in_setup()).copied().map(Game::new),
        });
        match game {
            Some(game) => Situation { game: Some(game), placement: None, ..self.clone() },
            None => self.clone(),
        }
    }

    pub(super) fn name(&self) -> String {
        if self.is_placement { placement::NAME.into() } else { self.rules.to_string() }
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
        let write = |(position, mv)| coordinate::write(&position, mv, self.castling);
        game.position().along(moves).map(write).collect()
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
