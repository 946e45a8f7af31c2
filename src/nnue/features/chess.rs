//! The inputs for the 160 games: the pieces of chess on their squares, and rows for each rule.

use super::threats::{Threats, list_threats};
use super::{Context, Features, Input, ORTHODOX_PLANES, OwnRows, PLANE, Placement, mating};
use crate::board::chess::{self, Bitboard, Men, Piece, Square};
use crate::board::{Color, Man, Role, Rule, RuleSet, Searchable};

const COUNTS: usize = Man::MAX_JUMPS as usize + 1;

// Corrections, which are added to a plane of pieces.
const JUMP_PAWNS: usize = 0;
const SWAP_PAWNS: usize = JUMP_PAWNS + PLANE;
const NIMBLE_KNIGHTS: usize = SWAP_PAWNS + PLANE;
// A pawn's second plane is for one that the new move would make a passed pawn.
const MAY_JUMP: usize = NIMBLE_KNIGHTS + PLANE;
const MAY_SWAP: usize = MAY_JUMP + 2 * PLANE;
const EXTRA_SQUARES: usize = MAY_SWAP + 2 * PLANE;
/// By count, and by whether no, one or more pieces hobble the knight.
const KNIGHT_SKILL: usize = EXTRA_SQUARES + PLANE;
/// By role and count.
const EXTRA_SKILL: usize = KNIGHT_SKILL + 2 * 3 * COUNTS;
pub(crate) const RULE_ROWS: usize = EXTRA_SKILL + 2 * 5 * COUNTS;

/// The roles whose planes `rules` corrects, each with the first row of its correction.
#[inline(always)]
pub(crate) fn corrections(rules: RuleSet) -> impl Iterator<Item = (Role, usize)> {
    let all = [
        (rules.has_pawn_jumps(), Role::Pawn, JUMP_PAWNS),
        (rules.has(Rule::FileSharing), Role::Pawn, SWAP_PAWNS),
        (rules.has(Rule::Nimble), Role::Knight, NIMBLE_KNIGHTS),
    ];
    all.into_iter().filter(|&(applies, ..)| applies).map(|(_, role, row)| (role, row))
}

/// The inputs of the context that play folds into a piece's, and training keeps apart.
#[cfg(any(test, feature = "tools"))]
#[inline(always)]
pub(crate) fn corrections_of(
    man: Piece,
    square: Square,
    rules: RuleSet,
) -> impl Iterator<Item = Input> {
    let own = corrections(rules).filter(move |&(role, _)| man.is(role));
    own.map(move |(_, first_row)| Input::new(first_row, man.color(), Some(square)))
}

/// Adds the inputs that depend on several pieces. They are few, and are found afresh each time.
#[inline(always)]
pub(crate) fn context(men: &Men, rules: RuleSet, inputs: &mut Context) {
    if !rules.play_is_orthodox() {
        each_rule_input(men, rules, |input| inputs.push(input));
        for (square, extra) in men.on(men.extras()) {
            let kind = (extra.role().index() - Role::HalfDuck.index()) * COUNTS
                + usize::from(extra.jumps());
            inputs.push(Input::new(EXTRA_SKILL + 2 * kind, extra.color(), None));
            inputs.push(Input::new(EXTRA_SQUARES, extra.color(), Some(square)));
        }
    }
}

#[inline(always)]
pub(super) fn each_rule_input(men: &Men, rules: RuleSet, mut visit: impl FnMut(Input)) {
    for color in Color::ALL {
        let mut pawn = |first_row, from, to| {
            let passes = !men.pawn_shadow(!color).contains(to);
            visit(Input::new(first_row + usize::from(passes) * PLANE, color, Some(from)));
        };
        if rules.has_pawn_jumps() {
            men.each_pawn_jump(rules, color, |from, to| pawn(MAY_JUMP, from, to));
        }
        if rules.has(Rule::FileSharing) {
            men.each_facing_pair(color, |from, to| pawn(MAY_SWAP, from, to));
        }
        if rules.has(Rule::Nimble) {
            men.each_knight(rules, color, |knight, hobbles| {
                let kind = hobbles.min(2) * COUNTS + usize::from(knight.jumps());
                visit(Input::new(KNIGHT_SKILL + 2 * kind, color, None));
            });
        }
    }
}

/// The material lead of `color` in extra jumpers, in centipawns. Few games have them, so the
/// network learns only how their worth departs from this.
#[inline(always)]
pub(crate) fn extra_material(men: &Men, color: Color) -> i32 {
    let signed =
        |(_, man): (Square, Piece)| man.role().worth() * if man.color() == color { 1 } else { -1 };
    men.on(men.extras()).map(signed).sum()
}

#[inline(always)]
pub(crate) fn threats(men: &Men, rules: RuleSet, list: &mut Threats) {
    let maps = [men.attack_map(rules, Color::Black), men.attack_map(rules, Color::White)];
    list_threats(
        &maps,
        list,
        #[inline(always)]
        |square| men.at(square).map_or(0, Piece::role_index),
    );
}

impl Placement for Men {
    const EMPTY: Men = Men::EMPTY;
    const PLANES: u8 = ORTHODOX_PLANES;

    #[inline(always)]
    fn king(&self, color: Color) -> Square {
        self.king(color)
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.occupied()
    }

    #[inline(always)]
    fn differences(&self, other: &Men) -> Bitboard {
        self.differences(other)
    }

    #[inline(always)]
    fn input_on(&self, square: Square) -> Option<Input> {
        Input::of(self.at(square)?, square)
    }
}

impl Features for chess::Position {
    type Placement = Men;

    #[inline(always)]
    fn placement(&self) -> &Men {
        self.board()
    }

    #[inline(always)]
    fn context(&self, _: OwnRows, inputs: &mut Context) {
        context(self.board(), self.rules(), inputs);
    }

    #[inline(always)]
    fn threats(&self, list: &mut Threats) {
        threats(self.board(), self.rules(), list);
    }

    #[inline(always)]
    fn known(&self) -> i32 {
        extra_material(self.board(), self.turn()) + mating::guide(self.board(), self.turn())
    }
}
