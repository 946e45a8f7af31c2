//! One game as a file has it, and the replay that checks it.

use std::collections::BTreeMap;

use super::dialect::Dialect;
use super::movetext::{Kind, Movetext, Token, is_null_move};
use super::{DEFINITION_TAG, Outcome, Record, Tags, variant};
use crate::board::{Game, Position, Repair, Rules};
use crate::notation::variants::Variants;
use crate::notation::{MoveError, Place, ReadError, excerpt, fen, is_dash, san};

/// One game of a file. Its tags and result are at hand; its moves are checked only on request.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub(super) place: Place,
    pub(super) tags: Tags,
    pub(super) fen_line: u64,
    /// The result that ends the moves.
    pub(super) marker: Option<Outcome>,
    /// Whether the moves end in a result that PGN lacks, such as `0-0`.
    pub(super) is_annulled: bool,
    pub(super) movetext: Movetext,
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

    /// The result that ends the moves, which the `Result` tag may contradict.
    #[cfg(feature = "tools")]
    pub(crate) fn marker(&self) -> Option<Outcome> {
        self.marker
    }

    /// The moves of the main line, unchecked and as they are written.
    pub(crate) fn move_words(&self) -> impl Iterator<Item = &str> {
        self.movetext.moves().map(|token| token.text)
    }

    /// Whether this stands for a game that was forfeited or annulled before its first move.
    pub(crate) fn is_unplayed(&self) -> bool {
        if self.has_moves() {
            return false;
        }
        let tagged = self.tags.get("Result").map_or("", str::trim);
        let has_odd_result = tagged.contains(is_dash) && Outcome::read(tagged).is_none();
        let has_start = self.tags.get("FEN").or(self.tags.get("Placement")).is_some();
        let is_forfeit = has_odd_result || matches!(self.outcome(), Outcome::Win(_));
        // Such as `0 - 0` or `+/-`, which pass for numbers and marks.
        let has_odd_text =
            self.marker.is_none() && self.movetext.tokens().any(|token| token.kind == Kind::Mark);
        self.is_annulled || has_odd_text || is_forfeit && !has_start
    }

    /// The game that the `Variant` and `Placement` tags name.
    pub(crate) fn rules(&self) -> Result<Rules, ReadError> {
        self.rules_among(&Variants::default())
    }

    /// As [`Entry::rules`], where the game may be one of a file's.
    pub(crate) fn rules_among(&self, variants: &Variants) -> Result<Rules, ReadError> {
        let setup = self.placement()?.map_or(Rules::CHESS, |(setup, _)| setup);
        self.variant(variants)?.join(setup).map_err(|error| self.place.error(error))
    }

    /// Whether the `Variant` tag names a game, known or not, that is no part of `rules`.
    pub(crate) fn is_foreign_to(&self, rules: Rules) -> bool {
        let tag = self.tags.get("Variant").unwrap_or_default();
        let is_part = self.variant(&Variants::default()).is_ok_and(|named| rules.includes(named));
        !is_part && ![rules, rules.base()].iter().any(|&own| variant::names(tag, own))
    }

    /// Replays the main line in the game that the `Variant` and `Placement` tags name.
    pub fn record(&self) -> Result<Record, ReadError> {
        self.record_as(self.rules()?)
    }

    /// Replays the main line in the game `rules`, whichever the tags name.
    pub fn record_as(&self, rules: Rules) -> Result<Record, ReadError> {
        let (mut game, _) = self.start(rules)?;
        let comments = self.comments(game.moves().len());
        let is_cut_short = self.replay(&mut game, |_| true)?;
        let (tags, outcome) = (self.tags.clone(), self.outcome());
        Ok(Record { game, tags, outcome, comments, is_cut_short })
    }

    /// The main line's comments, each under the plies before it, of which the tags hold `placed`.
    fn comments(&self, placed: usize) -> BTreeMap<usize, String> {
        let (mut comments, mut plies) = (BTreeMap::<usize, String>::new(), placed);
        for Token { kind, text, .. } in self.movetext.tokens().filter(|token| token.is_main) {
            match kind {
                Kind::Move if is_null_move(text) => break,
                Kind::Move => plies += 1,
                Kind::Comment => {
                    let comment = comments.entry(plies).and_modify(|old| old.push(' '));
                    comment.or_default().push_str(text);
                }
                _ => {}
            }
        }
        comments
    }

    /// Plays the main line in `game` while that `goes_on`, and tells whether a null move stopped it.
    pub(crate) fn replay(
        &self,
        game: &mut Game,
        goes_on: impl Fn(&Game) -> bool,
    ) -> Result<bool, ReadError> {
        let dialect = Dialect::of(&self.movetext, game.position());
        for token in self.movetext.moves() {
            if !goes_on(game) {
                break;
            } else if is_null_move(token.text) {
                return Ok(true);
            }
            let mv = dialect.read(game.position(), token.text);
            let mv = mv.map_err(|cause| self.move_error(game.position(), token, cause))?;
            game.play(mv).expect("only legal moves are read");
        }
        Ok(false)
    }

    pub(super) fn move_error(&self, position: &Position, mv: Token, cause: MoveError) -> ReadError {
        self.place.at(mv.line).error(cause.at(position))
    }

    fn variant(&self, variants: &Variants) -> Result<Rules, ReadError> {
        if let Some(portable) = self.tags.get(DEFINITION_TAG) {
            let refusal = |error| self.place.error(format!("the {DEFINITION_TAG} tag: {error}"));
            return portable.parse().map_err(refusal);
        }
        variant::read(self.tags.get("Variant").unwrap_or_default(), variants)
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

    /// The game as it stands before the first move after the tags, and what its FEN had to drop.
    pub(crate) fn start(&self, rules: Rules) -> Result<(Game, Vec<Repair>), ReadError> {
        let fen_error = |cause| self.place.at(self.fen_line).error(format!("the FEN tag: {cause}"));
        let given = self.tags.get("FEN").filter(|text| !text.trim().is_empty());
        let given = given.map(|text| fen::read_with_repairs(rules, text)).transpose();
        let (given, repairs) = given.map_err(|error| fen_error(error.to_string()))?.unzip();
        let repairs = repairs.unwrap_or_default();
        let Some((_, plies)) = self.placement()?.filter(|&(setup, _)| rules.includes(setup)) else {
            return Ok((Game::new(given.unwrap_or_else(|| self.unstated_start(rules))), repairs));
        };
        let mut game = Game::new(Position::start(rules));
        for text in plies.split_whitespace() {
            san::play(&mut game, text)
                .map_err(|cause| self.place.error(format!("the Placement tag: {cause}")))?;
        }
        if given.is_some_and(|given| given.key() != game.position().key()) {
            let reached = fen::write(game.position());
            return Err(fen_error(format!("the Placement tag leads to {reached} instead")));
        }
        Ok((game, repairs))
    }

    /// With no FEN, moves that are not set-up plies start from the orthodox array, as in any PGN.
    fn unstated_start(&self, rules: Rules) -> Position {
        match self.move_words().next() {
            Some(first) if !first.contains('@') && !is_null_move(first) => {
                Position::orthodox(rules)
            }
            _ => Position::start(rules),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tags.0.is_empty() && !self.has_moves() && self.marker.is_none()
    }

    pub(super) fn has_moves(&self) -> bool {
        self.movetext.plies() > 0
    }

    /// Takes the last move for a result if it repeats the `Result` tag, as `0-0` does after a double
    /// forfeit, or if it is a `0-0` that no start could allow.
    pub(super) fn find_odd_result(&mut self) {
        let Some(last) = self.movetext.moves().next_back().filter(|_| self.marker.is_none()) else {
            return;
        };
        let word = last.text.replace(is_dash, "-");
        let tagged = self.tags.get("Result").map(|tag| tag.replace(is_dash, "-").replace(' ', ""));
        let is_alone = self.movetext.plies() == 1 && self.tags.get("FEN").is_none();
        if tagged.as_ref() == Some(&word) || is_alone && word == "0-0" {
            self.movetext.pop_move();
            (self.marker, self.is_annulled) = (Some(Outcome::Unknown), true);
        }
    }
}
