//! Describing a position as planes of bits.
//!
//! A few minutes of self-play are too few to learn what attacks what, so the planes say that too.

use std::hint::select_unpredictable;

use super::rows::{KIND_COUNTS, RADIUS, SIDE_COUNTS};
use super::{Binding, Mirrors, Variant};
use crate::board::fairy::{Bitboard, Lines, PieceType, Position, Width};
use crate::board::{Color, Role, Rule, Square};
use crate::nnue::features::{goals, mating};

/// For a side that wins with its next move, in centipawns.
const ALL_BUT_WON: i32 = 4000;
/// By the squares that a kind of piece can use: the bits that it sets. The first matter most.
const MOBILITY: [u8; 32] = [
    0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9, 10, 10, 10, 11, 11, 11, 12, 12, 12, 12, 13,
    13, 13, 13, 14,
];

/// The description of one position.
#[derive(Clone)]
pub(crate) struct Planes(Vec<u64>);

impl Planes {
    /// With no bit set.
    pub(crate) fn new(variant: &Variant) -> Planes {
        Planes(vec![0; variant.words()])
    }

    /// Room for the bits that any two descriptions differ in.
    pub(crate) fn room(&self) -> Vec<u16> {
        vec![0; 64 * self.0.len()]
    }

    /// The numbers of the bits that it has and `old` lacks, and the other way round.
    #[inline(always)]
    pub(crate) fn changes<'a>(&self, old: &Planes, room: &'a mut [u16]) -> [&'a [u16]; 2] {
        let (mut front, mut back) = (0, room.len());
        for (part, (new, old)) in self.0.chunks(64).zip(old.0.chunks(64)).enumerate() {
            let mut waiting = 0_u64;
            for (index, (new, old)) in new.iter().zip(old).enumerate() {
                waiting |= u64::from(new != old) << index;
            }
            // One loop for all the words, as the end of a loop for each would be mispredicted.
            let (mut index, mut bits) = (0, 0_u64);
            while bits | waiting != 0 {
                let next = (waiting.trailing_zeros() as usize).min(new.len() - 1);
                index = select_unpredictable(bits == 0, next, index);
                waiting &= waiting.wrapping_sub((bits == 0).into());
                bits = select_unpredictable(bits == 0, new[next] ^ old[next], bits);
                let bit = bits.trailing_zeros() as usize % 64;
                let is_gained = new[index] >> bit & 1 == 1;
                room[select_unpredictable(is_gained, front, back - 1)] =
                    (64 * (64 * part + index) + bit) as u16;
                (front, back) = (front + usize::from(is_gained), back - usize::from(!is_gained));
                bits &= bits - 1;
            }
        }
        [&room[..front], &room[back..]]
    }
}

impl Binding {
    /// Each side sees its king on the left, or else the other's king.
    #[inline(always)]
    pub(crate) fn mirrors<W: Width>(&self, position: &Position<W>) -> Mirrors {
        let variant = &self.variant;
        if !variant.mirrors {
            // Black's pieces move as White's do, turned round.
            return Mirrors((!variant.is_one_way).into());
        }
        let is_on_the_right = |color| {
            let king = position.leader(color).or(position.leader(!color));
            king.is_some_and(|king| 2 * king.file() as u8 > variant.size.last_file as u8)
        };
        Mirrors(
            u8::from(is_on_the_right(Color::Black)) + 2 * u8::from(is_on_the_right(Color::White)),
        )
    }

    /// The set of output weights.
    #[inline(always)]
    pub(crate) fn bucket(&self, turn: Color) -> usize {
        usize::from(self.variant.is_lopsided && turn.is_white())
    }

    #[inline(always)]
    pub(crate) fn describe<W: Width>(&self, position: &Position<W>, planes: &mut Planes) {
        let (mut black, mut white) =
            (Side::new(position, Color::Black), Side::new(position, Color::White));
        black.find_attacks(position, &self.roles);
        white.find_attacks(position, &self.roles);
        let mut out = Writer(planes.0.iter_mut());
        for (ours, theirs) in [(&black, &white), (&white, &black)] {
            let writer = PlaneWriter::new(position, ours, theirs, self.variant.has_leaders);
            writer.write_side(&mut out);
            for (&role, &attacks) in self.roles.iter().zip(&ours.by_kind) {
                writer.write_kind(role.map(|role| &position.game.army[role]), attacks, &mut out);
            }
        }
        debug_assert_eq!(out.0.len(), 0);
    }
}

struct Writer<'a>(std::slice::IterMut<'a, u64>);

