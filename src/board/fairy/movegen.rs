//! The moves of pieces, and drops. Those that could matter to a king are played and tested; the rest pass in sets.

use super::bitboard::{Bitboard, Width};
use super::families::HandRules;
use super::paths::corridor;
use super::piece_type::PieceType;
use super::position::Position;
use super::sink::Sink;
use crate::board::{Color, Man, Move, MoveKind, Role, Rule, Square};

/// Which moves to generate.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) captures: bool,
    /// Those that capture nothing.
    pub(super) promotions: bool,
    /// All the other moves of pieces.
    pub(super) quiet: bool,
    pub(super) drops: bool,
}

impl Wanted {
    pub(super) const ALL: Wanted = Wanted::of(true, true);
    pub(super) const CAPTURES: Wanted = Wanted { captures: true, ..Wanted::of(false, false) };
    pub(super) const DROPS: Wanted = Wanted { drops: true, ..Wanted::of(false, false) };

    #[inline(always)]
    pub(super) const fn of(noisy: bool, quiet: bool) -> Wanted {
        Wanted { captures: noisy, promotions: noisy, quiet, drops: quiet }
    }

    #[inline(always)]
    pub(super) fn and(self, other: Wanted) -> Wanted {
        Wanted {
            captures: self.captures && other.captures,
            promotions: self.promotions && other.promotions,
            quiet: self.quiet && other.quiet,
            drops: self.drops && other.drops,
        }
    }
}

