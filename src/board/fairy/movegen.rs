//! Legal moves. Those that could matter to a king are played and tested; the rest pass in sets.

use super::bitboard::{Bitboard, Width};
use super::paths::corridor;
use super::piece_type::PieceType;
use super::position::Position;
use super::sink::{Count, Each, Sink};
use crate::board::{Color, Man, Move, MoveKind, Role, Rule, Square};
use crate::cpu::Level;

/// Which moves to generate.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) captures: bool,
    /// Those that capture nothing.
    pub(super) promotions: bool,
    pub(super) quiet: bool,
}

impl Wanted {
    pub(super) const ALL: Wanted = Wanted { captures: true, promotions: true, quiet: true };
    const CAPTURES: Wanted = Wanted { captures: true, promotions: false, quiet: false };
}

impl<W: Width> Position<'_, W> {
    /// Visits the legal moves of the pieces on `origins`.
    #[inline(always)]
    pub(super) fn visit_moves(
        &self,
        origins: Bitboard<W>,
        wanted: Wanted,
        visit: impl FnMut(Move),
    ) {
        if self.goal_reached().is_none() {
            self.before_goals::<dyn Sink<W>>(origins, wanted, &mut Each(visit));
        }
    }

    pub(super) fn count_legal_moves(&self) -> usize {
        let mut count = Count(0);
        if self.goal_reached().is_none() {
            self.before_goals(Bitboard::full(), Wanted::ALL, &mut count);
        }
        count.0
    }

    /// The moves that would be legal if no side had reached its goal.
    #[inline(always)]
    pub(super) fn before_goals<S: Sink<W> + ?Sized>(
        &self,
        origins: Bitboard<W>,
        wanted: Wanted,
        sink: &mut S,
    ) {
        let wanted = match self.game.must_capture && self.can_capture() {
            true => Wanted { captures: wanted.captures, ..Wanted::CAPTURES },
            false => wanted,
        };
        self.generate(origins, wanted, sink);
    }

    pub(crate) fn can_capture(&self) -> bool {
        let mut count = Count(0);
        self.generate(Bitboard::full(), Wanted::CAPTURES, &mut count);
        count.0 > 0
    }

    #[inline(never)]
    fn generate<S: Sink<W> + ?Sized>(&self, origins: Bitboard<W>, wanted: Wanted, sink: &mut S) {
        Level::best().run(
            #[inline(always)]
            || Generator::new(self, wanted, sink).all(origins),
        );
    }
}

struct Generator<'a, W: Width, S: ?Sized> {
    position: &'a Position<'a, W>,
    us: Color,
    wanted: Wanted,
    /// A move that touches none of these squares changes nothing that the other pieces do to a king.
    sensitive: Bitboard<W>,
    /// The squares that a move must touch: in check, those that can answer it.
    answers: Bitboard<W>,
    sink: &'a mut S,
}

impl<'a, W: Width, S: Sink<W> + ?Sized> Generator<'a, W, S> {
    #[inline(always)]
    fn new(position: &'a Position<'a, W>, wanted: Wanted, sink: &'a mut S) -> Self {
        let (us, danger) = (position.turn, &position.danger);
        let (mut sensitive, mut answers) = (danger.sensitive, Bitboard::full());
        if let Some((checker, king)) = danger.checkers.first().zip(position.pieces.king(us)) {
            sensitive = Bitboard::full();
            // In a double check, one move may leave one checker's path and enter another's.
            if !danger.checkers.more_than_one() {
                answers = corridor(checker, king) | checker;
            }
        }
        if !position.game.may_check
            && let Some(king) = position.pieces.king(!us)
        {
            sensitive |= position.sensitive(position.aiming_at(king, us), king);
        }
        Generator { position, us, wanted, sensitive, answers, sink }
    }

    #[inline(always)]
    fn all(mut self, origins: Bitboard<W>) {
        let position = self.position;
        let (pieces, rules) = (&position.pieces, position.rules);
        let movers = origins & pieces.side(self.us);
        for piece in position.game.army.iter() {
            let own = movers & pieces.all(piece.role);
            if own.is_empty() {
                continue;
            } else if piece.is_pawn {
                self.pawns(piece, own);
            } else {
                for placed in pieces.on(own) {
                    self.piece(piece, placed);
                }
            }
        }
        if self.wanted.captures && position.passage.any() {
            position.en_passants(movers, |mv| self.tested(mv));
        }
        if self.wanted.quiet {
            if position.castling.intersects(pieces.side(self.us)) && !position.in_check() {
                position.castlings(movers, |mv| self.tested(mv));
            }
            if rules.has_pawn_jumps() || rules.has(Rule::FileSharing) {
                position.blocked_pawn_moves(movers & pieces.all(Role::Pawn), |mv| self.tested(mv));
            }
        }
    }

    /// Where a piece may go, if kings did not matter.
    #[inline(always)]
    fn targets(&self, piece: &PieceType, placed: (Square, Man), wants_moves: bool) -> Bitboard<W> {
        let (position, tables) = (self.position, &piece.tables[self.us]);
        let occupied = position.pieces.occupied();
        let victims = position.pieces.side(!self.us).only_if(self.wanted.captures);
        let empty = (!occupied).only_if(wants_moves);
        if piece.captures_as_it_moves {
            return position.reach(piece, &tables.captures, placed, occupied) & (victims | empty);
        }
        let mut targets = Bitboard::EMPTY;
        if self.wanted.captures {
            targets = position.reach(piece, &tables.captures, placed, occupied) & victims;
        }
        if wants_moves {
            targets |= position.reach(piece, &tables.moves, placed, occupied) & empty;
            if position.game.side(self.us).double_steps.bits::<W>().contains(placed.0) {
                targets |= position.reach(piece, &tables.first_moves, placed, occupied) & empty;
            }
        }
        targets
    }

