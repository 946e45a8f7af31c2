//! How a piece gets from square to square: its strides, and the tables made of them.

use std::sync::LazyLock;

use shakmaty::attacks::{bishop_attacks, king_attacks, queen_attacks, ray, rook_attacks};

use crate::board::{Bitboard, Color, Square};

/// What may stand in a stride's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Travel {
    Leap,
    /// A leap that any piece on its path blocks.
    Lame,
    /// The step again and again, over empty squares.
    Ride,
    /// Along a line, beyond exactly one piece.
    Hop,
    /// Along a line, to just behind the first piece.
    Vault,
}

/// One direction of one of a piece's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stride {
    /// Files to the right and ranks forward, as the piece's own side sees them.
    pub(crate) step: (i32, i32),
    pub(crate) travel: Travel,
    /// The most steps.
    pub(crate) range: i32,
}

/// All of a piece's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Strides {
    pub(crate) moves: Vec<Stride>,
    /// Further moves, from where pawns may step two.
    pub(crate) first_moves: Vec<Stride>,
    pub(crate) captures: Vec<Stride>,
}

/// One way to work out which squares are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Leap,
    Straight,
    Diagonal,
    Lame,
    Nightride,
    Hop,
    Vault,
}

impl Stride {
    fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
        (1..=self.range).map(move |steps| (self.step.0 * steps, self.step.1 * steps))
    }

    /// How this stride would reach `offset` if it had no limit and went in all its directions.
    /// Files and ranks count as different directions for a rider or hopper.
    fn way_to(self, offset: (i32, i32)) -> Option<Way> {
        let (step, to) = ((self.step.0.abs(), self.step.1.abs()), (offset.0.abs(), offset.1.abs()));
        let is_oblique = step.0 * step.1 > 0 && step.0 != step.1;
        let turns = is_oblique || self.travel == Travel::Lame;
        let fits = |steps: &i32| {
            let far = (step.0 * steps, step.1 * steps);
            to == far || turns && to == (far.1, far.0)
        };
        let line = if step.0 == step.1 { Way::Diagonal } else { Way::Straight };
        match (self.travel, (1..8).find(fits)?) {
            (Travel::Lame, 1) => Some(if is_oblique { Way::Lame } else { line }),
            (Travel::Ride, 1) => Some(Way::Leap),
            (Travel::Ride, _) => Some(if is_oblique { Way::Nightride } else { line }),
            (Travel::Hop, 2..) => Some(Way::Hop),
            (Travel::Vault, 2..) => Some(Way::Vault),
            _ => None,
        }
    }
}

/// A square that a piece may reach, and one way to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Route {
    pub(super) offset: (i32, i32),
    pub(super) way: Way,
    /// Whether Betza's notation means it, and not just Fairy-Stockfish.
    pub(super) is_meant: bool,
}

/// Fairy-Stockfish pools a piece's squares, and lets every rider and hopper of that piece reach all
/// of them. So `fRbpR` slides and hops both ways, here as there.
pub(super) fn routes(strides: &[Stride]) -> Vec<Route> {
    let mut offsets: Vec<_> = strides.iter().flat_map(|stride| stride.offsets()).collect();
    offsets.retain(|(files, ranks)| files.abs() < 8 && ranks.abs() < 8);
    offsets.sort_unstable();
    offsets.dedup();
    let mut routes = Vec::<Route>::new();
    for offset in offsets {
        let way = |stride: &Stride| {
            let is_meant = stride.offsets().any(|own| own == offset);
            let leap = (stride.travel == Travel::Leap && is_meant).then_some(Way::Leap);
            Some(Route { offset, way: leap.or(stride.way_to(offset))?, is_meant })
        };
        let mut found: Vec<Route> = strides.iter().filter_map(way).collect();
        found.sort_by_key(|route| (route.way as u8, !route.is_meant));
        found.dedup_by_key(|route| route.way);
        if found.first().is_some_and(|route| route.way == Way::Leap) {
            found.truncate(1);
        }
        routes.extend(found);
    }
    routes
}

type Table = [Bitboard; 64];

/// One colour's tables for one purpose: to move, to move first, or to capture.
pub(super) struct Gait {
    pub(super) leaps: Table,
    /// Every square in the piece's directions and range.
    pub(super) span: Table,
    others: Vec<(Way, Table)>,
}