impl Writer<'_> {
    #[inline(always)]
    fn word(&mut self, bits: u64) {
        if let Some(word) = self.0.next() {
            *word = bits;
        }
    }

    #[inline(always)]
    fn board<W: Width>(&mut self, squares: Bitboard<W>) {
        for word in 0..W::BITS / 64 {
            self.word(squares.0.word_from(64 * word as i32));
        }
    }

    #[inline(always)]
    fn counts<const N: usize>(&mut self, widths: [u32; N], counts: [usize; N]) {
        let (mut word, mut first) = (0, 0);
        for at in 0..N {
            word |= ((1 << counts[at].min(widths[at] as usize)) - 1) << first;
            first += widths[at];
        }
        self.word(word);
    }
}

/// One side's king and attacks.
struct Side<W> {
    color: Color,
    leader: Option<Square>,
    /// The squares around its king, and the bit at which that window starts.
    window: (Bitboard<W>, i32),
    /// Its pieces that promote.
    pawns: Bitboard<W>,
    by_kind: [Bitboard<W>; Role::COUNT],
    /// By pieces up to each tier. The last has all of them.
    up_to_tier: [Bitboard<W>; 4],
    /// By all but the king, and by two kinds.
    by_army: Bitboard<W>,
    twice: Bitboard<W>,
}

impl<W: Width> Side<W> {
    #[inline(always)]
    fn new(position: &Position<W>, color: Color) -> Side<W> {
        let (none, leader) = (Bitboard::EMPTY, position.leader(color));
        let window = leader.map_or((none, 0), |king| {
            let [file, rank] =
                [king.file() as i32, king.rank() as i32].map(|it| it - RADIUS as i32);
            (Bitboard::of(king).grown().grown(), rank * W::STRIDE + file)
        });
        Side {
            color,
            leader,
            window,
            pawns: none,
            by_kind: [none; Role::COUNT],
            up_to_tier: [none; 4],
            by_army: none,
            twice: none,
        }
    }

    #[inline(always)]
    fn find_attacks(&mut self, position: &Position<W>, roles: &[Option<Role>]) {
        let (game, occupied, mut all) =
            (position.game, position.pieces.occupied(), Bitboard::EMPTY);
        for (role, by_kind) in roles.iter().zip(&mut self.by_kind) {
            let Some(role) = *role else { continue };
            let (piece, is_leader) = (&game.army[role], game.is_leader(role));
            *by_kind = position.attacks_of(piece, self.color, occupied) & game.board.bits();
            self.twice |= all & *by_kind;
            all |= *by_kind;
            self.up_to_tier[piece.tier % 4] |= *by_kind;
            self.by_army |= by_kind.only_if(!is_leader);
            self.pawns |=
                position.pieces.of(self.color, role).only_if(game.promotes(role, self.color));
        }
        for tier in 1..4 {
            self.up_to_tier[tier] |= self.up_to_tier[tier - 1];
        }
    }

    #[inline(always)]
    fn attacks(&self) -> Bitboard<W> {
        self.up_to_tier[3]
    }

    #[inline(always)]
    fn near(&self, squares: Bitboard<W>) -> u64 {
        (squares & self.window.0).0.word_from(self.window.1)
    }

    /// The squares in front of its pawns, and beside those.
    #[inline(always)]
    fn pawn_shadow(&self) -> Bitboard<W> {
        let (mut ahead, step) =
            (self.pawns.advanced(self.color), Bitboard::<W>::forward(self.color));
        for ranks in [1, 2, 4] {
            ahead |= ahead.shifted(ranks * step);
        }
        ahead | ahead.aside(-1) | ahead.aside(1)
    }
}

/// The planes of the side that is `ours`.
struct PlaneWriter<'a, W: Width> {
    position: &'a Position<'a, W>,
    ours: &'a Side<W>,
    theirs: &'a Side<W>,
    has_windows: bool,
    to_their_king: Option<Lines<W>>,
    /// The squares that they guard with their king alone, or not at all.
    weak: Bitboard<W>,
    /// Our pieces that they could take for nothing, or blow up.
    hanging: Bitboard<W>,
}

impl<'a, W: Width> PlaneWriter<'a, W> {
    #[inline(always)]
    fn new(
        position: &'a Position<W>,
        ours: &'a Side<W>,
        theirs: &'a Side<W>,
        has_windows: bool,
    ) -> Self {
        let hanging = match position.game.blast {
            Some(_) => (position.pieces.side(ours.color) & theirs.by_army).grown(),
            None => theirs.attacks() & !ours.attacks(),
        };
        let to_their_king = theirs.leader.map(
            #[inline(always)]
            |king| Lines::new(king, position.pieces.occupied()),
        );
        PlaneWriter {
            position,
            ours,
            theirs,
            has_windows,
            to_their_king,
            weak: !theirs.by_army,
            hanging,
        }
    }

