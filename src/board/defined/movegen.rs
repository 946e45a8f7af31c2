//! Legal moves. Those that could matter to a king are played and tested; the rest pass in sets.

use shakmaty::attacks::pawn_attacks;

use super::attacks::advanced;
use super::gait::corridor;
use super::{Definition, Piece, Scene};
use crate::board::attacks::pawn_step;
use crate::board::games::dynamic;
use crate::board::movegen::{Count, Sink};
use crate::board::{Bitboard, Color, File, Man, Move, MoveKind, Position, Role, Rule, Square};
use crate::cpu::Level;

/// Which moves to generate.
#[derive(Clone, Copy)]
struct Wanted {
    captures: bool,
    /// Those that capture nothing.
    promotions: bool,
    quiet: bool,
}

/// Hands `sink` the legal moves of the pieces on `origins`: the noisy ones, the quiet ones or both.
#[inline(never)]
pub(in crate::board) fn generate(
    position: &Position,
    game: &Definition,
    origins: Bitboard,
    [noisy, quiet]: [bool; 2],
    sink: &mut dyn Sink,
) {
    if position.goal_reached(game).is_none() {
        before_goals(position, game, origins, [noisy, quiet], sink);
    }
}

/// As [`generate`], whether or not a side has reached its goal.
pub(super) fn before_goals(
    position: &Position,
    game: &Definition,
    origins: Bitboard,
    [noisy, quiet]: [bool; 2],
    sink: &mut dyn Sink,
) {
    let is_free = !game.must_capture || {
        let (mut count, only) =
            (Count(0), Wanted { captures: true, promotions: false, quiet: false });
        run(position, game, Bitboard::FULL, only, &mut count);
        count.0 == 0
    };
    let wanted = Wanted { captures: noisy, promotions: noisy && is_free, quiet: quiet && is_free };
    run(position, game, origins, wanted, sink);
}

fn run(position: &Position, game: &Definition, from: Bitboard, what: Wanted, sink: &mut dyn Sink) {
    Level::best().run(
        #[inline(always)]
        || Generator::new(position, game, what, sink).all(from),
    );
}

struct Generator<'a> {
    position: &'a Position,
    scene: Scene<'a>,
    us: Color,
    wanted: Wanted,
    /// A move that touches none of these squares changes nothing that the other pieces do to a king.
    sensitive: Bitboard,
    /// The squares that a move must touch: in check, those that can answer it.
    answers: Bitboard,
    sink: &'a mut dyn Sink,
}

impl<'a> Generator<'a> {
    #[inline(always)]
    fn new(
        position: &'a Position,
        game: &'a Definition,
        wanted: Wanted,
        sink: &'a mut dyn Sink,
    ) -> Self {
        let (scene, us, danger) = (position.scene(game), position.turn, &position.danger);
        let (mut sensitive, mut answers) = (danger.pinned, Bitboard::FULL);
        for checker in danger.checkers {
            answers &= corridor(checker, position.men.king(us)) | checker;
            sensitive = Bitboard::FULL;
        }
        if danger.checkers.more_than_one() {
            // One move may leave one checker's path and enter another's.
            answers = Bitboard::FULL;
        }
        if !game.may_check {
            let king = position.men.king(!us);
            sensitive |= scene.sensitive(scene.aiming_at(king, us), king);
        }
        Generator { position, scene, us, wanted, sensitive, answers, sink }
    }

    #[inline(always)]
    fn all(mut self, origins: Bitboard) {
        let (men, game) = (self.scene.men, self.scene.game);
        let movers = origins & men.side(self.us);
        for piece in game.army.iter() {
            let own = men.among(movers, piece.role);
            if piece.is_pawn {
                self.pawns(piece, own);
            } else {
                for placed in men.on(own) {
                    self.piece(piece, placed);
                }
            }
        }
        if self.wanted.captures && self.position.counters.has_passage() {
            self.position.en_passants(game, movers).into_iter().for_each(|mv| self.tested(mv));
        }
        if self.wanted.quiet {
            if movers.intersects(men.all(Role::King)) && !self.position.in_check() {
                let castlings = self.position.castlings(game);
                castlings.into_iter().for_each(|mv| self.tested(mv));
            }
            if self.scene.rules.has_pawn_jumps() || self.scene.rules.has(Rule::FileSharing) {
                self.blocked_pawns(movers & men.all(Role::Pawn));
            }
        }
    }

