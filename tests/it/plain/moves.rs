//! Moves in play.

use super::text::name;
use super::{Man, Plain, Square, back_rank, forward, squares};

/// The squares strictly between two on a line.
fn between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let (across, up) = (to.0 - from.0, to.1 - from.1);
    (1..across.abs().max(up.abs()))
        .map(move |step| (from.0 + step * across.signum(), from.1 + step * up.signum()))
}

impl Plain {
    fn can_clear(&self, jumper: Man, other: Man) -> bool {
        let height: usize = match other.letter {
            'P' => 0,
            'R' | 'H' => 2,
            'Q' | 'K' => 3,
            _ => 1,
        };
        let ducks = self.rules.duck && other.white == jumper.white;
        !self.rules.nimble || jumper.jumps >= [0, 1, 3, 7][height.saturating_sub(ducks.into())]
    }

    /// Whether the piece `man` can go to `to`, and if so, whether its count goes up.
    fn way(&self, man: Man, from: Square, to: Square) -> Option<bool> {
        let (across, up) = (to.0 - from.0, to.1 - from.1);
        let (short, long) = (across.abs().min(up.abs()), across.abs().max(up.abs()));
        let (straight, diagonal, captures) = (short == 0, short == long, self.at(to).is_some());
        let over: Vec<Man> = match (short, long) {
            (1, 2) => Vec::from_iter(self.at((from.0 + across / 2, from.1 + up / 2))),
            _ if straight || diagonal => between(from, to).filter_map(|s| self.at(s)).collect(),
            _ => return None,
        };
        let on_line = straight || diagonal;
        let walks = match man.letter {
            'K' => long == 1,
            'Q' => on_line,
            'R' => straight,
            'B' => diagonal,
            'H' => diagonal && long == 1,
            'C' => straight && !captures,
            _ => false,
        };
        let jumps = match man.letter {
            'N' => !on_line,
            'A' => diagonal && long == 2,
            'D' => straight && long == 2,
            'H' => straight && (long == 2 || long == 3),
            'C' => straight && captures && over.len() == 1,
            'G' if on_line && over.len() == 1 => self.at(between(from, to).last()?).is_some(),
            _ => false,
        };
        if jumps && over.iter().all(|&other| self.can_clear(man, other)) {
            Some(self.rules.nimble && (self.rules.practice || !over.is_empty()))
        } else {
            (walks && over.is_empty()).then_some(false)
        }
    }

    /// Whether `man` could capture what stands on `to`.
    fn attacks(&self, man: Man, from: Square, to: Square) -> bool {
        match man.letter {
            'P' => (to.0 - from.0).abs() == 1 && to.1 == from.1 + forward(man.white),
            _ => self.way(man, from, to).is_some(),
        }
    }

    pub(super) fn in_check(&self, white: bool) -> bool {
        let king = self.king(white);
        self.men().any(|(from, man)| man.white != white && self.attacks(man, from, king))
    }

    /// The position after `man` leaves `from` and lands on `to`.
    fn moved(&self, from: Square, to: Square, man: Man) -> Plain {
        let mut next = self.clone();
        next.set(from, None);
        next.set(to, Some(man));
        let king_moved = |rook: Square| man.letter == 'K' && rook.1 == back_rank(man.white);
        next.rights.retain(|&rook| rook != from && rook != to && !king_moved(rook));
        let resets = self.holds(from, 'P', man.white) || self.at(to).is_some();
        next.halfmoves = if resets { 0 } else { self.halfmoves + 1 };
        next.fullmoves += u32::from(!self.white);
        next.white = !self.white;
        next.passed = None;
        next
    }

