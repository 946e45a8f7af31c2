//! What a game from a file shows to the person who plays it.

use super::bitboard::{Bitboard, Width};
use super::paths::passed_over;
use super::position::Position;
use crate::board::marks::{Mark, Objection, jumps_in_words};
use crate::board::{Man, Move, MoveKind, Role, Rule, Searchable, Square};

impl<W: Width> Position<'_, W> {
    pub(in crate::board) fn mark(&self, mv: Move) -> Option<Mark> {
        let counts = self.rules.has(Rule::Nimble) && self.is_a_jump(mv, self.mover(mv));
        match mv.kind() {
            MoveKind::PawnSwap => Some(Mark::SWAP),
            kind => (counts || kind == MoveKind::PawnJump).then_some(Mark::JUMP),
        }
    }

    /// Why a piece may not go where it seems able to. Some of these moves may be legal.
    pub(in crate::board) fn objections(&self) -> Vec<Objection> {
        let (game, pieces, us, occupied) =
            (self.game, &self.pieces, self.turn, self.pieces.occupied());
        let (must_capture, must_drop) = (self.must_capture, self.must_drop());
        let mut objections = Vec::new();
        for (from, man) in pieces.on(pieces.side(us).only_if(self.count_moves() > 0)) {
            let piece = &game.army[man];
            let moves = piece.tables[us].moves.reach(from, occupied) & !occupied;
            for to in moves | piece.tables[us].captures.reach(from, occupied) & pieces.side(!us) {
                let reason = if let Some(reason) = self.too_tall(man, from, to) {
                    reason
                } else if !piece.spec.zones[us].contains(to) {
                    format!("A {} may not go to {to} in this game.", piece.spec.name)
                } else if must_capture && pieces.at(to).is_none() {
                    "In this game you must capture when you can.".into()
                } else if must_drop {
                    "You must first place the pieces in your hand.".into()
                } else if game.blast.is_some()
                    && (game.has_king || game.royalty().is_some())
                    && pieces.at(to).is_some()
                    && Bitboard::<W>::of(to).grown().intersects(pieces.of(us, Role::King))
                {
                    "That capture would blow up your own king.".into()
                } else if !game.may_check && self.gives_check(Move::new(from, to, MoveKind::Normal))
                {
                    "In this game no move may give check.".into()
                } else {
                    continue;
                };
                objections.push(Objection::to_move(from, to, reason));
            }
        }
        objections
    }

    fn too_tall(&self, man: Man, from: Square, to: Square) -> Option<String> {
        let hurdles = self.pieces.on(passed_over(from, to).only_if(self.rules.has(Rule::Nimble)));
        let needs = |(_, hurdle)| (self.jumps_to_clear(man, hurdle), hurdle);
        let (jumps, hurdle) = hurdles.map(needs).max_by_key(|&(jumps, _)| jumps)?;
        (jumps > man.jumps()).then(|| {
            let [name, hurdle] = [man, hurdle].map(|man| &self.game.army[man].spec.name);
            format!("This {name} needs {} to clear that {hurdle}.", jumps_in_words(jumps))
        })
    }
}
