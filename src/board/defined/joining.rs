//! Which of the inventors' rules have a meaning in a game.

use super::Definition;
use crate::board::{Color, Position, Role, Rule, Rules, RulesError, Square};

impl Definition {
    /// Fails with the reason if one of `rules` has none here.
    pub(crate) fn admits(&self, rules: Rules) -> Result<(), RulesError> {
        for part in rules.parts() {
            let frees_a_jumper =
                || part.rules.has(Rule::Nimble) && self.check_start(rules).is_err();
            let objection = self.objection_to(part.rules).or_else(|| {
                frees_a_jumper().then_some("its start would have the side not to move in check")
            });
            if let Some(reason) = objection {
                return Err(RulesError::Meaningless {
                    rule: part.name,
                    game: self.name.clone(),
                    reason,
                });
            }
        }
        Ok(())
    }

    fn objection_to(&self, part: Rules) -> Option<&'static str> {
        let has_pawns = self.army.get(Role::Pawn).is_some_and(|it| it.is_like_a_pawn);
        if part.has(Rule::Nimble) {
            let has_jumpers = self.army.iter().any(|piece| piece.is_jumper);
            (!has_jumpers).then_some("none of its pieces jumps")
        } else if !part.play_is_orthodox() {
            (!has_pawns).then_some("it has no pawn that steps straight and takes diagonally")
        } else if !self.starts_as_chess() {
            Some("that rule rearranges the start of chess, and this game starts otherwise")
        } else {
            let castles_as_chess = Color::ALL.into_iter().all(|color| {
                self.side(color).castling_partners.has(Role::Rook)
                    && self.castling.as_ref().is_some_and(|it| it.rank == Color::White.backrank())
            });
            (self.castling.is_some() && !castles_as_chess && !part.has(Rule::Jockey))
                .then_some("its king does not castle with the pieces in the corners")
        }
    }

    /// Whether each piece of chess is in its place, or one that stands in for it everywhere.
    fn starts_as_chess(&self) -> bool {
        let chess = Position::start(Rules::CHESS);
        self.start.turn == Color::White && self.start.men == Square::ALL.map(|at| chess.man_at(at))
    }
}
