//! What attacks what.

use super::gait::{Gait, corridor, passed_over};
use super::{Definition, Piece};
use crate::board::attacks::Danger;
use crate::board::{Bitboard, Color, File, Forces, Man, Men, Position, Role, Rule, Rules, Square};
use crate::cpu::Level;

/// Pieces on a board, in a game.
#[derive(Clone, Copy)]
pub(in crate::board) struct Scene<'a> {
    pub(super) game: &'a Definition,
    pub(super) rules: Rules,
    pub(super) men: &'a Men,
}

impl Position {
    #[inline(always)]
    pub(in crate::board) fn scene<'a>(&'a self, game: &'a Definition) -> Scene<'a> {
        Scene::new(game, self.rules, &self.men)
    }
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub(in crate::board) fn new(game: &'a Definition, rules: Rules, men: &'a Men) -> Scene<'a> {
        Scene { game, rules, men }
    }
}

/// Where `pawns` of `color` get to by one rank forward and `files` to the right of the board.
#[inline(always)]
pub(super) fn advanced(color: Color, pawns: Bitboard, files: i32) -> Bitboard {
    let movers = match files {
        0 => pawns,
        ..0 => pawns.without(File::A),
        _ => pawns.without(File::H),
    };
    movers.shift(color.fold_wb(8, -8) + files)
}

