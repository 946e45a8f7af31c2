//! The inputs for a game from a file that is like chess, or close to it. Stored networks hold their
//! meaning, so none of it may change.
//!
//! The network takes each new piece for the piece of chess that is most like it. What that leaves
//! out is added by hand: the difference in worth, and a sense of the goal. A network that has learnt
//! the game also has rows of its own for each piece, which correct the stand-in's.

use shakmaty::attacks::{bishop_attacks, knight_attacks, queen_attacks, rook_attacks};

use super::chess::{RULE_ROWS, each_rule_input};
use super::threats::{Threats, list_threats};
use super::{Context, Features, Input, OwnRows, PLANE, Placement, goals, mating};
use crate::board::chess::{AttackMap, Bitboard, Men, Piece, Rank, Square};
use crate::board::fairy::{self, Definition, Flag, Lines, Pieces, on_chessboard};
use crate::board::{Color, Man, Payoff, Role};
use crate::cpu::Level;

type Position<'a> = fairy::Position<'a, u64>;

pub(crate) const ROLES: usize = Role::SHORT_COUNT;

// The rows of a game's own, after a plane for each role.
/// By role, wherever it stands, so that a piece's worth is quickly learnt.
const ANYWHERE: usize = ROLES * PLANE;
/// By the checks that are left to give.
const CHECKS: usize = ANYWHERE + 2 * ROLES;
pub(crate) const OWN_ROWS: usize = CHECKS + 2 * (MOST_CHECKS + 1);
const MOST_CHECKS: usize = 9;

// In centipawns.
const FOR_CHECKS_LEFT: [i32; 5] = [0, 730, 265, 85, 30];
const PER_SQUARE_TO_CHECK_FROM: i32 = 5;
const PER_PIECE_THAT_CAN_CHECK: i32 = 100;
/// How many quarters of those two count, by the checks that are left.
const URGENCY: [i32; 5] = [0, 8, 6, 4, 2];
const FOR_MOVES_TO_THE_FLAG: [i32; 7] = [400, 300, 170, 90, 45, 20, 8];
const PER_MOVE_OF_A_RACE: i32 = 120;
/// For a side that wins with its next move.
const ALL_BUT_WON: i32 = 4000;

/// The piece of chess whose rows `man` has, and its square. No row knows a pawn on a back rank.
#[inline(always)]
pub(crate) fn stand_in(game: &Definition, man: Piece, square: Square) -> Option<(Piece, Square)> {
    let role = game.army.get(man.role())?.stand_in?;
    let rank = match role {
        Role::Pawn => square.rank().clamp(Rank::Second, Rank::Seventh),
        _ => square.rank(),
    };
    Some((role.piece(man.color()), Square::from_coords(square.file(), rank)))
}

impl OwnRows {
    /// Where the rows of `game` start among the context's, if the network has any for it.
    #[inline(always)]
    fn own_rows(self, game: &Definition) -> Option<usize> {
        (self.0 == game.army.checksum).then_some(RULE_ROWS)
    }

    /// The inputs that correct a stand-in's. Play folds them in, and training keeps them apart.
    #[inline(always)]
    pub(crate) fn own_inputs(
        self,
        game: &Definition,
        man: Piece,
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
    fn add_checks(self, game: &Definition, checks: [u8; 2], inputs: &mut Context) {
        if let Some(first) = self.own_rows(game).filter(|_| game.goals.counts_checks) {
            let row =
                |color| first + CHECKS + 2 * usize::from(checks[color as usize]).min(MOST_CHECKS);
            inputs.extend(Color::ALL.map(|color| Input::new(row(color), color, None)));
        }
    }
}

/// The input for a man in the table of [`Weights`](crate::nnue::Weights), which has every role.
#[inline(always)]
pub(crate) fn input_of(man: Man, square: Square) -> Input {
    Input::new(man.role().index() * PLANE, man.color(), Some(square))
}

impl Placement for Pieces<u64> {
    const EMPTY: Self = Pieces::EMPTY;
    const PLANES: u8 = ROLES as u8;

    #[inline(always)]
    fn king(&self, color: Color) -> Square {
        self.king(color).map_or(Square::A1, on_chessboard)
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        Bitboard(self.occupied().0)
    }

    #[inline(always)]
    fn differences(&self, other: &Self) -> Bitboard {
        Bitboard(self.differences(other).0)
    }

    #[inline(always)]
    fn input_on(&self, square: Square) -> Option<Input> {
        Some(input_of(self.at(square.into())?, square))
    }
}

impl Features for Position<'_> {
    type Placement = Pieces<u64>;

    #[inline(always)]
    fn placement(&self) -> &Pieces<u64> {
        &self.pieces
    }

    #[inline(always)]
    fn context(&self, own: OwnRows, inputs: &mut Context) {
        if !self.rules.play_is_orthodox() {
            each_rule_input(&as_men(self), self.rules, |input| inputs.push(input));
        }
        own.add_checks(self.game, self.checks, inputs);
    }

    #[inline(never)]
    fn threats(&self, list: &mut Threats) {
        let victim_on = |square: Square| {
            let man = self.pieces.at(square.into());
            man.and_then(|man| self.game.army[man].stand_in).map_or(0, Role::index)
        };
        Level::best().run(
            #[inline(always)]
            || {
                let maps = [attack_map(self, Color::Black), attack_map(self, Color::White)];
                list_threats(&maps, list, victim_on);
            },
        );
    }

