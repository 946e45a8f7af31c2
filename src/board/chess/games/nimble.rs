//! Jack-be-Nimble Chess (Ralph Betza, 2001): a jumper clears only the men that it has learnt to,
//! and learns by jumping.

#[cfg(feature = "api")]
pub(in crate::board::chess) mod guide;

use shakmaty::attacks::{
    between, bishop_attacks, king_attacks, knight_attacks, queen_attacks, ray, rook_attacks,
};

use crate::board::chess::men::Men;
use crate::board::chess::sink::Sink;
use crate::board::chess::{
    Bitboard, Color, File, Move, MoveKind, Piece, Position, Role, Rule, RuleSet, Square,
};

/// The greatest height that a jumper clears, by its count: heights 1, 2 and 3 take 1, 3 and 7 jumps.
const HEIGHT_CLEARED: [usize; 8] = [0, 1, 1, 2, 2, 2, 2, 3];

/// The men that stand in the way of one side's jumpers, by the height that a jumper clears.
struct Hurdles([Bitboard; 4]);

impl Hurdles {
    #[inline(always)]
    fn new(men: &Men, rules: RuleSet, jumping: Color, occupied: Bitboard) -> Hurdles {
        let above_0 = occupied & !men.all(Role::Pawn);
        let above_2 = occupied & (men.all(Role::Queen) | men.all(Role::King));
        let above_1 = occupied & (men.all(Role::Rook) | men.all(Role::HalfDuck)) | above_2;
        let upright = if rules.has(Rule::NimbleDuck) { men.side(!jumping) } else { Bitboard::FULL };
        // A man that ducks is in the way only if it is one height taller still.
        let [low, middle] = [above_0 & upright | above_1, above_1 & upright | above_2];
        Hurdles([low, middle, above_2 & upright, Bitboard::EMPTY])
    }

    #[inline(always)]
    fn too_tall_for(&self, jumper: Piece) -> Bitboard {
        self.0[HEIGHT_CLEARED[usize::from(jumper.jumps())] % 4]
    }
}

/// The four squares beside each square, over one of which a knight passes.
static BESIDE: [Bitboard; 64] = {
    let mut beside = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 {
        beside[index] = rook_attacks(Square::new(index as u32), Bitboard::FULL);
        index += 1;
    }
    beside
};

/// The squares that a jumper passes over.
#[inline(always)]
fn passed_over(role: Role, from: Square, to: Square) -> Bitboard {
    match role {
        Role::Knight => BESIDE[from.to_usize()] & king_attacks(to),
        _ => between(from, to),
    }
}

#[inline(always)]
fn knight_reach(from: Square, too_tall: Bitboard) -> Bitboard {
    let legs = (BESIDE[from.to_usize()] & !too_tall).0;
    Bitboard(legs << 7 | legs << 9 | legs >> 7 | legs >> 9) & knight_attacks(from)
}

/// The squares that one of the five extra jumpers attacks.
fn extra_reach(role: Role, from: Square, occupied: Bitboard, too_tall: Bitboard) -> Bitboard {
    let diagonals = bishop_attacks(from, Bitboard::EMPTY);
    let straights = rook_attacks(from, Bitboard::EMPTY);
    let within = |steps| (0..steps).fold(Bitboard::from(from), |area, _| grown(area));
    let unhindered = match role {
        Role::Alfil => diagonals & within(2) & !within(1),
        Role::Dabbabah => straights & within(2) & !within(1),
        Role::HalfDuck => diagonals & within(1) | straights & within(3) & !within(1),
        Role::Cannon => {
            let up_to_screens = rook_attacks(from, occupied);
            rook_attacks(from, occupied & !up_to_screens) & !up_to_screens
        }
        _ => {
            let up_to_hurdles = queen_attacks(from, occupied);
            let behind = |hurdle| ray(from, hurdle) & king_attacks(hurdle) & !up_to_hurdles;
            (up_to_hurdles & occupied).into_iter().flat_map(behind).collect::<Bitboard>()
        }
    };
    // Seen as a slider that only tall men stop, the jumper gets to all that it can clear.
    unhindered & queen_attacks(from, too_tall)
}

