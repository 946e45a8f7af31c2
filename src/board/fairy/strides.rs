//! How a piece gets from square to square, as Betza's notation describes it.

use crate::board::Size;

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
    /// Whether a ride was written as lame, which has no effect.
    pub(crate) has_lame_ride: bool,
}

/// One way to work out which squares are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Leap,
    Straight,
    Diagonal,
    Lame,
    Nightride,
    Hop,
    Vault,
}

impl Stride {
    pub(super) fn offsets(self) -> impl Iterator<Item = (i32, i32)> {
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
        match (self.travel, (1..12).find(fits)?) {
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
pub(super) fn routes(strides: &[Stride], size: Size) -> Vec<Route> {
    let mut offsets: Vec<_> = strides.iter().flat_map(|stride| stride.offsets()).collect();
    offsets.retain(|(files, ranks)| {
        files.abs() <= size.last_file as i32 && ranks.abs() <= size.last_rank as i32
    });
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
