//! What a game from a file shows to the person who plays it.

use super::Definition;
use super::gait::passed_over;
use crate::board::guide::{Mark, Objection};
use crate::board::{Man, Move, MoveKind, Position, Rule, Square, games::nimble};

impl Position {
    pub(in crate::board) fn mark_in(&self, game: &Definition, mv: Move) -> Option<Mark> {
        let counts = self.rules.has(Rule::Nimble) && self.scene(game).is_a_jump(mv, self.mover(mv));
        match mv.kind() {
            MoveKind::PawnSwap => Some(Mark::SWAP),
            kind => (counts || kind == MoveKind::PawnJump).then_some(Mark::JUMP),
        }
    }

    /// Why a piece may not go where it seems able to. Some of these moves may be legal.
    pub(in crate::board) fn objections_in(&self, game: &Definition) -> Vec<Objection> {
        let (men, us, occupied) = (&self.men, self.turn, self.men.occupied());
        let legal = self.legal_moves();
        let must_capture = game.must_capture && legal.iter().any(|&mv| self.captured(mv).is_some());
        let mut objections = Vec::new();
        for (from, man) in men.on(men.side(us)).filter(|_| !legal.is_empty()) {
            let [moves, _, captures] = game.army[man].reach(us, from, occupied);
            for to in moves & !occupied | captures & men.side(!us) {
                let checks = || self.gives_check(game, Move::new(from, to, MoveKind::Normal));
                let reason = if let Some(reason) = self.too_tall(game, man, from, to) {
                    reason
                } else if !game.army[man].zones[us].contains(to) {
                    format!("A {} may not go to {to} in this game.", game.army[man].name)
                } else if must_capture && men.at(to).is_none() {
                    "In this game you must capture when you can.".into()
                } else if !game.may_check && checks() {
                    "In this game no move may give check.".into()
                } else {
                    continue;
                };
                objections.push(Objection::to_move(from, to, reason));
            }
        }
        objections
    }

    fn too_tall(&self, game: &Definition, man: Man, from: Square, to: Square) -> Option<String> {
        let hurdles = self.men.on(passed_over(from, to)).filter(|_| self.rules.has(Rule::Nimble));
        let needs = |(_, hurdle)| (self.scene(game).jumps_to_clear(man, hurdle), hurdle);
        let (jumps, hurdle) = hurdles.map(needs).max_by_key(|&(jumps, _)| jumps)?;
        (jumps > man.jumps()).then(|| {
            let (name, hurdle) = (&game.army[man].name, &game.army[hurdle].name);
            format!("This {name} needs {} to clear that {hurdle}.", nimble::in_words(jumps))
        })
    }
}
