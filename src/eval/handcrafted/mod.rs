//! An evaluation for any game, from its rules alone: material, mobility, pawns, threats, the safety
//! of the king, and the way to the goal. It has no number for any one game. Values are in centipawns.

mod families;
mod profile;

use crate::board::fairy::{Bitboard, Position, Width};
use crate::board::{Color, Payoff};
use crate::cpu::Level;
use crate::nnue::features::{goals, mating};
use crate::nnue::{MAX_EVALUATION, UNITS_PER_CENTIPAWN};
pub(super) use profile::Profile;
use profile::Tapered;

const TEMPO: i32 = 14;
const SUPPORTED_PAWN: Tapered = Tapered(7, 7);
const DOUBLED_PAWN: Tapered = Tapered(-10, -20);
/// For each piece that a cheaper one attacks, and each that hangs.
const THREAT: Tapered = Tapered(38, 30);
const HANGING: Tapered = Tapered(20, 16);
/// For each own piece beside the king, where pieces can be dropped there.
const GUARD: Tapered = Tapered(14, 14);
/// For each own pawn just in front of the king.
const SHELTER: Tapered = Tapered(16, 0);

// Danger to a king is counted in units, whose square is the penalty.
/// For a piece that attacks a square beside the king, by tier.
const ATTACKER_UNITS: [i32; 4] = [0, 3, 3, 4];
const UNITS_PER_WEAK_SQUARE: i32 = 3;
const UNITS_PER_SAFE_CHECK: i32 = 5;
const MOST_UNITS: i32 = 44;

const FOR_MOVES_TO_THE_FLAG: [i32; 7] = [500, 360, 200, 110, 55, 25, 10];
const PER_MOVE_OF_A_RACE: i32 = 110;
/// For each square that a side attacks on the last step to a wide goal of the other's army.
const GUARDED_APPROACH: i32 = 15;
const ALL_BUT_WON: i32 = 3000;

/// What one side attacks.
#[derive(Clone, Copy)]
struct Attacks<W> {
    /// By pieces up to each tier. The last has all of them.
    up_to_tier: [Bitboard<W>; 4],
    /// By all but the king.
    by_army: Bitboard<W>,
    /// The squares from which it could check next.
    checks: Bitboard<W>,
    pawns: Bitboard<W>,
    /// Its pieces that attack an enemy, but for the pawns.
    takers: Bitboard<W>,
    /// Against the enemy king.
    units: i32,
    /// The worth of its pieces that are no pawns.
    material: i32,
}

struct Survey<'a, W: Width> {
    position: &'a Position<'a, W>,
    profile: &'a Profile,
    /// By colour.
    attacks: [Attacks<W>; 2],
}

pub(super) fn evaluate<W: Width>(position: &Position<W>, profile: &Profile) -> i32 {
    Level::best().run(
        #[inline(always)]
        || {
            (Survey::new(position, profile).total() * UNITS_PER_CENTIPAWN)
                .clamp(-MAX_EVALUATION, MAX_EVALUATION)
        },
    )
}

impl<'a, W: Width> Survey<'a, W> {
    #[inline(always)]
    fn new(position: &'a Position<'a, W>, profile: &'a Profile) -> Self {
        let none = Bitboard::EMPTY;
        let blank = Attacks {
            up_to_tier: [none; 4],
            by_army: none,
            checks: none,
            pawns: none,
            takers: none,
            units: 0,
            material: 0,
        };
        Survey { position, profile, attacks: [blank; 2] }
    }

