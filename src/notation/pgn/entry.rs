//! One game as a file has it, and the replay that checks it.

use std::collections::BTreeMap;

use super::{Outcome, Record, Tags};
use crate::board::{Game, Position, Rules};
use crate::notation::{Place, ReadError, excerpt, fen, san};

/// One game of a file. Its tags and result are at hand; its moves are checked only on request.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub(super) place: Place,
    pub(super) tags: Tags,
    pub(super) fen_line: u64,
    /// The result that ends the moves.
    pub(super) marker: Option<Outcome>,
    /// Each under the number of moves before it.
    pub(super) comments: BTreeMap<usize, String>,
    /// The moves of the main line, a space after each.
    moves: String,
    move_lines: Vec<u64>,
}

impl Entry {
    /// The tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The result in the `Result` tag, or else the one after the moves.
    pub fn outcome(&self) -> Outcome {
        let tagged = self.tags.get("Result").map(str::trim).and_then(Outcome::read);
        tagged.filter(|&outcome| outcome != Outcome::Unknown).or(self.marker).unwrap_or_default()
    }

    /// The line on which the game starts, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    pub(crate) fn place(&self) -> &Place {
        &self.place
    }

    /// Replays the main line in the game that the `Variant` and `Placement` tags name.
    pub fn record(&self) -> Result<Record, ReadError> {
        let setup = self.placement()?.map_or(Rules::CHESS, |(setup, _)| setup);
        self.record_as(self.variant()?.join(setup).map_err(|error| self.place.error(error))?)
    }

    /// Replays the main line in the game `rules`, whichever the tags name.
    pub fn record_as(&self, rules: Rules) -> Result<Record, ReadError> {
        let (game, is_cut_short) = self.replay(rules)?;
        let plies = game.moves().len();
        let placed = plies - self.playable_moves().count();
        let comments = self.comments.iter().map(|(moves, text)| (placed + moves, text.clone()));
        let comments = comments.filter(|&(before, _)| before <= plies).collect();
        Ok(Record {
            game,
            tags: self.tags.clone(),
            outcome: self.outcome(),
            comments,
            is_cut_short,
        })
    }

    /// The main line, and whether a null move cuts it short.
    pub(crate) fn replay(&self, rules: Rules) -> Result<(Game, bool), ReadError> {
        let mut game = self.start(rules)?;
        for (text, &line) in self.playable_moves().zip(&self.move_lines) {
            play(&mut game, text).map_err(|cause| {
                let (number, side) = (game.position().fullmoves(), game.position().turn());
                self.place.at(line).error(format!("{side}'s move {number} in {rules}: {cause}"))
            })?;
        }
        Ok((game, self.moves.split(' ').any(is_null_move)))
    }

    fn playable_moves(&self) -> impl Iterator<Item = &str> {
        self.moves.split_terminator(' ').take_while(|text| !is_null_move(text))
    }

    fn variant(&self) -> Result<Rules, ReadError> {
        let name = self.tags.get("Variant").unwrap_or_default().replace(' ', "");
        match name.to_ascii_lowercase().as_str() {
            "" | "?" | "fromposition" => "chess",
            "fischerrandom" | "fischerrandomchess" | "frc" => "chess960",
            _ => &name,
        }
        .parse()
        .map_err(|error| self.place.error(format!("the Variant tag: {error}")))
    }

    /// The set-up that the `Placement` tag names, and its plies.
    fn placement(&self) -> Result<Option<(Rules, &str)>, ReadError> {
        let Some(tag) = self.tags.get("Placement").map(str::trim) else { return Ok(None) };
        let (name, plies) = tag.split_once(' ').unwrap_or((tag, ""));
        match name.parse::<Rules>() {
            Ok(setup) if setup.has_setup() => Ok(Some((setup, plies))),
            _ => Err(self.place.error(format!(
                "the Placement tag starts with {:?}: expected a game with a set-up, such as jockey",
                excerpt(name)
            ))),
        }
    }

    /// The game as it stands before the first move after the tags.
    fn start(&self, rules: Rules) -> Result<Game, ReadError> {
        let fen_error = |cause| self.place.at(self.fen_line).error(format!("the FEN tag: {cause}"));
        let given = self.tags.get("FEN").filter(|text| !text.trim().is_empty());
        let given = given.map(|text| fen::read(rules, text)).transpose();
        let given = given.map_err(|error| fen_error(error.to_string()))?;
        let Some((_, plies)) = self.placement()?.filter(|&(setup, _)| rules.includes(setup)) else {
            return Ok(Game::new(given.unwrap_or_else(|| self.unstated_start(rules))));
        };
        let mut game = Game::new(Position::start(rules));
        for text in plies.split_whitespace() {
            play(&mut game, text)
                .map_err(|cause| self.place.error(format!("the Placement tag: {cause}")))?;
        }
        if given.is_some_and(|given| given.key() != game.position().key()) {
            let reached = fen::write(game.position());
            return Err(fen_error(format!("the Placement tag leads to {reached} instead")));
        }
        Ok(game)
    }

    /// With no FEN, moves that are not set-up plies start from the orthodox array, as in any PGN.
    fn unstated_start(&self, rules: Rules) -> Position {
        match self.playable_moves().next() {
            Some(first) if !first.contains('@') => Position::orthodox(rules),
            _ => Position::start(rules),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tags.0.is_empty() && !self.has_moves() && self.marker.is_none()
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.move_lines.is_empty()
    }

    pub(super) fn add_move(&mut self, text: &str, line: u64) {
        self.moves.extend([text, " "]);
        self.move_lines.push(line);
    }

    pub(super) fn add_comment(&mut self, text: &str) {
        let text = text.trim();
        if !text.is_empty() {
            let comment = self.comments.entry(self.move_lines.len());
            comment.and_modify(|old| old.extend([" ", text])).or_insert_with(|| text.to_owned());
        }
    }
}

pub(super) fn is_null_move(text: &str) -> bool {
    matches!(text, "--" | "Z0" | "0000" | "@@@@")
}

fn play(game: &mut Game, text: &str) -> Result<(), Box<dyn std::error::Error>> {
    Ok(game.play(san::read(game.position(), text)?)?)
}