impl Role {
    /// Where an extra jumper that has learnt all may go from `from`, and where it may capture.
    #[cfg(feature = "api")]
    pub(crate) fn skilled_reach(self, from: Square, occupied: Bitboard) -> [Bitboard; 2] {
        let captures = extra_reach(self, from, occupied, Bitboard::EMPTY);
        [extra_moves(self, from, occupied, captures) & !occupied, captures]
    }
}

/// Where an extra jumper that attacks `reach` may go. Only the cannon moves otherwise than it takes.
#[inline(always)]
fn extra_moves(role: Role, from: Square, occupied: Bitboard, reach: Bitboard) -> Bitboard {
    match role {
        Role::Cannon => reach & occupied | rook_attacks(from, occupied) & !occupied,
        _ => reach,
    }
}

/// `area` and every square that touches it.
fn grown(area: Bitboard) -> Bitboard {
    let wide = area | area.without(File::H).shift(1) | area.without(File::A).shift(-1);
    wide | wide.shift(8) | wide.shift(-8)
}

/// The squares that the jumpers of `by` attack.
#[inline(always)]
pub(in crate::board::chess) fn threats(
    men: &Men,
    rules: RuleSet,
    by: Color,
    occupied: Bitboard,
) -> Bitboard {
    let hurdles = Hurdles::new(men, rules, by, occupied);
    let mut threats = Bitboard::EMPTY;
    for (from, knight) in men.on(men.of(by, Role::Knight)) {
        threats |= knight_reach(from, hurdles.too_tall_for(knight));
    }
    for (from, extra) in men.on(men.side(by) & men.extras()) {
        threats |= extra_reach(extra.role(), from, occupied, hurdles.too_tall_for(extra));
    }
    threats
}

/// The jumpers of both colours that might attack `target`, were the men between them different.
#[inline(always)]
pub(in crate::board::chess) fn aiming_at(men: &Men, target: Square) -> Bitboard {
    knight_attacks(target) & men.all(Role::Knight)
        | queen_attacks(target, Bitboard::EMPTY) & men.extras()
}

/// The jumpers of both colours that attack `target`, if only the men on `occupied` are there.
#[inline(always)]
pub(in crate::board::chess) fn attackers(
    men: &Men,
    rules: RuleSet,
    target: Square,
    occupied: Bitboard,
) -> Bitboard {
    let mut attackers = Bitboard::EMPTY;
    for (from, jumper) in men.on(aiming_at(men, target) & occupied) {
        let too_tall = Hurdles::new(men, rules, jumper.color(), occupied).too_tall_for(jumper);
        let reach = match jumper.role() {
            Role::Knight => knight_reach(from, too_tall),
            role => extra_reach(role, from, occupied, too_tall),
        };
        attackers.set(from, reach.contains(target));
    }
    attackers
}

/// Hands out the moves onto `targets` of the jumpers among `movers`.
#[inline(always)]
pub(in crate::board::chess) fn generate(
    position: &Position,
    movers: Bitboard,
    targets: Bitboard,
    sink: &mut impl Sink,
) {
    let (men, occupied) = (&position.men, position.men.occupied());
    let hurdles = Hurdles::new(men, position.rules, position.turn, occupied);
    for (from, knight) in men.on(movers & men.all(Role::Knight)) {
        sink.piece_moves(from, knight_reach(from, hurdles.too_tall_for(knight)) & targets);
    }
    for (from, extra) in men.on(movers & men.extras()) {
        let reach = extra_reach(extra.role(), from, occupied, hurdles.too_tall_for(extra));
        sink.piece_moves(from, extra_moves(extra.role(), from, occupied, reach) & targets);
    }
}

