//! How a game is won and drawn.

use std::sync::OnceLock;

use shakmaty::ByColor;

use super::movegen::before_goals;
use super::{Definition, Mating, Roles, Scene};
use crate::board::movegen::Each;
use crate::board::{Bitboard, Color, Ending, Man, Men, Move, MoveKind, Position, Role, Square};

/// How a game ends for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Payoff {
    Loss,
    Draw,
    Win,
}

pub(crate) struct Goals {
    pub(crate) checkmate: Payoff,
    pub(crate) stalemate: Payoff,
    pub(crate) counts_checks: bool,
    pub(crate) flag: Option<Flag>,
    /// The plies without progress that draw.
    pub(crate) move_limit: Option<u32>,
    /// How often a position must arise to draw.
    pub(crate) repetitions: Option<usize>,
}

/// Winning by bringing pieces to certain squares.
pub(crate) struct Flag {
    pub(crate) zones: ByColor<Bitboard>,
    pub(crate) bearers: ByColor<Roles>,
    /// Whether only the king bears it.
    pub(crate) is_royal: ByColor<bool>,
    pub(crate) count: usize,
    /// Whether fewer bearers will do once the zone is full.
    pub(crate) wins_when_full: bool,
    /// Whether the other side gets one more move.
    pub(crate) allows_reply: bool,
    pub(crate) must_be_safe: bool,
    /// By colour and role, the moves from each square to the zone on an empty board.
    pub(crate) distances: OnceLock<ByColor<[[u8; 64]; Role::EVERY.len()]>>,
}

impl Flag {
    /// The fewest moves in which a piece of `color` could arrive, were nothing in its way.
    #[inline(always)]
    pub(crate) fn distance(&self, game: &Definition, men: &Men, color: Color) -> u8 {
        let all = self.distances.get_or_init(|| {
            ByColor::new_with(|color| Role::EVERY.map(|role| self.distances_of(game, role, color)))
        });
        let bearers =
            if self.is_royal[color] { men.of(color, Role::King) } else { men.side(color) };
        let distance =
            |(square, man): (Square, Man)| all[color][man.role().index()][square.to_usize()];
        men.on(bearers).map(distance).min().unwrap_or(u8::MAX)
    }

    fn distances_of(&self, game: &Definition, role: Role, color: Color) -> [u8; 64] {
        let mut distances = [u8::MAX; 64];
        let Some(piece) = game.army.get(role).filter(|_| self.bearers[color].has(role)) else {
            return distances;
        };
        let (mut seen, mut ring, mut moves) = (Bitboard::EMPTY, self.zones[color], 0);
        while ring.any() {
            ring.for_each(|square| distances[square.to_usize()] = moves);
            (seen, moves) = (seen | ring, moves + 1);
            let leads_in =
                |from: &Square| piece.gaits[color].moves.span[from.to_usize()].intersects(ring);
            ring = (!seen).into_iter().filter(leads_in).collect();
        }
        distances
    }
}

impl Position {
    /// The goal that has ended the game before the side to move has a turn.
    #[inline(always)]
    pub(crate) fn goal_reached(&self, game: &Definition) -> Option<(Ending, Payoff)> {
        if let Some(flag) = &game.goals.flag
            && (flag.zones.white & self.men.side(Color::White)
                | flag.zones.black & self.men.side(Color::Black))
            .any()
            && let Some(payoff) = self.flag_payoff(game, flag)
        {
            return Some((Ending::Flag, payoff));
        }
        (game.goals.counts_checks && self.counters.checks()[!self.turn as usize] == 0)
            .then_some((Ending::Checks, Payoff::Loss))
    }

