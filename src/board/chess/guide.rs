//! The hooks by which each game explains itself.

use super::games::{dynamic, filesharing, jockey, nimble, queenswap};
use super::{Move, Position};
use crate::board::marks::{Mark, Objection};
use crate::board::{MoveKind, Rule};

impl Position {
    /// How `mv`, a legal move, stands out.
    pub(in crate::board) fn mark(&self, mv: Move) -> Option<Mark> {
        match mv.kind() {
            MoveKind::Drop => None,
            MoveKind::PawnSwap => Some(Mark::SWAP),
            MoveKind::PawnJump => Some(Mark::JUMP),
            _ => (self.rules.has(Rule::Nimble) && nimble::guide::is_a_jump(self, mv))
                .then_some(Mark::JUMP),
        }
    }

    /// Why a piece may not go where it seems able to. Some of these moves may be legal.
    pub(in crate::board) fn objections(&self) -> Vec<Objection> {
        type Objections = fn(&Position) -> Vec<Objection>;
        let (rules, in_play) = (self.rules, !self.in_setup());
        let games: [(bool, Objections); 5] = [
            (rules.has(Rule::Jockey), jockey::objections),
            (rules.has(Rule::QueenSwap), queenswap::objections),
            (in_play && rules.has_pawn_jumps(), dynamic::objections),
            (in_play && rules.has(Rule::FileSharing), filesharing::objections),
            (in_play && rules.has(Rule::Nimble), nimble::guide::objections),
        ];
        games.into_iter().filter(|game| game.0).flat_map(|(_, list)| list(self)).collect()
    }
}
