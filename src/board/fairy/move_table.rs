//! A piece's strides as tables of squares.

use super::bitboard::{Bitboard, Width};
use super::paths::{offset, passed_over, stops};
use super::region::{Region, SquareTable};
use super::strides::{Stride, Way, routes};
use crate::board::{Color, Size, Square};

/// One colour's table for one purpose: to move, to move first, or to capture.
#[derive(Clone)]
pub(crate) struct MoveTable {
    /// The squares of its leaps, of its straight and its diagonal slides, and its [span](Self::span).
    usual: SquareTable<4>,
    slides_straight: bool,
    slides_diagonally: bool,
    hops_diagonally: bool,
    /// The squares of each way that is slower to work out.
    unusual: Vec<(Way, SquareTable<1>)>,
}

/// What a rook and a bishop would attack from one square.
pub(crate) struct Lines<W> {
    from: Square,
    occupied: Bitboard<W>,
    straight: Bitboard<W>,
    diagonal: Bitboard<W>,
}

impl<W: Width> Lines<W> {
    #[inline(always)]
    pub(crate) fn new(from: Square, occupied: Bitboard<W>) -> Self {
        let (straight, diagonal) = (W::straight(from, occupied.0), W::diagonal(from, occupied.0));
        Lines { from, occupied, straight: Bitboard(straight), diagonal: Bitboard(diagonal) }
    }
}

impl MoveTable {
    /// With `steps_aside_from`, a leap from any other square keeps to its file.
    pub(super) fn new(
        strides: &[Stride],
        color: Color,
        size: Size,
        steps_aside_from: Option<Region>,
    ) -> MoveTable {
        let (routes, sign) = (routes(strides, size), color.fold_wb(1, -1));
        let by_way = |way| -> Vec<_> {
            routes.iter().filter(|route| route.way == way).map(|route| route.offset).collect()
        };
        fn targets(
            (from, sign, size): (Square, i32, Size),
            offsets: &[(i32, i32)],
        ) -> impl Iterator<Item = Square> {
            let shifted =
                move |&(files, ranks): &(i32, i32)| from.shifted(files * sign, ranks * sign);
            offsets.iter().filter_map(shifted).filter(move |&to| size.contains(to))
        }
        let span = strides.iter().flat_map(|stride| stride.offsets()).collect();
        let usual = [by_way(Way::Leap), by_way(Way::Straight), by_way(Way::Diagonal), span];
        let along_the_file: Vec<_> =
            usual[0].iter().copied().filter(|&(files, _)| files == 0).collect();
        let unusual =
            [Way::Lame, Way::Nightride, Way::Hop, Way::Vault].into_iter().filter_map(|way| {
                let offsets = Some(by_way(way)).filter(|offsets| !offsets.is_empty())?;
                Some((way, SquareTable::new(size, |from| [targets((from, sign, size), &offsets)])))
            });
        MoveTable {
            usual: SquareTable::new(size, |from| {
                let is_bound = steps_aside_from.is_some_and(|zone| !zone.contains(from));
                let leaps = if is_bound { &along_the_file } else { &usual[0] };
                [leaps, &usual[1], &usual[2], &usual[3]]
                    .map(|offsets| targets((from, sign, size), offsets))
            }),
            slides_straight: !usual[1].is_empty(),
            slides_diagonally: !usual[2].is_empty(),
            hops_diagonally: [Way::Hop, Way::Vault]
                .into_iter()
                .flat_map(by_way)
                .any(|(files, ranks)| files * ranks != 0),
            unusual: unusual.collect(),
        }
    }

    /// Whether only a piece on the line between can close one of its ways.
    pub(super) fn only_leaps_or_slides(&self) -> bool {
        self.unusual.is_empty()
    }

    #[inline(always)]
    pub(crate) fn leaps<W: Width>(&self, from: Square) -> Bitboard<W> {
        self.usual.at(from)[0]
    }

    /// Every square in the piece's directions and range.
    #[inline(always)]
    pub(crate) fn span<W: Width>(&self, from: Square) -> Bitboard<W> {
        self.usual.at(from)[3]
    }

    /// The squares that are open to a piece on `from`, whatever stands on them.
    #[inline(always)]
    pub(crate) fn reach<W: Width>(&self, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        let &[mut reach, straight, diagonal, _] = self.usual.at(from);
        if self.slides_straight {
            reach |= straight & Bitboard(W::straight(from, occupied.0));
        }
        if self.slides_diagonally {
            reach |= diagonal & Bitboard(W::diagonal(from, occupied.0));
        }
        if !self.unusual.is_empty() {
            reach |= self.unusual_reach(from, occupied);
        }
        reach
    }

    /// The same, where many kinds of piece are tried on one square.
    #[inline(always)]
    pub(crate) fn reach_along<W: Width>(&self, lines: &Lines<W>) -> Bitboard<W> {
        let &[leaps, straight, diagonal, _] = self.usual.at(lines.from);
        let reach = leaps | straight & lines.straight | diagonal & lines.diagonal;
        match self.unusual.is_empty() {
            true => reach,
            false => reach | self.unusual_reach(lines.from, lines.occupied),
        }
    }

    #[inline(never)]
    fn unusual_reach<W: Width>(&self, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        let lines = |occupied: Bitboard<W>| {
            let diagonal = self.hops_diagonally.then(|| W::diagonal(from, occupied.0));
            Bitboard(W::straight(from, occupied.0) | diagonal.unwrap_or(W::ZERO))
        };
        let mut reach = Bitboard::EMPTY;
        for (way, table) in &self.unusual {
            let [targets] = *table.at::<W>(from);
            let clear = |hindrances: fn(Square, Square) -> Bitboard<W>| -> Bitboard<W> {
                let is_clear = |&to: &Square| !hindrances(from, to).intersects(occupied);
                targets.into_iter().filter(is_clear).collect()
            };
            reach |= match way {
                Way::Lame => clear(passed_over),
                Way::Nightride => clear(stops),
                Way::Hop => {
                    let up_to_screens = lines(occupied);
                    targets & lines(occupied & !up_to_screens) & !up_to_screens
                }
                _ => {
                    let behind = |screen: Square| {
                        let (files, ranks) = offset(from, screen);
                        let square = screen.shifted(files.signum(), ranks.signum())?;
                        (square.to_usize() < W::BITS).then_some(square)
                    };
                    targets
                        & (lines(occupied) & occupied)
                            .into_iter()
                            .filter_map(behind)
                            .collect::<Bitboard<W>>()
                }
            };
        }
        reach
    }
}
