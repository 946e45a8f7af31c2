//! What the handcrafted evaluation works out once from a game's definition. Values are in centipawns.

use std::ops::{Add, AddAssign, Mul, Sub};

use shakmaty::ByColor;

use crate::board::fairy::{Bitboard, Definition, PieceType, Region, Width, mobility};
use crate::board::{Color, Payoff, Role, Square};

/// A value in the middlegame and in the endgame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tapered(pub(super) i32, pub(super) i32);

/// How much of a promotion's gain a pawn has, in thousandths, by the moves that it still needs.
const PROMOTION_PROSPECTS: [i32; 7] = [0, 170, 100, 55, 28, 14, 8];
/// A piece with no moves loses about two thirds of this, and a twentieth of its worth more.
const MOBILITY: f64 = 45.0;
/// For the piece that gains most from the centre, from an average square to one with twice its reach.
const CENTRAL_REACH: f64 = 28.0;
/// From the edge to the centre.
const CENTRAL_PIECE: Tapered = Tapered(12, 8);
const CENTRAL_PAWN_STEP: i32 = 14;
const CENTRAL_KING: Tapered = Tapered(-45, 50);
const KING_PER_RANK: Tapered = Tapered(-22, 4);

pub(crate) struct Profile {
    /// By role.
    pub(super) pieces: Vec<PieceProfile>,
    /// The worth of all the pieces at the start that are no pawns.
    pub(super) full_material: i32,
    /// Whether every move is a capture, and the side that makes the last one wins.
    pub(super) is_attrition: bool,
    /// By colour and square: the squares on which an enemy pawn keeps a pawn from being passed.
    pub(super) lanes: ByColor<Vec<Region>>,
}

#[derive(Default)]
pub(super) struct PieceProfile {
    pub(super) worth: i32,
    /// Whether the game is lost with it.
    pub(super) is_leader: bool,
    /// By colour and square, with its worth.
    pub(super) squares: ByColor<Vec<Tapered>>,
    /// By colour and square: what it gains if no enemy pawn can stop it. Empty unless it promotes.
    pub(super) passed: ByColor<Vec<i32>>,
    /// By the number of squares that it attacks and could use.
    pub(super) mobility: Vec<i32>,
}

impl Profile {
    pub(crate) fn of(game: &Definition) -> Profile {
        let piece = |piece: &PieceType| match game.size.is_wide() {
            true => PieceProfile::of::<u128>(game, piece),
            false => PieceProfile::of::<u64>(game, piece),
        };
        let officers = game.start.men().filter(|(_, man)| !game.promotes(man.role(), man.color()));
        let lane = |color: Color, from: Square| {
            let is_ahead = |it: Square| (it.rank() - from.rank()) * color.fold_wb(1, -1) > 0;
            Region::of(game.size, |it| is_ahead(it) && it.file().distance(from.file()) <= 1)
        };
        Profile {
            pieces: Role::EVERY
                .iter()
                .map(|&role| game.army.get(role).map(piece).unwrap_or_default())
                .collect(),
            full_material: officers.map(|(_, man)| game.army[man].worth).sum::<i32>().max(1),
            is_attrition: game.goals.stalemate == Payoff::Loss
                && !game.has_leader
                && game.hands.is_none()
                && game.army.iter().all(|it| !it.spec.arises || it.spec.strides.moves.is_empty()),
            lanes: ByColor::new_with(|color| {
                Square::EVERY.iter().map(|&it| lane(color, it)).collect()
            }),
        }
    }
}

/// Strong pieces count for less where any piece can be dropped with a threat, or can blow them up.
fn worth(game: &Definition, piece: &PieceType) -> i32 {
    match piece.worth {
        worth if game.recycles() => worth * 1500 / (1200 + worth),
        worth if game.blast.is_some() => worth * 900 / (800 + worth),
        worth => worth,
    }
}

