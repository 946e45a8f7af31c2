//! The chase of xiangqi: a side that repeats by attacking one piece at every move loses.

use super::bitboard::{Bitboard, Width};
use super::position::Position;
use crate::board::{Color, Man, Move, Role, Searchable, Square};

impl<W: Width> Position<'_, W> {
    /// Whether the side that is to move after `moves`, and the other, chased one piece with each of
    /// its own. `lead_in` is how many of the moves come before the repeated position first arises.
    pub(crate) fn chasers(&self, moves: &[Move], lead_in: usize) -> [bool; 2] {
        let (mut position, mut chased) = (*self, [Bitboard::<W>::full(); 2]);
        for (index, &mv) in moves.iter().enumerate() {
            let next = position.after(mv);
            // A piece that flees is still the same piece.
            let fleeing = &mut chased[position.turn as usize];
            *fleeing = fleeing.without(mv.to()).without(mv.from())
                | Bitboard::of(mv.to()).only_if(fleeing.contains(mv.from()));
            if index + 1 >= lead_in {
                chased[next.turn as usize] &= next.chased_by(mv, &position);
            }
            position = next;
        }
        [!position.turn, position.turn].map(|victim| chased[victim as usize].any())
    }

    fn key_of(&self, man: Man) -> &str {
        self.game.army[man].spec.key
    }

    fn named(&self, color: Color, keys: &[&str]) -> Bitboard<W> {
        let pieces = self.pieces.on(self.pieces.side(color));
        pieces
            .filter(|&(_, man)| keys.contains(&self.key_of(man)))
            .map(|(square, _)| square)
            .collect()
    }

    /// The pieces of either side whose leaving would open an attack on the king of `color`.
    fn shields(&self, color: Color) -> Bitboard<W> {
        let (Some(king), occupied) = (self.king(color), self.pieces.occupied()) else {
            return Bitboard::EMPTY;
        };
        let checkers = self.attackers(king, !color, occupied);
        let opens =
            |&square: &Square| (self.attackers(king, !color, occupied ^ square) & !checkers).any();
        occupied.without(king).into_iter().filter(opens).collect()
    }

    /// The pieces of the side to move that may be chased: not the king, or a soldier at home.
    fn quarry(&self) -> Bitboard<W> {
        let is_at_home = |&(square, man): &(Square, Man)| {
            self.game.army[man]
                .spec
                .steps_aside_from
                .is_some_and(|zones| !zones[self.turn].contains(square))
        };
        let own = self.pieces.side(self.turn) & !self.pieces.all(Role::King);
        self.pieces.on(own).filter(|placed| !is_at_home(placed)).map(|(square, _)| square).collect()
    }

    /// The pieces of the side to move that `mv`, played in `before`, has newly threatened.
    fn chased_by(&self, mv: Move, before: &Self) -> Bitboard<W> {
        let (us, occupied, shields) = (self.turn, self.pieces.occupied(), self.shields(self.turn));
        let pinned = shields | self.between_the_kings();
        let mut chased = Bitboard::EMPTY;
        for placed @ (square, man) in self.pieces.on(self.pieces.side(!us)) {
            let mut fresh = self.attacks(placed, occupied) & self.quarry();
            match self.key_of(man) {
                "soldier" | "king" => continue,
                "rook" | "cannon" if square == mv.to() => {
                    let from = mv.from();
                    let is_on_its_line = |it: &Square| match from.file() == square.file() {
                        true => it.file() == from.file(),
                        false => it.rank() == from.rank(),
                    };
                    fresh &= !fresh.into_iter().filter(is_on_its_line).collect::<Bitboard<W>>();
                }
                _ if square == mv.to() => {}
                _ => fresh &= !self.attacks(placed, before.pieces.occupied()),
            }
            chased |= self.worth_taking(placed, fresh, pinned);
        }
        for placed @ (square, man) in self.pieces.on(shields & !before.shields(us)) {
            let reached = self.attacks(placed, occupied) & self.pieces.side(us);
            let is_lost = |&target: &Square| match (man.color() == us, self.king(us)) {
                // A guard that has just been pinned guards nothing.
                (true, _) => {
                    self.quarry().contains(target)
                        && (self.attackers(target, !us, occupied) & !self.shields(!us)).any()
                }
                // A capture would uncover a check, so only the king could take back.
                (false, Some(king))
                    if self.attacks((king, Role::King.of(us)), occupied).contains(target) =>
                {
                    self.attackers(target, !us, occupied ^ square ^ king).any()
                }
                (false, _) => true,
            };
            chased |= reached.into_iter().filter(is_lost).collect::<Bitboard<W>>();
        }
        chased
    }

    /// The one piece of the side to move that stands between the kings on their file.
    fn between_the_kings(&self) -> Bitboard<W> {
        let kings = self.pieces.all(Role::King);
        let file = self.king(!self.turn).map(Square::file).filter(|_| !self.game.kings_may_face);
        let on_it: Bitboard<W> =
            self.pieces.side(self.turn).into_iter().filter(|it| Some(it.file()) == file).collect();
        (on_it & !kings).only_if(on_it.intersects(kings) && !(on_it & !kings).more_than_one())
    }

    /// Those of `targets` that are stronger than the attacker, or that no piece could avenge. An
    /// attack on a piece that could strike first is only an offer to trade.
    fn worth_taking(
        &self,
        (from, man): (Square, Man),
        targets: Bitboard<W>,
        pinned: Bitboard<W>,
    ) -> Bitboard<W> {
        let (us, occupied) = (self.turn, self.pieces.occupied());
        let stronger = match self.key_of(man) {
            "horse" | "cannon" => self.named(us, &["rook"]),
            "elephant" | "fers" => self.named(us, &["rook", "cannon", "horse"]),
            _ => Bitboard::EMPTY,
        };
        let is_chased = |&(square, target): &(Square, Man)| {
            let is_a_trade = target.role() == man.role()
                && !pinned.contains(square)
                && self.attacks((square, target), occupied).contains(from);
            let guards = self.attackers(square, us, occupied ^ from) & !pinned;
            let king_may_not = !self.game.kings_may_face
                && guards == self.pieces.of(us, Role::King)
                && self.in_sight_of_king(!us, occupied ^ from).contains(square);
            stronger.contains(square) || !is_a_trade && (guards.is_empty() || king_may_not)
        };
        self.pieces.on(targets).filter(is_chased).map(|(square, _)| square).collect()
    }
}