    #[inline(never)]
    fn flag_payoff(&self, game: &Definition, flag: &Flag) -> Option<Payoff> {
        let (us, them) = (self.turn, !self.turn);
        if (flag.allows_reply || flag.must_be_safe) && self.holds_flag(game, flag, us) {
            // In a race of kings, Black draws by arriving straight after White.
            let may_tie = !flag.allows_reply || us == Color::White && flag.is_royal[Color::Black];
            let is_tied = may_tie && self.holds_flag(game, flag, them);
            return Some(if is_tied { Payoff::Draw } else { Payoff::Win });
        }
        let is_due = !flag.allows_reply || flag.must_be_safe || flag.is_royal[us];
        if !is_due || !self.holds_flag(game, flag, them) {
            return None;
        }
        let mut catches_up = false;
        if flag.allows_reply && flag.is_royal[us] && us == Color::Black && !self.in_check() {
            let arrives =
                |mv: Move| mv.kind() != MoveKind::Castle && flag.zones[us].contains(mv.to());
            let king = self.men.king(us).into();
            before_goals(self, game, king, [true; 2], &mut Each(|mv| catches_up |= arrives(mv)));
        }
        (!catches_up).then_some(Payoff::Loss)
    }

    fn holds_flag(&self, game: &Definition, flag: &Flag, color: Color) -> bool {
        let (zone, occupied) = (flag.zones[color], self.men.occupied());
        let arrived = self.men.on(zone & self.men.side(color));
        let bearers = arrived.filter(|(_, man)| flag.bearers[color].has(man.role()));
        let bearers: Bitboard = bearers.map(|(square, _)| square).collect();
        let is_full = flag.wins_when_full && zone.is_subset(occupied);
        let needs_safety = flag.must_be_safe
            && (!flag.allows_reply || color != self.turn)
            && bearers.count() == flag.count;
        let is_attacked = |square| self.scene(game).is_attacked(square, !color, occupied);
        bearers.any()
            && (bearers.count() >= flag.count || is_full)
            && !(needs_safety && bearers.into_iter().any(is_attacked))
    }
}

impl Scene<'_> {
    /// Whether `color` has a piece that could win by reaching its zone.
    pub(in crate::board) fn has_a_bearer(self, color: Color) -> bool {
        self.game.goals.flag.as_ref().is_some_and(|flag| {
            let mut own = self.men.on(self.men.side(color));
            flag.zones[color].any() && own.any(|(_, man)| flag.bearers[color].has(man.role()))
        })
    }

    #[inline(never)]
    pub(in crate::board) fn material_is_insufficient(self) -> bool {
        !self.can_win(Color::White) && !self.can_win(Color::Black)
    }

    /// Fairy-Stockfish's judgement, which errs towards playing on.
    fn can_win(self, color: Color) -> bool {
        let (Scene { game, men, .. }, side) = (self, self.game.side(color));
        let (ours, king) = (men.side(color), &game.army[Role::King]);
        let has = |role| men.among(ours, role).any();
        let can_promote = || game.army.iter().any(|it| side.promoters.has(it.role) && has(it.role));
        let (mut harmless, mut bound) = (men.all(Role::King), Bitboard::EMPTY);
        for piece in game.army.iter().filter(|piece| piece.role != Role::King) {
            match piece.mating {
                _ if piece.zones[color].is_disjoint(king.zones[!color]) => {
                    harmless |= men.among(ours, piece.role);
                }
                Mating::Alone if has(piece.role) => return true,
                Mating::Alone if side.promotions.contains(&piece.role) && can_promote() => {
                    return true;
                }
                Mating::OnOneColour => bound |= men.exactly(piece.role),
                _ => {}
            }
        }
        let free = men.occupied() ^ harmless ^ bound;
        let stalemate_decides = game.goals.stalemate != Payoff::Draw;
        let needs_no_mate = stalemate_decides || game.goals.counts_checks;
        let covers_both_colours =
            bound.intersects(Bitboard::DARK_SQUARES) && bound.intersects(Bitboard::LIGHT_SQUARES);
        self.has_a_bearer(color)
            || bound.intersects(ours) && (covers_both_colours || free.any() || needs_no_mate)
            || free.intersects(ours) && ((free | bound).more_than_one() || needs_no_mate)
            || stalemate_decides
                && king.mating == Mating::Alone
                && king.zones[color].intersects(king.zones[!color])
    }
}