pub(super) struct Generator<'a, W: Width, S: ?Sized> {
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
    pub(super) fn new(position: &'a Position<'a, W>, wanted: Wanted, sink: &'a mut S) -> Self {
        let (us, danger) = (position.turn, &position.danger);
        let (mut sensitive, mut answers) = (danger.sensitive, Bitboard::full());
        if let Some((checker, king)) = danger.checkers.first().zip(position.king(us)) {
            sensitive = Bitboard::full();
            // In a double check, one move may leave one checker's path and enter another's.
            if !danger.checkers.more_than_one() {
                answers = corridor(checker, king) | checker;
            }
        }
        if danger.is_check && danger.checkers.is_empty() {
            answers &= position.answers_for_royals();
        }
        if position.game.blast.is_some() {
            let king = position.pieces.of(us, Role::King).only_if(position.game.has_king);
            sensitive |= (sensitive | danger.royals | king).grown() & position.pieces.side(!us);
        }
        if !position.game.may_check
            && let Some(king) = position.king(!us)
        {
            sensitive |= position.sensitive(position.aiming_at(king, us), king);
        }
        Generator { position, us, wanted, sensitive, answers, sink }
    }

    #[inline(always)]
    pub(super) fn all(mut self, origins: Bitboard<W>) {
        let position = self.position;
        let (pieces, rules) = (&position.pieces, position.rules);
        if let Some(rules) =
            position.game.hands.as_ref().filter(|it| it.may_drop && self.wanted.drops)
        {
            self.drops(rules, origins);
        }
        let Wanted { captures, promotions, quiet, .. } = self.wanted;
        let movers = (origins & pieces.side(self.us)).only_if(captures || promotions || quiet);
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
            if position.castling.intersects(pieces.side(self.us))
                && position.danger.checkers.is_empty()
            {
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
        if piece.spec.spares_its_kind {
            targets &= !position.pieces.all(piece.role);
        }
        let mut doubtful = if self.sensitive.contains(from) { targets } else { self.sensitive };
        if piece.spec.is_king {
            // The threats were found with the king lifted, so in most games they are the whole test.
            targets &= !position.threats();
            doubtful = targets.only_if(position.game.tests_the_king());
        } else if position.danger.royals.contains(from) {
            let (forbidden, unsure) = position.perils_of_royal(from);
            (targets, doubtful) = (targets & !forbidden, doubtful | unsure);
        } else if !self.answers.contains(from) {
            targets &= self.answers;
        }
        for to in targets & zone {
            self.promote(from, to);
        }
        let mut plain = targets & self.plain_targets(zone) & piece.resting[self.us].bits();
        if let Some(flips) = &position.game.flips {
            for model in position.flips_of(flips, (from, man)).into_iter().flatten() {
                let zone = position.flip_zone(flips, from);
                let turning = targets & zone & self.plain_targets(Bitboard::EMPTY);
                let is_delicate = !position.game.may_check || model.promotion() == Some(Role::King);
                self.fan(model, turning, doubtful | turning.only_if(is_delicate));
                plain &= !zone.only_if(flips.are_mandatory);
            }
        }
        self.fan(Move::leaving(from), plain, doubtful | self.checking_squares(piece));
    }

    /// `model` to each of `targets`, where those to `doubtful` squares must be tested.
    #[inline(always)]
    fn fan(&mut self, model: Move, targets: Bitboard<W>, doubtful: Bitboard<W>) {
        if (targets & !doubtful).any() {
            self.sink.fan(model, targets & !doubtful);
        }
        for to in targets & doubtful {
            self.tested(model.going_to(to));
        }
    }

    #[inline(always)]
    fn drops(&mut self, rules: &HandRules, squares: Bitboard<W>) {
        let (position, game) = (self.position, self.position.game);
        let held = position.hands.held(self.us);
        let urgent = held & rules.urgent;
        for role in if urgent.is_empty() { held } else { urgent }.iter() {
            let targets = position.drop_targets(rules, role) & squares & self.answers;
            let plain = Move::dropping(role, Square::A1);
            let promoted = game.promoted(role).filter(|_| rules.may_drop_promoted);
            for (model, role) in [Some((plain, role)), promoted.map(|it| (plain.turned_over(), it))]
                .into_iter()
                .flatten()
            {
                let piece = &game.army[role];
                let is_royal =
                    piece.spec.is_king || game.royalty().is_some_and(|it| it.counts(role));
                let is_delicate = is_royal || !(rules.may_check && game.may_check);
                let doubtful = if is_delicate { Bitboard::full() } else { self.sensitive };
                let targets = targets & piece.resting[self.us].bits();
                self.sink.drops(model, targets & !doubtful);
                for to in targets & doubtful {
                    self.tested(model.dropped_on(to));
                }
            }
        }
    }

    #[inline(always)]
    fn pawns(&mut self, piece: &PieceType, pawns: Bitboard<W>) {
        let (us, pieces, side) = (self.us, &self.position.pieces, self.position.game.side(self.us));
        let (forward, allowed) = (Bitboard::<W>::forward(us), piece.spec.zones[us].bits());
        let step = |from: Bitboard<W>| from.advanced(us) & allowed & !pieces.occupied();
        if self.wanted.captures {
            for files in [-1, 1] {
                let spared = pieces.all(piece.role).only_if(piece.spec.spares_its_kind);
                let reached =
                    pawns.aside(files).advanced(us) & allowed & pieces.side(!us) & !spared;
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
        let plain = reached & self.plain_targets(zone) & piece.resting[self.us].bits();
        let delicate = self.sensitive | self.position.danger.royals;
        let doubtful = plain & (touching(delicate) | self.checking_squares(piece));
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
        let king = self.position.king(!self.us).filter(|_| !self.position.game.may_check);
        king.map_or(Bitboard::EMPTY, |king| piece.tables[!self.us].captures.span(king))
    }

    #[inline(never)]
    fn promote(&mut self, from: Square, to: Square) {
        let (position, game) = (self.position, self.position.game);
        let captures = position.pieces.at(to).is_some();
        let is_doubtful = !game.may_check
            || game.royalty().is_some()
            || self.sensitive.intersects(Bitboard::of(from) | to);
        let choices =
            game.side(self.us).promotions.iter().filter(|_| self.wanted.promotions || captures);
        let choices = choices.filter(|&&role| position.may_have_another(role));
        // The pawn of chess may turn over instead, where another piece has that move anyway.
        let may_turn = (self.wanted.quiet || captures)
            && position.pieces.at(from).is_some_and(|man| game.army[man].is_pawn)
            && game.flips.as_ref().is_some_and(|flips| captures || !flips.need_a_capture);
        let turned = game.promoted(Role::Pawn).filter(|_| may_turn);
        let turned =
            turned.map(|role| Move::turning(from, MoveKind::PiecePromotion, role).going_to(to));
        for mv in choices.map(|&role| Move::promoting(from, to, role)).chain(turned) {
            if !is_doubtful || position.is_safe(mv) {
                self.sink.one(mv);
            }
        }
    }

    #[inline(always)]
    fn tested(&mut self, mv: Move) {
        if self.position.is_safe(mv) {
            self.sink.one(mv);
        }
    }
}