    pub(super) fn legal_moves(&self) -> Vec<(String, Plain)> {
        let mut moves: Vec<_> = self.rights.iter().filter_map(|&rook| self.castle(rook)).collect();
        for (from, man) in self.men().filter(|(_, man)| man.white == self.white) {
            for to in squares().filter(|&to| self.at(to).is_none_or(|m| m.white != man.white)) {
                let text = |suffix: &str| format!("{}{}{suffix}", name(from), name(to));
                if man.letter != 'P' {
                    moves.extend(self.way(man, from, to).map(|learns| {
                        let jumps = (man.jumps + u8::from(learns)).min(7);
                        (text(""), self.moved(from, to, Man { jumps, ..man }))
                    }));
                } else if let Some(next) = self.pawn_move(man, from, to) {
                    if to.1 != back_rank(!man.white) {
                        moves.push((text(""), next));
                        continue;
                    }
                    moves.extend(['Q', 'R', 'B', 'N'].map(|letter| {
                        let suffix = letter.to_lowercase().to_string();
                        (text(&suffix), self.moved(from, to, Man { letter, ..man }))
                    }));
                }
            }
        }
        moves.retain(|(_, next)| !next.in_check(self.white));
        moves
    }

    fn pawn_move(&self, pawn: Man, from: Square, to: Square) -> Option<Plain> {
        let ahead = (from.0, from.1 + forward(pawn.white));
        let own_rank = (from.1 - back_rank(pawn.white)).abs() + 1;
        let (is_faced, is_free) = (self.holds(ahead, 'P', !pawn.white), self.at(to).is_none());
        let next = || self.moved(from, to, pawn);
        let edited = |square, man| {
            let mut next = next();
            next.set(square, man);
            next
        };
        match ((to.0 - from.0).abs(), (to.1 - from.1) * forward(pawn.white)) {
            (0, 1) if is_free => Some(next()),
            (0, 1) if is_faced && self.rules.swap => {
                let enemy = self.at(to)?;
                let mut ours = self.men().filter(|(_, man)| man.white == pawn.white);
                let threatens = ours.any(|(square, _)| self.attacks(enemy, to, square));
                (!threatens).then(|| edited(from, Some(enemy)))
            }
            (0, 2) if own_rank == 2 && is_free && self.at(ahead).is_none() => {
                Some(Plain { passed: Some(ahead), ..next() })
            }
            (1, 1) if !is_free => Some(next()),
            (1, 1) if self.passed == Some(to) => Some(edited((to.0, from.1), None)),
            (2, 1) if is_faced && is_free && own_rank >= self.rules.jump_rank? => {
                [(0, 2), (1, 3), (6, 4), (7, 5)].contains(&(from.0, to.0)).then(next)
            }
            _ => None,
        }
    }

    fn castle(&self, rook: Square) -> Option<(String, Plain)> {
        let (king, rank) = (self.king(self.white), back_rank(self.white));
        if rook.1 != rank || self.in_check(self.white) {
            return None;
        }
        let [king_to, rook_to] = if rook.0 > king.0 { [6, 5] } else { [2, 3] }.map(|f| (f, rank));
        let mut paths =
            between(king, king_to).chain(between(rook, rook_to)).chain([king_to, rook_to]);
        let is_blocked = paths.any(|s| s != king && s != rook && self.at(s).is_some());
        let man = self.at(king)?;
        let is_attacked = |square| self.moved(king, square, man).in_check(self.white);
        if is_blocked || between(king, king_to).any(is_attacked) {
            return None;
        }
        let mut lifted = self.clone();
        lifted.set(king, None);
        lifted.set(rook, None);
        let mut next = lifted.moved(king, king_to, man);
        next.put(rook_to, 'R', self.white);
        let written = if self.rules.chess960 || king.0 != 4 { rook } else { king_to };
        Some((format!("{}{}", name(king), name(written)), next))
    }

    /// The en passant square, if that capture is legal.
    pub(super) fn en_passant(&self) -> Option<Square> {
        let to = self.passed?;
        let can_capture = |from: Square| {
            let pawn = self.at(from).filter(|_| self.holds(from, 'P', self.white));
            let next = pawn.and_then(|pawn| self.pawn_move(pawn, from, to));
            next.is_some_and(|next| !next.in_check(self.white))
        };
        [-1, 1]
            .into_iter()
            .any(|side| can_capture((to.0 + side, to.1 - forward(self.white))))
            .then_some(to)
    }
}