    #[inline(never)]
    fn known(&self) -> i32 {
        let goals = &self.game.goals;
        let has_bare_king = Color::ALL.into_iter().any(|it| !self.pieces.side(it).more_than_one());
        let mates = has_bare_king && goals.flag.is_none() && goals.checkmate == Payoff::Loss;
        let hunt = if mates { mating::guide(&as_men(self), self.turn) } else { 0 };
        let balance = Level::best().run(
            #[inline(always)]
            || balance(self),
        );
        balance + hunt + if self.wins_at_once() { ALL_BUT_WON } else { 0 }
    }
}

/// The same men on the board of chess, whatever their roles mean here.
#[inline(always)]
fn as_men(position: &Position) -> Men {
    let mut men = Men::EMPTY;
    for (square, man) in position.pieces.on(position.pieces.occupied()) {
        men.put(man.into(), on_chessboard(square));
    }
    men
}

/// Each piece counts as the piece of chess that stands in for it.
#[inline(always)]
fn attack_map(position: &Position, color: Color) -> AttackMap {
    let (pieces, occupied) = (&position.pieces, position.pieces.occupied());
    let [men, pawns] = [pieces.side(color), pieces.of(color, Role::Pawn)].map(|it| Bitboard(it.0));
    let mut map = AttackMap::blank(color, men, pawns, Placement::king(pieces, color));
    let to_their_king = Lines::new(Placement::king(pieces, !color).into(), occupied);
    for piece in position.game.army.iter() {
        let origins = Bitboard(pieces.of(color, piece.role).0);
        let role = piece.stand_in.unwrap_or(Role::Knight);
        map.attacks[role.index()] |= Bitboard(position.attacks_of(piece, color, occupied).0);
        match piece.stand_in {
            None | Some(Role::King) => continue,
            Some(Role::Pawn) => map.pawns |= origins,
            Some(_) => {
                let origins = piece.tables[!color].captures.reach_along(&to_their_king);
                map.check_squares[role.index() - 1] |= Bitboard(origins.0);
            }
        }
        map.non_kings |= origins;
    }
    map
}

/// What the stand-ins leave out, in centipawns for the side to move.
#[inline(always)]
pub(crate) fn balance(position: &Position) -> i32 {
    let mut balance = goals::survival(position);
    for (color, sign) in [(position.turn, 1), (!position.turn, -1)] {
        let flag = position.game.goals.flag.as_ref();
        let nearness = flag.map_or(0, |flag| nearness(position, flag, color));
        let left = usize::from(position.checks[color as usize]);
        let for_checks = if left > 0 { for_checks(position, color, left) } else { 0 };
        balance += sign * (surplus(position, color) + nearness + for_checks);
    }
    balance
}

/// For the checks that `color` has given, and for its chances of the `left` that it still needs.
#[inline(always)]
fn for_checks(position: &Position, color: Color, left: usize) -> i32 {
    let men = &position.pieces;
    let [ours, theirs] = [color, !color].map(|color| Bitboard(men.side(color).0));
    let (occupied, king) = (ours | theirs, Placement::king(men, !color));
    let (mut posts, mut checkers, mut pieces) = (0, 0, 0);
    for (square, man) in men.on(men.side(color) & !men.all(Role::Pawn) & !men.all(Role::King)) {
        let reach = |from| match position.game.army[man].stand_in {
            Some(Role::Knight) => knight_attacks(from),
            Some(Role::Bishop) => bishop_attacks(from, occupied),
            Some(Role::Rook) => rook_attacks(from, occupied),
            Some(Role::Queen) => queen_attacks(from, occupied),
            _ => Bitboard::EMPTY,
        };
        posts += (reach(king) & !theirs).count() as i32;
        checkers += i32::from((reach(king) & !ours).intersects(reach(on_chessboard(square))));
        pieces += 1;
    }
    // Checks are hard to come by with few pieces.
    let given = FOR_CHECKS_LEFT.get(left).unwrap_or(&0) * (pieces + 1).min(5) / 5;
    let chances = PER_SQUARE_TO_CHECK_FROM * posts + PER_PIECE_THAT_CAN_CHECK * checkers;
    given + chances * URGENCY[left.min(URGENCY.len() - 1)] / 4
}

/// What the pieces of `color` are worth beyond their stand-ins. Those in hand have none.
#[inline(always)]
fn surplus(position: &Position, color: Color) -> i32 {
    let mut surplus = 0;
    for piece in position.game.army.iter() {
        let each = piece.worth - piece.stand_in.map_or(0, Role::worth);
        surplus += each * position.pieces.of(color, piece.role).count() as i32;
    }
    for role in position.hands.held(color).iter() {
        surplus += position.game.army[role].worth * position.hands.count(color, role) as i32;
    }
    surplus
}

#[inline(always)]
fn nearness(position: &Position, flag: &Flag, color: Color) -> i32 {
    let moves = position.moves_to_flag(flag, color);
    let bonus = *FOR_MOVES_TO_THE_FLAG.get(usize::from(moves)).unwrap_or(&0);
    if !position.game.may_check && flag.is_royal[color] {
        // A king that cannot be checked has nothing to fear on its way.
        return bonus + PER_MOVE_OF_A_RACE * (8 - i32::from(moves)).max(0);
    }
    let defenders = position.pieces.side(!color).count().min(16) as i32;
    bonus * (24 - defenders) / 12
}
