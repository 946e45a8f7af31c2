//! What attacks what. Only Jack-be-Nimble changes it, so hot code is compiled with and without.

use shakmaty::attacks::{
    between, bishop_attacks, king_attacks, knight_attacks, pawn_attacks, rook_attacks,
};

use super::games::nimble;
use super::men::Men;
use super::pawns::pawn_threats;
use super::position::Danger;
use super::sweep::{knight_sweep, slider_sweep};
use super::{Bitboard, Color, Position, Role, Rule, RuleSet, Square};

impl Danger {
    #[inline(always)]
    pub(super) fn of<const NIMBLE: bool>(men: &Men, rules: RuleSet, us: Color) -> Danger {
        let (king, theirs, occupied) = (men.king(us), men.side(!us), men.occupied());
        let threats = threats::<NIMBLE>(men, rules, !us, occupied ^ king);
        let mut pinned = Bitboard::EMPTY;
        let snipers = bishop_attacks(king, Bitboard::EMPTY) & men.diagonal_sliders()
            | rook_attacks(king, Bitboard::EMPTY) & men.straight_sliders();
        for sniper in snipers & theirs {
            let shields = between(king, sniper) & occupied;
            pinned |= if shields.more_than_one() { Bitboard::EMPTY } else { shields };
        }
        let checkers = if threats.contains(king) {
            attackers::<NIMBLE>(men, rules, king, occupied) & theirs
        } else {
            Bitboard::EMPTY
        };
        Danger { threats, checkers, pinned }
    }
}

impl Men {
    /// The squares that each orthodox role of `by` attacks. Extra jumpers count with the knights.
    #[inline(always)]
    pub(super) fn attacks_by_role(&self, rules: RuleSet, by: Color) -> [Bitboard; 6] {
        let occupied = self.occupied();
        let knights = match rules.has(Rule::Nimble) {
            true => nimble::threats(self, rules, by, occupied),
            false => knight_sweep(self.of(by, Role::Knight)),
        };
        let [rooks, bishops] =
            slider_sweep(self.of(by, Role::Rook), self.of(by, Role::Bishop), occupied);
        let queens = self.of(by, Role::Queen);
        let [straight, diagonal] = slider_sweep(queens, queens, occupied);
        let pawns = pawn_threats(by, self.of(by, Role::Pawn));
        [pawns, knights, bishops, rooks, straight | diagonal, king_attacks(self.king(by))]
    }
}

#[inline(always)]
fn threats<const NIMBLE: bool>(
    men: &Men,
    rules: RuleSet,
    by: Color,
    occupied: Bitboard,
) -> Bitboard {
    let theirs = men.side(by);
    let jumpers = match NIMBLE {
        true => nimble::threats(men, rules, by, occupied),
        false => knight_sweep(theirs & men.all(Role::Knight)),
    };
    let [straight, diagonal] =
        slider_sweep(theirs & men.straight_sliders(), theirs & men.diagonal_sliders(), occupied);
    pawn_threats(by, men.of(by, Role::Pawn))
        | king_attacks(men.king(by))
        | jumpers
        | straight
        | diagonal
}

/// The men of both colours, among those on `occupied`, that attack `target`.
#[inline(always)]
pub(super) fn attackers<const NIMBLE: bool>(
    men: &Men,
    rules: RuleSet,
    target: Square,
    occupied: Bitboard,
) -> Bitboard {
    let jumpers = if NIMBLE {
        nimble::attackers(men, rules, target, occupied)
    } else {
        knight_attacks(target) & men.all(Role::Knight)
    };
    let pawns = pawn_attacks(Color::White, target) & men.of(Color::Black, Role::Pawn)
        | pawn_attacks(Color::Black, target) & men.of(Color::White, Role::Pawn);
    let sliders = bishop_attacks(target, occupied) & men.diagonal_sliders()
        | rook_attacks(target, occupied) & men.straight_sliders();
    (jumpers | pawns | sliders | king_attacks(target) & men.all(Role::King)) & occupied
}

/// Whether the king of `color` is attacked: the plain test, for the moves that masks cannot judge.
pub(super) fn king_is_attacked(men: &Men, rules: RuleSet, color: Color) -> bool {
    let (king, occupied) = (men.king(color), men.occupied());
    let attackers = if rules.has(Rule::Nimble) {
        attackers::<true>(men, rules, king, occupied)
    } else {
        attackers::<false>(men, rules, king, occupied)
    };
    attackers.intersects(men.side(!color))
}

impl Position {
    /// Works out the danger to the side to move afresh.
    #[inline(always)]
    pub(super) fn survey(&mut self) {
        self.danger = if !self.men.all(Role::King).any() {
            Danger::NONE
        } else if self.rules.has(Rule::Nimble) {
            Danger::of::<true>(&self.men, self.rules, self.turn)
        } else {
            Danger::of::<false>(&self.men, self.rules, self.turn)
        };
    }
}