    #[inline(always)]
    fn write_side(&self, out: &mut Writer) {
        let &PlaneWriter { position, ours, theirs, .. } = self;
        let (us, men) = (ours.color, position.pieces.side(ours.color));
        out.board(ours.attacks());
        out.board(ours.pawns & !theirs.pawn_shadow());
        out.board((position.castling | position.gates) & men);
        if self.has_windows {
            out.word(theirs.near(ours.attacks()));
            out.word(theirs.near(ours.attacks() & self.weak));
            out.word(theirs.near(ours.attacks() & position.pieces.side(!us)));
            out.word(ours.near(ours.by_army));
        }
        let flag = position.game.goals.flag.as_ref();
        let flights = position.leaders(us).grown() & position.game.board.bits() & !men;
        let counts = [
            us.is_white().into(),
            men.count(),
            position.checks[us as usize].saturating_sub(1).into(),
            flag.map_or(0, |flag| position.moves_to_flag(flag, us).into()),
            (flights & !theirs.attacks()).count(),
        ];
        out.counts(SIDE_COUNTS, counts);
    }

    #[inline(always)]
    fn write_kind(&self, piece: Option<&PieceType>, attacks: Bitboard<W>, out: &mut Writer) {
        let &PlaneWriter { position, ours, theirs, .. } = self;
        let men = piece.map_or(Bitboard::EMPTY, |it| position.pieces.of(ours.color, it.role));
        out.board(men);
        out.board(men & theirs.attacks());
        if self.has_windows {
            out.word(ours.near(men));
            out.word(theirs.near(men));
        }
        let counts = match piece {
            Some(piece) => self.counts_of(piece, men, attacks),
            None => Default::default(),
        };
        out.counts(KIND_COUNTS, counts);
    }

    #[inline(always)]
    fn counts_of(&self, piece: &PieceType, men: Bitboard<W>, attacks: Bitboard<W>) -> [usize; 9] {
        let &PlaneWriter { position, ours, theirs, .. } = self;
        let (us, pieces, occupied) = (ours.color, &position.pieces, position.pieces.occupied());
        let moves = match piece.is_pawn {
            true => men.advanced(us) & !occupied,
            false => attacks & !pieces.side(us) & !theirs.up_to_tier[0],
        };
        let cheaper = piece.tier.checked_sub(1).map(|tier| theirs.up_to_tier[tier % 4]);
        let posts = match self.to_their_king.as_ref().filter(|_| piece.role != Role::King) {
            Some(lines) => {
                piece.tables[!us].captures.reach_along(lines) & position.game.board.bits()
            }
            None => Bitboard::EMPTY,
        };
        let (checks, held) =
            (posts & attacks & !pieces.side(us), position.hands.count(us, piece.role));
        let drops = (posts & !occupied).only_if(held > 0);
        let jumps = match position.rules.has(Rule::Nimble) {
            true => pieces.on(men).map(|(_, man)| usize::from(man.jumps().min(3))).sum(),
            false => 0,
        };
        [
            men.count(),
            held,
            MOBILITY[moves.count().min(MOBILITY.len() - 1)].into(),
            (men & self.hanging).count(),
            (men & cheaper.unwrap_or(Bitboard::EMPTY)).count(),
            (checks & (!theirs.attacks() | self.weak & ours.twice)).count(),
            checks.count(),
            (drops & (!theirs.attacks() | self.weak & ours.attacks())).count(),
            jumps,
        ]
    }
}

/// The centipawns for the side to move that a network is not asked to find, unless it builds on
/// chess. They show the way where a game is won, and the expected score can rise no further.
#[inline(always)]
pub(crate) fn known<W: Width>(position: &Position<W>) -> i32 {
    let (game, us) = (position.game, position.turn);
    if game.is_giveaway() {
        return 0;
    }
    let material = position.material(us) - position.material(!us);
    let (ours, theirs) = (mating::hunt(position, us), mating::hunt(position, !us));
    let checks = goals::for_checks(position, us) - goals::for_checks(position, !us);
    material / 3 + ours - theirs
        + checks
        + goals::survival(position)
        + if position.wins_at_once() { ALL_BUT_WON } else { 0 }
}