impl Gait {
    pub(super) fn new(strides: &[Stride], color: Color) -> Gait {
        let table = |offsets: Vec<(i32, i32)>| {
            let from = |from| offsets.iter().filter_map(|&to| shifted(from, to, color)).collect();
            Square::ALL.map(from)
        };
        let routes = routes(strides);
        let by_way = |way| routes.iter().filter(move |it| it.way == way).map(|it| it.offset);
        let others =
            [Way::Straight, Way::Diagonal, Way::Lame, Way::Nightride, Way::Hop, Way::Vault];
        let others = others.into_iter().filter(|&way| by_way(way).next().is_some());
        Gait {
            leaps: table(by_way(Way::Leap).collect()),
            span: table(strides.iter().flat_map(|stride| stride.offsets()).collect()),
            others: others.map(|way| (way, table(by_way(way).collect()))).collect(),
        }
    }

    pub(super) fn uses(&self, way: Way) -> bool {
        self.others.iter().any(|(own, _)| *own == way)
    }

    /// The squares that are open to a piece on `from`, whatever stands on them.
    #[inline(always)]
    pub(super) fn reach(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let mut reach = self.leaps[from.to_usize()];
        for (way, table) in &self.others {
            let targets = table[from.to_usize()];
            reach |= targets
                & match way {
                    Way::Straight => rook_attacks(from, occupied),
                    Way::Diagonal => bishop_attacks(from, occupied),
                    _ => unusual_reach(*way, from, targets, occupied),
                };
        }
        reach
    }
}

fn unusual_reach(way: Way, from: Square, targets: Bitboard, occupied: Bitboard) -> Bitboard {
    let clear = |hindrances: fn(Square, Square) -> Bitboard| {
        targets.into_iter().filter(|&to| hindrances(from, to).is_disjoint(occupied)).collect()
    };
    match way {
        Way::Lame => clear(passed_over),
        Way::Nightride => clear(stops),
        _ => {
            let up_to_screens = queen_attacks(from, occupied);
            if way == Way::Hop {
                return queen_attacks(from, occupied & !up_to_screens) & !up_to_screens;
            }
            let behind = |screen| ray(from, screen) & king_attacks(screen);
            let screens = (up_to_screens & occupied).into_iter();
            screens.fold(Bitboard::EMPTY, |all, screen| all | behind(screen)) & !up_to_screens
        }
    }
}

fn shifted(from: Square, (files, ranks): (i32, i32), color: Color) -> Option<Square> {
    let forward = color.fold_wb(1, -1);
    let (file, rank) = (from.file().offset(files * forward)?, from.rank().offset(ranks * forward)?);
    Some(Square::from_coords(file, rank))
}

/// For each pair of squares, what [`passed_over`] and [`stops`] give.
static PATHS: LazyLock<Vec<[Bitboard; 2]>> = LazyLock::new(|| {
    Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| path(from, to))).collect()
});

fn path(from: Square, to: Square) -> [Bitboard; 2] {
    let offset = |from: Square, to: Square| (to.file() - from.file(), to.rank() - from.rank());
    let (files, ranks) = offset(from, to);
    let (short, long) = (files.abs().min(ranks.abs()), files.abs().max(ranks.abs()));
    let leaps = if short > 0 && long == 2 * short { short } else { 1 };
    let (mut passed, mut stops, mut at) = (Bitboard::EMPTY, Bitboard::EMPTY, from);
    for _ in 0..leaps {
        let landing = shifted(at, (files / leaps, ranks / leaps), Color::White).unwrap_or(to);
        while at != landing {
            let (files, ranks) = offset(at, landing);
            let along = |own: i32, other: i32| own.signum() * i32::from(own.abs() >= other.abs());
            let step = (along(files, ranks), along(ranks, files));
            at = shifted(at, step, Color::White).unwrap_or(landing);
            passed.add(at);
        }
        stops.add(landing);
    }
    [(passed & !stops), stops.without(to)]
}

/// The squares that a move passes over. A leap goes straight first, and then diagonally.
#[inline(always)]
pub(super) fn passed_over(from: Square, to: Square) -> Bitboard {
    PATHS[from.to_usize() * 64 + to.to_usize()][0]
}

/// The squares on which a nightrider lands along the way.
#[inline(always)]
pub(super) fn stops(from: Square, to: Square) -> Bitboard {
    PATHS[from.to_usize() * 64 + to.to_usize()][1]
}

/// The squares that can decide whether a move is open.
#[inline(always)]
pub(super) fn corridor(from: Square, to: Square) -> Bitboard {
    passed_over(from, to) | stops(from, to)
}