    #[inline(always)]
    fn piece(&mut self, piece: &PieceType, placed @ (from, man): (Square, Man)) {
        let (position, side) = (self.position, self.position.game.side(self.us));
        let zone = side.promotion_zone.bits().only_if(side.promoters.has(piece.role));
        let wants_moves = self.wanted.quiet || self.wanted.promotions && zone.any();
        let mut targets = self.targets(piece, placed, wants_moves);
        if piece.spec.shuns_its_kind {
            targets &= !position.pieces.all(piece.role);
        }
        let mut doubtful = if self.sensitive.contains(from) { targets } else { self.sensitive };
        if man.is(Role::King) {
            // The threats were found with the king lifted, so they are the whole test.
            targets &= !position.threats();
            doubtful = doubtful.only_if(!position.game.may_check);
        } else if !self.answers.contains(from) {
            targets &= self.answers;
        }
        for to in targets & zone {
            self.promote(from, to);
        }
        targets &= self.plain_targets(zone);
        doubtful = targets & (doubtful | self.checking_squares(piece));
        if targets != doubtful {
            self.sink.piece_moves(from, targets ^ doubtful);
        }
        for to in doubtful {
            self.tested(Move::new(from, to, MoveKind::Normal));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, piece: &PieceType, pawns: Bitboard<W>) {
        let (us, pieces, side) = (self.us, &self.position.pieces, self.position.game.side(self.us));
        let (forward, allowed) = (Bitboard::<W>::forward(us), piece.spec.zones[us].bits());
        let step = |from: Bitboard<W>| from.advanced(us) & allowed & !pieces.occupied();
        if self.wanted.captures {
            for files in [-1, 1] {
                let reached = pawns.aside(files).advanced(us) & allowed & pieces.side(!us);
                self.pawn_moves(piece, reached, forward + files);
            }
        }
        self.pawn_moves(piece, step(pawns), forward);
        self.pawn_moves(piece, step(step(pawns & side.double_steps.bits())), 2 * forward);
        if side.triple_steps.any() {
            self.pawn_moves(piece, step(step(step(pawns & side.triple_steps.bits()))), 3 * forward);
        }
    }

    /// The moves of pawns to `reached`, from `step` bits before.
    #[inline(always)]
    fn pawn_moves(&mut self, piece: &PieceType, reached: Bitboard<W>, step: i32) {
        let touching = |squares: Bitboard<W>| squares | squares.shifted(step);
        let with_origins = |targets: Bitboard<W>| targets.shifted(-step).into_iter().zip(targets);
        let zone = self.position.game.side(self.us).promotion_zone.bits();
        let reached = reached & touching(self.answers);
        for (from, to) in with_origins(reached & zone) {
            self.promote(from, to);
        }
        let plain = reached & self.plain_targets(zone);
        let doubtful = plain & (touching(self.sensitive) | self.checking_squares(piece));
        if plain != doubtful {
            self.sink.pawn_moves(plain ^ doubtful, step);
        }
        for (from, to) in with_origins(doubtful) {
            self.tested(Move::new(from, to, MoveKind::Normal));
        }
    }

    /// The squares to which a move that does not promote is wanted.
    #[inline(always)]
    fn plain_targets(&self, promotion_zone: Bitboard<W>) -> Bitboard<W> {
        let wanted =
            if self.wanted.quiet { Bitboard::full() } else { self.position.pieces.occupied() };
        wanted & !promotion_zone.only_if(self.position.game.must_promote)
    }

    /// Where checks are forbidden, the squares from which `piece` might give one.
    #[inline(always)]
    fn checking_squares(&self, piece: &PieceType) -> Bitboard<W> {
        let king = self.position.pieces.king(!self.us).filter(|_| !self.position.game.may_check);
        king.map_or(Bitboard::EMPTY, |king| piece.tables[!self.us].captures.span(king))
    }

    #[inline(never)]
    fn promote(&mut self, from: Square, to: Square) {
        let (game, pieces) = (self.position.game, &self.position.pieces);
        if self.wanted.promotions || pieces.at(to).is_some() {
            let is_doubtful = !game.may_check || self.sensitive.intersects(Bitboard::of(from) | to);
            for &role in &game.side(self.us).promotions {
                let is_under = |limit| pieces.of(self.us, role).count() < limit;
                let mv = Move::promoting(from, to, role);
                match game.army[role].spec.promotion_limit.is_none_or(is_under) {
                    true if is_doubtful => self.tested(mv),
                    true => self.sink.one(mv),
                    false => {}
                }
            }
        }
    }

    /// Passes `mv` on if it leaves both kings as they must be.
    #[inline(never)]
    fn tested(&mut self, mv: Move) {
        let mut after = *self.position;
        self.position.move_pieces(mv, &mut after.state.pieces);
        if !after.is_in_check(self.us) && (after.game.may_check || !after.is_in_check(!self.us)) {
            self.sink.one(mv);
        }
    }
}