    #[inline(always)]
    fn total(mut self) -> i32 {
        let (us, them) = (self.position.turn, !self.position.turn);
        let mut score = Tapered::default();
        for (color, sign) in [(us, 1), (them, -1)] {
            score += self.survey_pawns(color) * sign;
        }
        for (color, sign) in [(us, 1), (them, -1)] {
            score += self.survey_pieces(color) * sign;
        }
        if self.position.game.is_giveaway() {
            return self.burden(them) - self.burden(us);
        }
        if self.profile.is_attrition {
            return self.stamina(us) - self.stamina(them) + TEMPO;
        }
        for (color, sign) in [(us, 1), (them, -1)] {
            score += (self.passed_pawns(color)
                + self.hand(color)
                + self.survival(color)
                + self.threats(color)
                + self.king_safety(color)
                + self.goals(color))
                * sign;
        }
        let full = self.profile.full_material;
        // Where pieces come back, there is no endgame.
        let material = self.attacks[0].material + self.attacks[1].material;
        let phase = if self.position.game.recycles() { full } else { material.min(full) };
        let tapered =
            (i64::from(score.0 - score.1) * i64::from(phase) / i64::from(full)) as i32 + score.1;
        tapered + TEMPO + if self.position.wins_at_once() { ALL_BUT_WON } else { 0 }
    }

    /// A pawn is any piece that promotes.
    #[inline(always)]
    fn survey_pawns(&mut self, us: Color) -> Tapered {
        let (position, own) = (self.position, &mut self.attacks[us as usize]);
        let mut score = Tapered::default();
        for piece in position.game.army.iter().filter(|it| position.game.promotes(it.role, us)) {
            let (pawns, values) =
                (position.pieces.of(us, piece.role), &self.profile.pieces[piece.role.index()]);
            own.pawns |= pawns;
            own.up_to_tier[piece.tier % 4] |=
                position.attacks_of(piece, us, position.pieces.occupied());
            for square in pawns {
                score += values.squares[us][square.to_usize()];
            }
        }
        let doubled = own.pawns & own.pawns.advanced(us);
        score
            + SUPPORTED_PAWN * (own.pawns & own.up_to_tier[0]).count() as i32
            + DOUBLED_PAWN * doubled.count() as i32
    }

    #[inline(always)]
    fn survey_pieces(&mut self, us: Color) -> Tapered {
        let (position, theirs) = (self.position, self.attacks[!us as usize]);
        let (pieces, occupied, own) =
            (&position.pieces, position.pieces.occupied(), &mut self.attacks[us as usize]);
        let (usable, king) = (!pieces.side(us) & !theirs.up_to_tier[0], position.leader(!us));
        let (zone, mut score) = (position.leaders(!us).grown(), Tapered::default());
        own.by_army = own.up_to_tier[0];
        for piece in position.game.army.iter() {
            let (values, mut by_kind) = (&self.profile.pieces[piece.role.index()], Bitboard::EMPTY);
            for placed in pieces.on(pieces.of(us, piece.role) & !own.pawns) {
                let attacks = position.reach(piece, &piece.tables[us].captures, placed, occupied);
                by_kind |= attacks;
                own.takers |= Bitboard::of(placed.0).only_if(attacks.intersects(pieces.side(!us)));
                score += values.squares[us][placed.0.to_usize()];
                if !values.is_leader {
                    score += Tapered(1, 1) * values.mobility[(attacks & usable).count()];
                    own.units +=
                        ATTACKER_UNITS[piece.tier % 4] * i32::from(attacks.intersects(zone));
                    own.material += piece.worth;
                }
            }
            own.up_to_tier[piece.tier % 4] |= by_kind;
            if let Some(king) = king.filter(|_| by_kind.any() && !values.is_leader) {
                own.by_army |= by_kind;
                own.checks |= by_kind & piece.tables[!us].captures.reach(king, occupied);
            }
        }
        for tier in 1..4 {
            own.up_to_tier[tier] |= own.up_to_tier[tier - 1];
        }
        score
    }

