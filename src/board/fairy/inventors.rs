//! The inventors' rules, in a game from a file.

use super::bitboard::{Bitboard, Width};
use super::definition::Definition;
use super::paths::{passed_over, stops};
use super::position::Position;
use crate::board::{Color, Draft, Man, Move, MoveKind, Role, Rule, RuleSet, Size, Square, chess};

impl<W: Width> Position<'_, W> {
    /// The pawn jumps and the pawn swaps of `pawns`, whatever they do to the kings. Neither may
    /// bring a pawn to where it would promote.
    #[inline(never)]
    pub(super) fn blocked_pawn_moves(&self, pawns: Bitboard<W>, mut visit: impl FnMut(Move)) {
        let (game, pieces, us) = (self.game, &self.pieces, self.turn);
        let may_land = |color: Color, to| {
            game.army[Role::Pawn].spec.zones[color].contains(to)
                && !(game.promotes(Role::Pawn, color)
                    && game.side(color).promotion_zone.contains(to))
        };
        let blockers = pawns.advanced(us) & pieces.of(!us, Role::Pawn);
        for (from, ahead) in blockers.advanced(!us).into_iter().zip(blockers) {
            let is_on_the_left = 2 * from.file().to_usize() < game.size.files().len();
            let own_rank = game.size.relative_rank(us, from.rank()).to_u32();
            if let Some(to) = ahead.shifted(if is_on_the_left { 2 } else { -2 }, 0)
                && self.rules.first_jumping_rank().is_some_and(|first| own_rank >= first)
                && game.side(us).jump_zone.contains(from)
                && may_land(us, to)
                && pieces.at(to).is_none()
            {
                visit(Move::new(from, to, MoveKind::PawnJump));
            }
            if self.rules.has(Rule::FileSharing)
                && !Bitboard::of(ahead).pawn_threats(!us).intersects(pieces.side(us))
                && may_land(us, ahead)
                && may_land(!us, from)
            {
                visit(Move::new(from, ahead, MoveKind::PawnSwap));
            }
        }
    }

    /// Those of `targets` to which a jumper can clear every piece on the way.
    pub(super) fn within_skill(
        &self,
        targets: Bitboard<W>,
        (from, man): (Square, Man),
        occupied: Bitboard<W>,
    ) -> Bitboard<W> {
        let clears = |to: &Square| {
            let mut hurdles = self.pieces.on(passed_over(from, *to) & occupied);
            hurdles.all(|(_, hurdle)| self.jumps_to_clear(man, hurdle) <= man.jumps())
        };
        targets.into_iter().filter(clears).collect()
    }

    /// The jumps that `jumper` must have made to clear `hurdle`.
    pub(super) fn jumps_to_clear(&self, jumper: Man, hurdle: Man) -> u8 {
        let ducks = self.rules.has(Rule::NimbleDuck) && jumper.color() == hurdle.color();
        let height = self.game.army[hurdle].height.saturating_sub(ducks.into());
        self.game.jumps_for_height[usize::from(height)]
    }

    /// Whether Jack-be-Nimble Chess counts `mv`, a move of `man`, as a jump.
    #[inline(never)]
    pub(super) fn is_a_jump(&self, mv: Move, man: Man) -> bool {
        let (from, to, piece) = (mv.from(), mv.to(), &self.game.army[man]);
        let (passed, tables) = (passed_over::<W>(from, to), &piece.tables[man.color()]);
        let leaps: Bitboard<W> = match self.pieces.at(to) {
            Some(_) => tables.captures.leaps(from),
            None => tables.moves.leaps(from) | tables.first_moves.leaps(from),
        };
        let practises = self.rules.has(Rule::NimblePractice)
            && passed.any()
            && (leaps.contains(to) || stops::<W>(from, to).any());
        let is_its_own_move =
            !matches!(mv.kind(), MoveKind::Castle | MoveKind::PawnJump | MoveKind::Drop);
        piece.is_jumper
            && is_its_own_move
            && (practises || passed.intersects(self.pieces.occupied()))
    }
}

impl Definition {
    /// Why `part`, one of the inventors' games among `all`, has no meaning here.
    pub(crate) fn objection_to(&self, part: RuleSet, all: RuleSet) -> Option<&'static str> {
        if part.has(Rule::Nimble) {
            if !self.army.iter().any(|piece| piece.is_jumper) {
                return Some("none of its pieces jumps");
            }
            self.check_start(all)
                .err()
                .map(|_| "its start would have the side not to move in check")
        } else if !part.play_is_orthodox() {
            let has_pawns = self.army.get(Role::Pawn).is_some_and(|it| it.is_like_a_pawn());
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
        let chess = Draft::of(chess::Position::start(RuleSet::NONE).men());
        self.size == Size::CHESS
            && self.start.turn == Color::White
            && self.start.men == chess.men
            && self.start.unplaced.iter().all(Vec::is_empty)
    }
}