impl Scene<'_> {
    /// The squares that are open to `piece`, which is `man`, by one of its gaits.
    #[inline(always)]
    pub(super) fn reach(
        self,
        piece: &Piece,
        gait: &Gait,
        (from, man): (Square, Man),
        occupied: Bitboard,
    ) -> Bitboard {
        let reach = gait.reach(from, occupied) & piece.zones[man.color()];
        if piece.shuns_its_kind || self.is_hobbled(piece) {
            self.restricted(gait, reach, (from, man), occupied)
        } else {
            reach
        }
    }

    #[inline(always)]
    fn is_hobbled(self, piece: &Piece) -> bool {
        self.rules.has(Rule::Nimble) && piece.is_jumper
    }

    #[inline(never)]
    fn restricted(
        self,
        gait: &Gait,
        mut reach: Bitboard,
        (from, man): (Square, Man),
        occupied: Bitboard,
    ) -> Bitboard {
        if self.game.army[man].shuns_its_kind {
            reach &= gait.reach(from, occupied & !self.men.exactly(man.role()));
        }
        if self.rules.has(Rule::Nimble) {
            let clears = |to: &Square| {
                let mut hurdles = self.men.on(passed_over(from, *to) & occupied);
                hurdles.all(|(_, hurdle)| self.jumps_to_clear(man, hurdle) <= man.jumps())
            };
            reach = reach.into_iter().filter(clears).collect();
        }
        reach
    }

    /// The jumps that `jumper` must have made to clear `hurdle`.
    pub(super) fn jumps_to_clear(self, jumper: Man, hurdle: Man) -> u8 {
        let ducks = self.rules.has(Rule::NimbleDuck) && jumper.color() == hurdle.color();
        let height = self.game.army[hurdle].height.saturating_sub(ducks.into());
        self.game.jumps_for_height[usize::from(height)]
    }

    /// The squares on which a piece could capture.
    #[inline(always)]
    pub(super) fn attacks(self, (from, man): (Square, Man), occupied: Bitboard) -> Bitboard {
        let piece = &self.game.army[man];
        self.reach(piece, &piece.gaits[man.color()].captures, (from, man), occupied)
    }

    /// The pieces of `by` that might attack `target`, were the pieces between them different.
    #[inline(always)]
    pub(super) fn aiming_at(self, target: Square, by: Color) -> Bitboard {
        let mut aiming = Bitboard::EMPTY;
        for piece in self.game.army.iter() {
            // Each colour's moves are the other's, turned round.
            let origins = piece.gaits[!by].captures.span[target.to_usize()];
            aiming |= self.men.among(origins & self.men.side(by), piece.role);
        }
        aiming
    }

    /// Those of `aiming` that attack `target`.
    #[inline(always)]
    pub(super) fn hitting(self, aiming: Bitboard, target: Square, occupied: Bitboard) -> Bitboard {
        let mut hitting = Bitboard::EMPTY;
        for placed in self.men.on(aiming) {
            hitting.set(placed.0, self.attacks(placed, occupied).contains(target));
        }
        hitting
    }

    pub(super) fn is_attacked(self, target: Square, by: Color, occupied: Bitboard) -> bool {
        self.hitting(self.aiming_at(target, by), target, occupied).any()
    }

    pub(super) fn is_in_check(self, color: Color) -> bool {
        self.is_attacked(self.men.king(color), !color, self.men.occupied())
    }

    /// The squares that a move must touch to open an attack on `king` by one of `aiming`.
    #[inline(always)]
    pub(super) fn sensitive(self, aiming: Bitboard, king: Square) -> Bitboard {
        let mut sensitive = Bitboard::EMPTY;
        for (from, man) in self.men.on(aiming) {
            let (piece, corridor) = (&self.game.army[man], corridor(from, king));
            let shields = corridor & self.men.occupied();
            if !piece.only_leaps_or_slides || self.is_hobbled(piece) {
                sensitive |= corridor;
            } else if !shields.more_than_one() {
                sensitive |= shields;
            }
        }
        sensitive
    }

    #[inline(never)]
    pub(in crate::board) fn forces(self, color: Color) -> Forces {
        let (mut forces, occupied) = (Forces::default(), self.men.occupied());
        Level::best().run(
            #[inline(always)]
            || {
                for piece in self.game.army.iter() {
                    let origins = self.men.among(self.men.side(color), piece.role);
                    let role = piece.stand_in.unwrap_or(Role::Knight);
                    forces.attacks[role.index()] |=
                        self.attacks_of(piece, color, origins, occupied);
                    match piece.stand_in {
                        None | Some(Role::King) => continue,
                        Some(Role::Pawn) => forces.pawns |= origins,
                        Some(_) => {
                            let gait = &piece.gaits[!color].captures;
                            forces.check_squares[role.index() - 1] |=
                                gait.reach(self.men.king(!color), occupied);
                        }
                    }
                    forces.non_kings |= origins;
                }
            },
        );
        forces
    }

    /// The squares that the pieces of one kind and colour on `origins` attack.
    #[inline(always)]
    fn attacks_of(
        self,
        piece: &Piece,
        by: Color,
        origins: Bitboard,
        occupied: Bitboard,
    ) -> Bitboard {
        if piece.is_pawn {
            return (advanced(by, origins, -1) | advanced(by, origins, 1)) & piece.zones[by];
        }
        let mut attacked = Bitboard::EMPTY;
        for placed in self.men.on(origins) {
            attacked |= self.reach(piece, &piece.gaits[by].captures, placed, occupied);
        }
        attacked
    }

    /// `pinned` has every square that is [sensitive](Scene::sensitive), occupied or not.
    #[inline(always)]
    pub(in crate::board) fn danger(self, us: Color) -> Danger {
        let (king, them) = (self.men.king(us), !us);
        let (occupied, mut threats) = (self.men.occupied() ^ king, Bitboard::EMPTY);
        for piece in self.game.army.iter() {
            let origins = self.men.among(self.men.side(them), piece.role);
            threats |= self.attacks_of(piece, them, origins, occupied);
        }
        let aiming = self.aiming_at(king, them);
        let checkers = match threats.contains(king) {
            true => self.hitting(aiming, king, occupied),
            false => Bitboard::EMPTY,
        };
        Danger { threats, checkers, pinned: self.sensitive(aiming, king) }
    }
}

impl Men {
    /// Those of `squares` that hold a piece of this very role, of either colour.
    #[inline(always)]
    pub(crate) fn among(&self, squares: Bitboard, role: Role) -> Bitboard {
        let mut found = squares & self.all(role);
        if role.slot() == Role::SLOTS - 1 {
            self.on(found).for_each(|(square, man)| found.set(square, man.is(role)));
        }
        found
    }

    #[inline(always)]
    pub(super) fn exactly(&self, role: Role) -> Bitboard {
        self.among(Bitboard::FULL, role)
    }
}
