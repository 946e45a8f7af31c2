//! The terms for the rules that chess lacks: hands, extinction, explosions, giving pieces away and
//! attrition.

use super::Survey;
use super::profile::Tapered;
use crate::board::fairy::{Bitboard, Width};
use crate::board::{Color, Role};
use crate::nnue::features::goals;

/// A piece in hand can go anywhere, so it is worth this much more than one on the board.
const IN_HAND: i32 = 20;
/// The danger to a king from each piece that the other side holds, by tier, up to a limit.
const HELD_UNITS: [i32; 4] = [1, 3, 3, 5];
const MOST_HELD_UNITS: i32 = 14;
/// For each piece beside the king that the other side could blow up, and each that is there at all.
const FUSE: i32 = 160;
const POWDER: i32 = 14;
/// For each attacked square beside the king, where a piece could come to strike next.
const SPARK: i32 = 22;

// Where pieces are to be given away.
const PER_PIECE_TO_LOSE: i32 = 12;
/// For each enemy piece that a side attacks, and so may be made to take.
const PER_DUTY: i32 = 45;
/// For each square that a side attacks: the other could offer a piece there.
const PER_SQUARE_IN_RANGE: i32 = 2;
/// For each square that both attack and on which a side could therefore offer a piece, up to a limit.
const PER_OFFER: i32 = 9;

// Where every move is a capture.
const PER_TAKER: i32 = 20;
/// If it is taken, its side has a move for that.
const PER_GUARDED_TAKER: i32 = 60;

impl<W: Width> Survey<'_, W> {
    #[inline(always)]
    pub(super) fn hand(&self, us: Color) -> Tapered {
        let (hands, mut sum) = (&self.position.hands, 0);
        for role in hands.held(us).iter() {
            let count = hands.count(us, role) as i32;
            sum += count * self.profile.pieces[role.index()].worth + IN_HAND * count.min(2);
        }
        Tapered(sum, sum)
    }

    /// The units of danger that the other side's hand brings, and the squares where a drop checks.
    #[inline(always)]
    pub(super) fn drops_against(&self, us: Color) -> (i32, Bitboard<W>) {
        let (position, mut units, mut checks) = (self.position, 0, Bitboard::EMPTY);
        let rules = position.game.hands.as_ref().filter(|it| it.may_drop && it.urgent.is_empty());
        let Some((rules, king)) = rules.zip(position.leader(us)) else { return (0, checks) };
        let occupied = position.pieces.occupied();
        for role in position.hands.held(!us).iter() {
            let (piece, zone) = (&position.game.army[role], rules.zones[!us][role.index()].bits());
            let count = position.hands.count(!us, role).min(2) as i32;
            units += HELD_UNITS[piece.tier % 4]
                * count
                * i32::from(zone.intersects(Bitboard::of(king).grown()));
            checks |= piece.tables[us].captures.reach(king, occupied) & zone & !occupied;
        }
        (units.min(MOST_HELD_UNITS), checks)
    }

    #[inline(always)]
    pub(super) fn survival(&self, us: Color) -> Tapered {
        let rules = self.position.game.goals.extinction.as_ref().filter(|it| it.is_fatal());
        let Some(rules) = rules else { return Tapered::default() };
        let risk = goals::risk(self.position, rules, us);
        // A side with a king to lose has other worries than the count of all its pieces.
        let risk =
            if rules.kinds == [None] && self.position.king(us).is_some() { risk / 2 } else { risk };
        Tapered(-risk, -risk)
    }

    /// For the king of `us`, whose square and neighbours are `zone`.
    #[inline(always)]
    pub(super) fn blast_danger(&self, us: Color, zone: Bitboard<W>) -> Tapered {
        let pieces = &self.position.pieces;
        // Beside the other king, nothing can be blown up.
        let zone = zone & !pieces.of(!us, Role::King).grown();
        let (own, attacked) = (zone & pieces.side(us), zone & self.attacks[!us as usize].by_army);
        let danger = FUSE * (own & attacked).count() as i32
            + POWDER * own.count() as i32
            + SPARK * attacked.count() as i32;
        Tapered(-danger, -danger)
    }

    /// How long a side can go on capturing.
    #[inline(always)]
    pub(super) fn stamina(&self, us: Color) -> i32 {
        let ours = &self.attacks[us as usize];
        PER_TAKER * ours.takers.count() as i32
            + PER_GUARDED_TAKER * (ours.takers & ours.up_to_tier[3]).count() as i32
    }

    /// How far a side is from being rid of its pieces.
    #[inline(always)]
    pub(super) fn burden(&self, us: Color) -> i32 {
        let pieces = &self.position.pieces;
        let [ours, theirs] = [us, !us].map(|color| self.attacks[color as usize].up_to_tier[3]);
        let reachable = ours | self.attacks[us as usize].pawns.advanced(us);
        let offers = (reachable & theirs & !pieces.occupied()).count().min(6) as i32;
        PER_PIECE_TO_LOSE * pieces.side(us).count() as i32
            + PER_DUTY * (ours & pieces.side(!us)).count() as i32
            + PER_SQUARE_IN_RANGE * (ours & !pieces.occupied()).count() as i32
            - PER_OFFER * offers
    }
}
