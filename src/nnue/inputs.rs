//! The network's inputs: which rows of its first layer a position switches on.
//!
//! Each side sees the board from its own back rank, mirrored so that its king is on the a- to
//! d-file. There are two tables. The pieces' rows come in a set for each king bucket. The context's
//! are those that belong to one rule each, or to one game from a file.

use arrayvec::ArrayVec;

use crate::board::{Color, File, Man, Men, Role, Rule, Rules, Square};

/// The rows for one kind of thing on any square: ours and theirs in turn.
pub(crate) const PLANE: usize = 2 * 64;
const COUNTS: usize = Man::MAX_JUMPS as usize + 1;

/// The rows of one king bucket: a plane for each orthodox role.
pub(crate) const PIECE_ROWS: usize = ORTHODOX_PLANES as usize * PLANE;
pub(super) const ORTHODOX_PLANES: u8 = 6;
pub(super) const KING_BUCKET_COUNTS: [usize; 3] = [1, 4, 8];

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

/// For each piece, two inputs of the rules. A king has none, which leaves room for the counts of
/// checks.
pub(super) const MAX_CONTEXT: usize = 64 * 2;
pub(crate) type Context = ArrayVec<Input, MAX_CONTEXT>;

/// How one side sees the board.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct View {
    color: Color,
    flip: u8,
    king_bucket: u8,
    /// The planes before those of its bucket.
    first_plane: u8,
}

impl View {
    /// Two colours, mirrored or not.
    pub(super) const PER_BUCKET: usize = 4;

    /// `king_buckets` is how many the network has. They are finest where kings mostly stand.
    #[inline(always)]
    pub(crate) fn new(color: Color, king: Square, king_buckets: usize) -> View {
        let flip = color.fold_wb(0, 56) | if king.file() >= File::E { 7 } else { 0 };
        let king_bucket = match (king_buckets, (king as u8 ^ flip) / 8, (king as u8 ^ flip) % 8) {
            (1, ..) => 0,
            (4, 0, file) => file / 2,
            (4, rank, _) => 1 + rank.min(2),
            (_, 0, file) => file,
            (_, 1, file) => 4 + file / 2,
            (_, rank, _) => 6 + rank / 4,
        };
        View { color, flip, king_bucket, first_plane: king_bucket * ORTHODOX_PLANES }
    }

    /// The same view of a table that has so many planes for each bucket.
    pub(super) fn with_planes(self, planes: u8) -> View {
        View { first_plane: self.king_bucket * planes, ..self }
    }

    /// A view of each bucket in which the rows are in the order of their squares.
    pub(super) fn upright(king_buckets: usize) -> impl Iterator<Item = View> {
        (0..king_buckets as u8).map(|king_bucket| {
            View { color: Color::White, flip: 0, king_bucket, first_plane: 0 }
                .with_planes(ORTHODOX_PLANES)
        })
    }

    /// The bits in which its rows of a plane differ from those of White's upright view.
    #[inline(always)]
    pub(super) fn turning(self) -> u16 {
        2 * u16::from(self.flip) + u16::from(self.color == Color::Black)
    }

    /// Different for each view, and below [`View::PER_BUCKET`] times the buckets.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.king_bucket << 2 | (self.color as u8) << 1 | self.flip & 1)
    }
}

/// Something about one side's piece that the network is told.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Input {
    first_row: u16,
    color: Color,
    square: Option<Square>,
}

impl Input {
    #[inline(always)]
    pub(super) fn new(first_row: usize, color: Color, square: Option<Square>) -> Input {
        Input { first_row: first_row as u16, color, square }
    }

    /// The input for a piece on a square. The extra jumpers have none among the pieces.
    #[inline(always)]
    pub(crate) fn of(man: Man, square: Square) -> Option<Input> {
        Input::within(ORTHODOX_PLANES, man, square)
    }

    /// As [`Input::of`], in a table that has so many planes.
    #[inline(always)]
    pub(super) fn within(planes: u8, man: Man, square: Square) -> Option<Input> {
        let plane = man.role_index();
        (plane < usize::from(planes)).then(|| Input::new(plane * PLANE, man.color(), Some(square)))
    }

    /// The inputs of the context that play folds into this piece's, and training keeps apart.
    #[inline(always)]
    pub(crate) fn corrections_of(
        man: Man,
        square: Square,
        rules: Rules,
    ) -> impl Iterator<Item = Input> {
        let own = corrections(rules).filter(move |&(role, _)| man.is(role));
        own.map(move |(_, first_row)| Input::new(first_row, man.color(), Some(square)))
    }

    #[inline(always)]
    pub(crate) fn piece_row(self, view: View) -> u16 {
        u16::from(view.first_plane) * PLANE as u16 + self.context_row(view)
    }

    #[inline(always)]
    pub(crate) fn context_row(self, view: View) -> u16 {
        let square = self.square.map_or(0, |square| square as u8 ^ view.flip);
        self.first_row + 2 * u16::from(square) + u16::from(self.color != view.color)
    }
}

/// The roles whose planes `rules` corrects, each with the first row of its correction.
#[inline(always)]
pub(super) fn corrections(rules: Rules) -> impl Iterator<Item = (Role, usize)> {
    let all = [
        (rules.has_pawn_jumps(), Role::Pawn, JUMP_PAWNS),
        (rules.has(Rule::FileSharing), Role::Pawn, SWAP_PAWNS),
        (rules.has(Rule::Nimble), Role::Knight, NIMBLE_KNIGHTS),
    ];
    all.into_iter().filter(|&(applies, ..)| applies).map(|(_, role, row)| (role, row))
}

/// Adds the inputs that depend on several pieces. They are few, and are found afresh each time.
#[inline(always)]
pub(crate) fn context(men: &Men, rules: Rules, inputs: &mut Context) {
    if !rules.play_is_orthodox() {
        each_rule_input(men, rules, |input| inputs.push(input));
    }
}

#[inline(always)]
fn each_rule_input(men: &Men, rules: Rules, mut visit: impl FnMut(Input)) {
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
    for (square, extra) in men.on(men.extras()).filter(|_| !rules.is_defined()) {
        let kind =
            (extra.role().index() - Role::HalfDuck.index()) * COUNTS + usize::from(extra.jumps());
        visit(Input::new(EXTRA_SKILL + 2 * kind, extra.color(), None));
        visit(Input::new(EXTRA_SQUARES, extra.color(), Some(square)));
    }
}

/// The sets of output weights.
pub(crate) const OUTPUT_BUCKETS: usize = 8;

/// The set of output weights for this many pieces.
#[inline(always)]
pub(crate) fn output_bucket(men: &Men) -> usize {
    (men.occupied().count().saturating_sub(1) / 4).min(OUTPUT_BUCKETS - 1)
}

/// The material lead of `color` in extra jumpers, in centipawns. Few games have them, so the
/// network learns only how their worth departs from this.
#[inline(always)]
pub(crate) fn extra_material(men: &Men, color: Color) -> i32 {
    let signed =
        |(_, man): (Square, Man)| man.role().worth() * if man.color() == color { 1 } else { -1 };
    men.on(men.extras()).map(signed).sum()
}
