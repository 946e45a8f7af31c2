//! The network's inputs: which rows of its first layer a position switches on.
//!
//! Each side sees the board from its own back rank, mirrored so that its king is on the a- to
//! d-file. The first rows are shared by all games. Those after them belong to one rule each.

use crate::board::{Color, File, Man, Men, Role, Rule, Rules, Square};

/// The rows for one kind of thing on any square: ours and theirs in turn.
pub(super) const PLANE: usize = 2 * 64;
const COUNTS: usize = Man::MAX_JUMPS as usize + 1;

/// The rows that every game uses: a plane for each orthodox role.
pub(crate) const SHARED_ROWS: usize = 6 * PLANE;
// Corrections, which are added to a shared plane.
const JUMP_PAWNS: usize = SHARED_ROWS;
const SWAP_PAWNS: usize = JUMP_PAWNS + PLANE;
const NIMBLE_KNIGHTS: usize = SWAP_PAWNS + PLANE;
// Situations. A pawn's second plane is for one that the new move would make a passed pawn.
const MAY_JUMP: usize = NIMBLE_KNIGHTS + PLANE;
const MAY_SWAP: usize = MAY_JUMP + 2 * PLANE;
const EXTRA_SQUARES: usize = MAY_SWAP + 2 * PLANE;
/// By count, and by whether no, one or more men hobble the knight.
const KNIGHT_SKILL: usize = EXTRA_SQUARES + PLANE;
/// By role and count.
const EXTRA_SKILL: usize = KNIGHT_SKILL + 2 * 3 * COUNTS;
pub(crate) const ROWS: usize = EXTRA_SKILL + 2 * 5 * COUNTS;

/// The most situations in a position: two for each man.
pub(super) const MAX_SITUATIONS: usize = 64;

/// How one side sees the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct View {
    color: Color,
    flip: u8,
}

impl View {
    #[inline(always)]
    pub(crate) fn new(color: Color, king: Square) -> View {
        View { color, flip: color.fold_wb(0, 56) | if king.file() >= File::E { 7 } else { 0 } }
    }
}

/// Something about one side's man that the network is told.
#[derive(Clone, Copy)]
pub(crate) struct Input {
    first_row: u16,
    color: Color,
    square: Option<Square>,
}

impl Input {
    #[inline(always)]
    fn new(first_row: usize, color: Color, square: Option<Square>) -> Input {
        Input { first_row: first_row as u16, color, square }
    }

    /// The shared input for a man on a square. The extra jumpers have none.
    #[inline(always)]
    pub(super) fn of(man: Man, square: Square) -> Option<Input> {
        let plane = man.role_slot();
        (plane * PLANE < SHARED_ROWS).then(|| Input::new(plane * PLANE, man.color(), Some(square)))
    }

    #[inline(always)]
    pub(crate) fn row(self, view: View) -> u16 {
        let square = self.square.map_or(0, |square| square as u8 ^ view.flip);
        self.first_row + 2 * u16::from(square) + u16::from(self.color != view.color)
    }
}

/// The roles whose planes `rules` corrects, each with the first row of its correction.
pub(super) fn corrections(rules: Rules) -> impl Iterator<Item = (Role, usize)> {
    let all = [
        (rules.has_pawn_jumps(), Role::Pawn, JUMP_PAWNS),
        (rules.has(Rule::FileSharing), Role::Pawn, SWAP_PAWNS),
        (rules.has(Rule::Nimble), Role::Knight, NIMBLE_KNIGHTS),
    ];
    all.into_iter().filter(|&(applies, ..)| applies).map(|(_, role, row)| (role, row))
}

/// Visits the inputs that depend on several men. They are few, and are found afresh each time.
#[inline(always)]
pub(super) fn each_situation(men: &Men, rules: Rules, mut visit: impl FnMut(Input)) {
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
    for (square, extra) in men.on(men.extras()) {
        let kind =
            (extra.role().index() - Role::HalfDuck.index()) * COUNTS + usize::from(extra.jumps());
        visit(Input::new(EXTRA_SKILL + 2 * kind, extra.color(), None));
        visit(Input::new(EXTRA_SQUARES, extra.color(), Some(square)));
    }
}

/// Visits every input of a position, with no correction folded in: the view that training needs.
#[inline(always)]
pub(crate) fn each_input(men: &Men, rules: Rules, mut visit: impl FnMut(Input)) {
    men.on(men.occupied()).filter_map(|(square, man)| Input::of(man, square)).for_each(&mut visit);
    for (role, first_row) in corrections(rules) {
        for (square, man) in men.on(men.all(role)) {
            visit(Input::new(first_row, man.color(), Some(square)));
        }
    }
    each_situation(men, rules, visit);
}

/// The sets of output weights.
pub(crate) const BUCKETS: usize = 8;

/// The set of output weights for this many men.
#[inline(always)]
pub(crate) fn bucket(men: &Men) -> usize {
    (men.occupied().count().saturating_sub(1) / 4).min(BUCKETS - 1)
}

/// The material lead of `color` in extra jumpers, in centipawns. Few games have them, so the
/// network learns only how their worth departs from this.
#[inline(always)]
pub(crate) fn extra_material(men: &Men, color: Color) -> i32 {
    let signed =
        |(_, man): (Square, Man)| man.role().worth() * if man.color() == color { 1 } else { -1 };
    men.on(men.extras()).map(signed).sum()
}