impl PieceProfile {
    fn of<W: Width>(game: &Definition, piece: &PieceType) -> PieceProfile {
        let usual = 0.75 * mobility(&piece.spec.strides.captures, game.size) + 0.5;
        let scale = MOBILITY + f64::from(piece.worth) / 20.0;
        let for_moves =
            |moves: usize| (scale * (((moves as f64 + 0.5) / usual).sqrt() - 1.0)) as i32;
        let passed = ByColor::new_with(|color| prospects::<W>(game, piece, color));
        PieceProfile {
            worth: worth(game, piece),
            is_leader: game.is_leader(piece.role),
            squares: ByColor::new_with(|color| {
                let reach =
                    |from| Bitboard::<W>::count(piece.tables[color].captures.span(from)) as f64;
                let mean = game.size.squares().map(reach).sum::<f64>()
                    / game.size.squares().count() as f64;
                by_square(game, |square| {
                    let prospect = passed[color].get(square.to_usize()).copied();
                    placement(game, piece, color, square, prospect, reach(square) / mean.max(1.0))
                })
            }),
            passed,
            mobility: (0..=Square::COUNT).map(for_moves).collect(),
        }
    }
}

fn by_square<T: Default>(game: &Definition, value: impl Fn(Square) -> T) -> Vec<T> {
    let on_board = |&square| if game.size.contains(square) { value(square) } else { T::default() };
    Square::EVERY.iter().map(on_board).collect()
}

fn prospects<W: Width>(game: &Definition, piece: &PieceType, color: Color) -> Vec<i32> {
    if !game.promotes(piece.role, color) {
        return Vec::new();
    }
    let side = game.side(color);
    let gain = side.promotions.last().map_or(0, |&role| game.army[role].worth - piece.worth).max(0);
    let distances = game.distances::<W>(piece, color, &side.promotion_zone);
    let share = |square: Square| PROMOTION_PROSPECTS.get(usize::from(distances[square.to_usize()]));
    by_square(game, |square| gain * share(square).unwrap_or(&0) / 1000)
}

/// `prospect` is a pawn's, and `reach` compares this square with an average one.
fn placement(
    game: &Definition,
    piece: &PieceType,
    color: Color,
    square: Square,
    prospect: Option<i32>,
    reach: f64,
) -> Tapered {
    // From 0 on the edge to 16 in the middle.
    let inward = |place: i32, last: i32| 32 * place.min(last - place) / last.max(1);
    let across = inward(square.file() as i32, game.size.last_file as i32);
    let centre = (across + inward(square.rank() as i32, game.size.last_rank as i32)) / 2;
    let rank = game.size.relative_rank(color, square.rank()) as i32;
    let sixteenths = |Tapered(middle, end): Tapered| Tapered(middle / 16, end / 16);
    let own = worth(game, piece);
    let worth = Tapered(own, own);
    match prospect {
        _ if game.is_leader(piece.role) => {
            let Tapered(middle, end) = CENTRAL_KING;
            worth
                + Tapered(middle * across.max(4) / 16, end * centre / 16)
                + KING_PER_RANK * rank.min(4)
        }
        Some(prospect) => {
            let space = CENTRAL_PAWN_STEP * (across - 6).max(-2) * rank.min(3) / 10;
            Tapered(own * 17 / 20 + space + prospect / 8, own * 23 / 20 + prospect / 4)
        }
        None => {
            let bonus = (CENTRAL_REACH * (reach - 1.0)) as i32;
            worth
                + Tapered(bonus - 8 * i32::from(rank == 0 && piece.tier == 1), bonus)
                + sixteenths(CENTRAL_PIECE * centre)
        }
    }
}

impl Add for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn add(self, other: Tapered) -> Tapered {
        Tapered(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Tapered) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn sub(self, other: Tapered) -> Tapered {
        self + other * -1
    }
}

impl Mul<i32> for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn mul(self, factor: i32) -> Tapered {
        Tapered(self.0 * factor, self.1 * factor)
    }
}