    #[inline(always)]
    fn piece(&mut self, piece: &Piece, placed @ (from, man): (Square, Man)) {
        let (scene, side, gaits) =
            (self.scene, self.scene.game.side(self.us), &piece.gaits[self.us]);
        let (occupied, mut targets) = (scene.men.occupied(), Bitboard::EMPTY);
        let zone =
            if side.promoters.has(piece.role) { side.promotion_zone } else { Bitboard::EMPTY };
        if self.wanted.captures {
            targets =
                scene.reach(piece, &gaits.captures, placed, occupied) & scene.men.side(!self.us);
        }
        if self.wanted.quiet || self.wanted.promotions && zone.any() {
            targets |= scene.reach(piece, &gaits.moves, placed, occupied) & !occupied;
            if side.double_steps.contains(from) {
                targets |= scene.reach(piece, &gaits.first_moves, placed, occupied) & !occupied;
            }
        }
        if piece.shuns_its_kind {
            targets &= !scene.men.exactly(piece.role);
        }
        if man.is(Role::King) {
            targets &= !self.position.threats();
        } else if !self.answers.contains(from) {
            targets &= self.answers;
        }
        for to in targets & zone {
            self.promote(from, to);
        }
        targets &= self.plain_targets(zone);
        let mut doubtful = if self.sensitive.contains(from) { targets } else { self.sensitive };
        doubtful = targets & (doubtful | self.checking_squares(piece));
        if targets != doubtful {
            self.sink.piece_moves(from, targets ^ doubtful);
        }
        for to in doubtful {
            self.tested(Move::new(from, to, MoveKind::Normal));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, piece: &Piece, pawns: Bitboard) {
        let (us, men, side) = (self.us, self.scene.men, self.scene.game.side(self.us));
        let step = |from| advanced(us, from, 0) & piece.zones[us] & !men.occupied();
        let victims = if self.wanted.captures { men.side(!us) } else { Bitboard::EMPTY };
        let take = |files| advanced(us, pawns, files) & piece.zones[us] & victims;
        let (forward, zone) = (pawn_step(us), side.promotion_zone);
        let (plain, checking) = (self.plain_targets(zone), self.checking_squares(piece));
        for (reached, distance) in [
            (take(-1), forward - 1),
            (take(1), forward + 1),
            (step(pawns), forward),
            (step(step(pawns & side.double_steps)), 2 * forward),
            (step(step(step(pawns & side.triple_steps))), 3 * forward),
        ] {
            let touching = |squares: Bitboard| squares | squares.shift(distance);
            let origin = |to: Square| Square::new(to.to_u32().wrapping_add_signed(-distance) % 64);
            let reached = reached & touching(self.answers);
            for to in reached & zone {
                self.promote(origin(to), to);
            }
            let doubtful = reached & plain & (touching(self.sensitive) | checking);
            if reached & plain != doubtful {
                self.sink.pawn_moves(reached & plain ^ doubtful, distance, MoveKind::Normal);
            }
            for to in doubtful {
                self.tested(Move::new(origin(to), to, MoveKind::Normal));
            }
        }
    }

    /// The squares to which a move that does not promote is wanted.
    #[inline(always)]
    fn plain_targets(&self, promotion_zone: Bitboard) -> Bitboard {
        let wanted = if self.wanted.quiet { Bitboard::FULL } else { self.scene.men.occupied() };
        if self.scene.game.must_promote { wanted & !promotion_zone } else { wanted }
    }

    /// Where checks are forbidden, the squares from which `piece` might give one.
    #[inline(always)]
    fn checking_squares(&self, piece: &Piece) -> Bitboard {
        if self.scene.game.may_check {
            return Bitboard::EMPTY;
        }
        piece.gaits[!self.us].captures.span[self.scene.men.king(!self.us).to_usize()]
    }

    fn promote(&mut self, from: Square, to: Square) {
        let Scene { game, men, .. } = self.scene;
        if self.wanted.promotions || men.at(to).is_some() {
            for &role in &game.side(self.us).promotions {
                let is_under = |limit| men.among(men.side(self.us), role).count() < limit;
                if game.army[role].promotion_limit.is_none_or(is_under) {
                    self.tested(Move::promoting(from, to, role));
                }
            }
        }
    }

    /// The pawn jump and the pawn swap. Neither may bring a pawn to where it would promote.
    #[inline(never)]
    fn blocked_pawns(&mut self, pawns: Bitboard) {
        let (Scene { game, rules, men }, us) = (self.scene, self.us);
        let may_land = |color: Color, to| {
            game.army[Role::Pawn].zones[color].contains(to)
                && !(game.promotes(Role::Pawn, color)
                    && game.side(color).promotion_zone.contains(to))
        };
        for ahead in advanced(us, pawns, 0) & men.of(!us, Role::Pawn) {
            let Some(from) = ahead.offset(-pawn_step(us)) else { continue };
            let inward = ahead.offset(if from.file() <= File::D { 2 } else { -2 });
            if let Some(to) = inward.filter(|&to| men.at(to).is_none() && may_land(us, to))
                && (game.side(us).jump_zone & dynamic::jumping_ranks(rules, us)).contains(from)
            {
                self.tested(Move::new(from, to, MoveKind::PawnJump));
            }
            if rules.has(Rule::FileSharing)
                && pawn_attacks(!us, ahead).is_disjoint(men.side(us))
                && may_land(us, ahead)
                && may_land(!us, from)
            {
                self.tested(Move::new(from, ahead, MoveKind::PawnSwap));
            }
        }
    }

    /// Passes `mv` on if it leaves both kings as they must be.
    #[inline(never)]
    fn tested(&mut self, mv: Move) {
        let mut men = self.position.men;
        self.position.move_pieces(self.scene.game, mv, &mut men);
        let after = Scene { men: &men, ..self.scene };
        if !after.is_in_check(self.us) && (after.game.may_check || !after.is_in_check(!self.us)) {
            self.sink.one(mv);
        }
    }
}