    #[inline(always)]
    fn passed_pawns(&self, us: Color) -> Tapered {
        let (pieces, mut score) = (&self.position.pieces, Tapered::default());
        let (ours, theirs) = (&self.attacks[us as usize], &self.attacks[!us as usize]);
        for (square, man) in pieces.on(ours.pawns) {
            if !self.profile.lanes[us][square.to_usize()].bits().intersects(theirs.pawns) {
                let prospect =
                    self.profile.pieces[man.role().index()].passed[us][square.to_usize()];
                let is_stopped = Bitboard::of(square).advanced(us).intersects(pieces.occupied());
                let steps_of = |color| {
                    self.position
                        .leader(color)
                        .map_or(0, |king| king.distance(square).min(5) as i32)
                };
                let escort = prospect * (steps_of(!us) - steps_of(us)) / 8;
                let prospect = if is_stopped { prospect * 2 / 3 } else { prospect };
                score += Tapered(prospect / 2, prospect + escort);
            }
        }
        score
    }

    #[inline(always)]
    fn threats(&self, us: Color) -> Tapered {
        let (ours, theirs) = (&self.attacks[us as usize], &self.attacks[!us as usize]);
        let pieces = &self.position.pieces;
        let (victims, mut outranked) =
            (pieces.side(!us) & !self.position.leaders(!us), Bitboard::EMPTY);
        for piece in self.position.game.army.iter().filter(|piece| piece.tier > 0) {
            outranked |= pieces.all(piece.role) & ours.up_to_tier[(piece.tier - 1) % 4];
        }
        let hanging = victims & ours.up_to_tier[3] & !theirs.up_to_tier[3];
        THREAT * (victims & outranked).count() as i32 + HANGING * hanging.count() as i32
    }

    /// For the king of `us`.
    #[inline(always)]
    fn king_safety(&self, us: Color) -> Tapered {
        let (ours, theirs) = (&self.attacks[us as usize], &self.attacks[!us as usize]);
        let (pieces, game) = (&self.position.pieces, self.position.game);
        let king = self.position.leaders(us);
        if !game.may_check || game.goals.checkmate != Payoff::Loss || king.is_empty() {
            return Tapered::default();
        }
        let zone = king.grown();
        if game.blast.is_some() {
            return self.blast_danger(us, zone);
        }
        let (drop_units, drop_checks) = self.drops_against(us);
        let weak = zone & theirs.up_to_tier[3] & !ours.by_army;
        let unguarded = !ours.up_to_tier[3] | weak;
        let safe_checks =
            theirs.checks & !ours.up_to_tier[3] & !pieces.side(!us) | drop_checks & unguarded;
        let units = theirs.units
            + drop_units
            + UNITS_PER_WEAK_SQUARE * weak.count() as i32
            + UNITS_PER_SAFE_CHECK * safe_checks.count().min(3) as i32;
        let penalty = units.min(MOST_UNITS).pow(2)
            / if game.goals.counts_checks || self.position.game.recycles() { 2 } else { 4 };
        let shelter = (zone | zone.advanced(us)) & ours.pawns;
        let guards =
            (zone & pieces.side(us)).count() as i32 * i32::from(self.position.game.recycles());
        SHELTER * shelter.count().min(3) as i32 + GUARD * guards - Tapered(penalty, penalty / 5)
    }

    #[inline(always)]
    fn goals(&self, us: Color) -> Tapered {
        let position = self.position;
        let mut score = goals::for_checks(position, us);
        if let Some(flag) = &position.game.goals.flag {
            let moves = position.moves_to_flag(flag, us);
            score += FOR_MOVES_TO_THE_FLAG.get(usize::from(moves)).unwrap_or(&0);
            let theirs = flag.zones[!us].bits::<W>();
            if !flag.is_royal[!us] && theirs.more_than_one() {
                let guarded = theirs.grown() & !theirs & self.attacks[us as usize].up_to_tier[3];
                score += GUARDED_APPROACH * guarded.count() as i32;
            }
            // A king that cannot be checked has nothing to fear on its way.
            if !position.game.may_check && flag.is_royal[us] {
                score += PER_MOVE_OF_A_RACE * (12 - i32::from(moves)).max(0);
            }
        }
        Tapered(1, 1) * (score + mating::hunt(position, us))
    }
}