impl Men {
    /// Visits each knight of `color`, with the number of men that hobble it.
    #[inline(always)]
    pub(crate) fn each_knight(
        &self,
        rules: RuleSet,
        color: Color,
        mut visit: impl FnMut(Piece, usize),
    ) {
        let hurdles = Hurdles::new(self, rules, color, self.occupied());
        for (square, knight) in self.on(self.of(color, Role::Knight)) {
            visit(knight, (BESIDE[square.to_usize()] & hurdles.too_tall_for(knight)).count());
        }
    }
}

/// Whether `mv` lets a knight of the mover's attack a major piece or the king, or keeps an enemy
/// knight off one.
#[inline(always)]
pub(in crate::board::chess) fn frees_or_hobbles(position: &Position, mv: Move) -> bool {
    let (men, us) = (&position.men, position.turn);
    let majors = men.straight_sliders() | men.all(Role::King);
    let turns_on = |leg: Square, color: Color| {
        let knights = BESIDE[leg.to_usize()] & men.of(color, Role::Knight);
        men.on(knights).any(|(square, knight)| {
            let hurdles = Hurdles::new(men, position.rules, color, men.occupied());
            (knight_attacks(square) & king_attacks(leg) & majors).intersects(men.side(!color))
                && hurdles.too_tall_for(knight).contains(mv.from())
        })
    };
    turns_on(mv.from(), us) || turns_on(mv.to(), !us)
}

/// `man` with whatever skill it gains by `mv`.
#[inline(always)]
pub(in crate::board::chess) fn after_move(
    men: &Men,
    rules: RuleSet,
    man: Piece,
    mv: Move,
) -> Piece {
    if !man.role().is_jumper() {
        return man;
    }
    let passed = passed_over(man.role(), mv.from(), mv.to());
    // A cannon that passes over empty squares only is sliding, not jumping.
    let practises = rules.has(Rule::NimblePractice) && passed.any() && !man.is(Role::Cannon);
    man.with_jumps(man.jumps() + u8::from(practises || passed.intersects(men.occupied())))
}

/// Passes on only the moves after which no enemy jumper attacks the king.
pub(in crate::board::chess) struct Guard<'a, S> {
    position: &'a Position,
    /// A move that touches none of these squares leaves the jumpers' attacks on the king as they are.
    sensitive: Bitboard,
    jumper_checks: bool,
    sink: &'a mut S,
}

impl<'a, S: Sink> Guard<'a, S> {
    /// `aiming` are the enemy jumpers that are [`aiming_at`] the king.
    #[inline(always)]
    pub(in crate::board::chess) fn new(
        position: &'a Position,
        aiming: Bitboard,
        sink: &'a mut S,
    ) -> Self {
        let (king, checking) =
            (position.men.king(position.turn), aiming & position.danger.checkers);
        let add_path = |squares, (from, jumper): (Square, Piece)| {
            squares | passed_over(jumper.role(), from, king)
        };
        let sensitive = position.men.on(aiming).fold(checking, add_path);
        Guard { position, sensitive, jumper_checks: checking.any(), sink }
    }
}

impl<S: Sink> Sink for Guard<'_, S> {
    fn one(&mut self, mv: Move) {
        let touches = self.sensitive.contains(mv.from()) || self.sensitive.contains(mv.to());
        // En passant also empties a third square.
        let must_be_tried = touches || mv.kind() == MoveKind::EnPassant;
        let is_safe =
            if must_be_tried { self.position.leaves_king_safe(mv) } else { !self.jumper_checks };
        if is_safe {
            self.sink.one(mv);
        }
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let doubtful =
            if self.sensitive.contains(from) { targets } else { targets & self.sensitive };
        if !self.jumper_checks {
            self.sink.piece_moves(from, targets ^ doubtful);
        }
        for to in doubtful {
            self.one(Move::new(from, to, MoveKind::Normal));
        }
    }
}

/// Whether the endgame tables of chess hold. A pawn may need to become a knight.
pub(in crate::board::chess) fn no_jumper_can_arise(men: &Men) -> bool {
    (men.all(Role::Knight) | men.extras() | men.all(Role::Pawn)).is_empty()
}
