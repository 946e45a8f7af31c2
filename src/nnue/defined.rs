//! Evaluating a game from a file.
//!
//! The network takes each new piece for the piece of chess that is most like it. What that leaves
//! out is added by hand: the difference in worth, and a sense of the goal. A network that has learnt
//! the game also has rows of its own for each piece, which correct the stand-in's.

use shakmaty::attacks::{bishop_attacks, knight_attacks, queen_attacks, rook_attacks};

use super::inputs::{Context, Input, PLANE};
use super::{Architecture, mating};
use crate::board::defined::{Definition, Flag, Payoff};
use crate::board::{Bitboard, Color, Man, Men, Rank, Role, Square};

pub(super) const ROLES: usize = Role::EVERY.len();

// The rows of a game's own, after a plane for each role.
/// By role, wherever it stands, so that a piece's worth is quickly learnt.
const ANYWHERE: usize = ROLES * PLANE;
/// By the checks that are left to give.
const CHECKS: usize = ANYWHERE + 2 * ROLES;
pub(super) const OWN_ROWS: usize = CHECKS + 2 * 10;

// In centipawns.
const FOR_CHECKS_LEFT: [i32; 5] = [0, 730, 265, 85, 30];
const PER_SQUARE_TO_CHECK_FROM: i32 = 5;
const PER_PIECE_THAT_CAN_CHECK: i32 = 100;
/// How many quarters of those two count, by the checks that are left.
const URGENCY: [i32; 5] = [0, 8, 6, 4, 2];
const FOR_MOVES_TO_THE_FLAG: [i32; 7] = [400, 300, 170, 90, 45, 20, 8];
const PER_MOVE_OF_A_RACE: i32 = 120;
/// For a side that wins with its next move.
pub(super) const ALL_BUT_WON: i32 = 4000;

/// The piece of chess whose rows `man` has, and its square. No row knows a pawn on a back rank.
#[inline(always)]
pub(crate) fn stand_in(game: &Definition, man: Man, square: Square) -> Option<(Man, Square)> {
    let role = game.army.get(man.role())?.stand_in?;
    let rank = match role {
        Role::Pawn => square.rank().clamp(Rank::Second, Rank::Seventh),
        _ => square.rank(),
    };
    Some((role.of(man.color()), Square::from_coords(square.file(), rank)))
}

impl Architecture {
    /// Where the rows of `game` start among the context's, if the network has any for it.
    #[inline(always)]
    fn own_rows(self, game: &Definition) -> Option<usize> {
        (self.army == game.army.checksum).then(|| self.context_rows() - OWN_ROWS)
    }

    /// The inputs that correct a stand-in's. Play folds them in, and training keeps them apart.
    #[inline(always)]
    pub(crate) fn own_inputs(
        self,
        game: &Definition,
        man: Man,
        square: Square,
    ) -> impl Iterator<Item = Input> {
        let (role, color) = (man.role_index(), man.color());
        self.own_rows(game).into_iter().flat_map(move |first| {
            let on_square = Input::new(first + role * PLANE, color, Some(square));
            [on_square, Input::new(first + ANYWHERE + 2 * role, color, None)]
        })
    }

    /// Adds the inputs for `checks`, by colour.
    #[inline(always)]
    pub(crate) fn add_checks(self, game: &Definition, checks: [u8; 2], inputs: &mut Context) {
        if let Some(first) = self.own_rows(game).filter(|_| game.goals.counts_checks) {
            let row = |color| first + CHECKS + 2 * usize::from(checks[color as usize]);
            inputs.extend(Color::ALL.map(|color| Input::new(row(color), color, None)));
        }
    }
}

/// The centipawns for the side to move that the network is not asked to find.
#[inline(always)]
pub(crate) fn known(game: &Definition, men: &Men, turn: Color, checks: [u8; 2]) -> i32 {
    let of = |color: Color| {
        let nearness = game.goals.flag.as_ref().map_or(0, |flag| nearness(game, flag, men, color));
        let left = usize::from(checks[color as usize]);
        let for_checks = if left > 0 { for_checks(game, men, color, left) } else { 0 };
        surplus(game, men, color) + nearness + for_checks
    };
    of(turn) - of(!turn)
}

/// For the checks that `color` has given, and for its chances of the `left` that it still needs.
#[inline(always)]
fn for_checks(game: &Definition, men: &Men, color: Color, left: usize) -> i32 {
    let (ours, occupied, king) = (men.side(color), men.occupied(), men.king(!color));
    let (mut posts, mut checkers, mut pieces) = (0, 0, 0);
    for (square, man) in men.on(ours & !men.all(Role::Pawn) & !men.all(Role::King)) {
        let reach = |from| match game.army[man].stand_in {
            Some(Role::Knight) => knight_attacks(from),
            Some(Role::Bishop) => bishop_attacks(from, occupied),
            Some(Role::Rook) => rook_attacks(from, occupied),
            Some(Role::Queen) => queen_attacks(from, occupied),
            _ => Bitboard::EMPTY,
        };
        posts += (reach(king) & !men.side(!color)).count() as i32;
        checkers += i32::from((reach(king) & !ours).intersects(reach(square)));
        pieces += 1;
    }
    // Checks are hard to come by with few pieces.
    let given = FOR_CHECKS_LEFT.get(left).unwrap_or(&0) * (pieces + 1).min(5) / 5;
    let chances = PER_SQUARE_TO_CHECK_FROM * posts + PER_PIECE_THAT_CAN_CHECK * checkers;
    given + chances * URGENCY[left.min(URGENCY.len() - 1)] / 4
}

/// What the pieces of `color` are worth beyond their stand-ins.
#[inline(always)]
fn surplus(game: &Definition, men: &Men, color: Color) -> i32 {
    let mut surplus = 0;
    for piece in game.army.iter() {
        let each = piece.worth - piece.stand_in.map_or(0, Role::worth);
        if each != 0 {
            surplus += each * men.among(men.side(color), piece.role).count() as i32;
        }
    }
    surplus
}

#[inline(always)]
fn nearness(game: &Definition, flag: &Flag, men: &Men, color: Color) -> i32 {
    let moves = flag.distance(game, men, color);
    let bonus = *FOR_MOVES_TO_THE_FLAG.get(usize::from(moves)).unwrap_or(&0);
    if !game.may_check && flag.is_royal[color] {
        // A king that cannot be checked has nothing to fear on its way.
        return bonus + PER_MOVE_OF_A_RACE * (8 - i32::from(moves)).max(0);
    }
    let defenders = men.side(!color).count().min(16) as i32;
    bonus * (24 - defenders) / 12
}

/// The guide to mating a bare king, where that is the way to win.
#[inline(always)]
pub(super) fn mating_guide(game: &Definition, men: &Men, turn: Color) -> i32 {
    let goals = &game.goals;
    let mates = goals.flag.is_none() && goals.checkmate == Payoff::Loss;
    if mates { mating::guide(men, turn) } else { 0 }
}
