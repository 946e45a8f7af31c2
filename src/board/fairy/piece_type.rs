//! One kind of piece.

use shakmaty::ByColor;

use super::move_table::MoveTable;
use super::piece_spec::PieceSpec;
use super::region::Region;
use super::strides::{Route, Stride, Strides, Way, routes};
use super::worth;
use crate::board::{Color, Role, Size};

pub(crate) struct PieceType {
    pub(crate) role: Role,
    pub(crate) spec: PieceSpec,
    /// Whether it is the pawn of chess, whose steps the zones decide.
    pub(crate) is_pawn: bool,
    /// In centipawns.
    pub(crate) worth: i32,
    /// From 0 for a pawn's worth to 3 for a queen's.
    pub(crate) tier: usize,
    /// Its place in the search's histories, which it shares if there are many kinds.
    pub(super) history_slot: usize,
    /// The piece of chess for which the network takes it.
    pub(crate) stand_in: Option<Role>,
    pub(crate) height: u8,
    /// Whether some move of its passes over squares that may be occupied.
    pub(crate) is_jumper: bool,
    /// Whether it moves just as it captures, from anywhere.
    pub(super) captures_as_it_moves: bool,
    pub(crate) tables: ByColor<MoveTables>,
    /// Where it may stop without promoting.
    pub(super) resting: ByColor<Region>,
}

pub(crate) struct MoveTables {
    pub(crate) moves: MoveTable,
    /// Further moves, from where pawns may step two.
    pub(crate) first_moves: MoveTable,
    pub(crate) captures: MoveTable,
}

impl PieceType {
    pub(super) fn new(role: Role, spec: PieceSpec, history_slot: usize, size: Size) -> PieceType {
        let Strides { moves, first_moves, captures, .. } = &spec.strides;
        let tables = ByColor::new_with(|color| {
            let zone = spec.steps_aside_from.map(|zones| zones[color]);
            let table = |strides: &[Stride]| MoveTable::new(strides, color, size, zone);
            let quiet = table(moves);
            let captures = if moves == captures { quiet.clone() } else { table(captures) };
            MoveTables { moves: quiet, first_moves: table(first_moves), captures }
        });
        let resting = ByColor::new_with(|color| {
            let can_go_on = |from| match size.is_wide() {
                true => tables[color].moves.span::<u128>(from).any(),
                false => tables[color].moves.span::<u64>(from).any(),
            };
            Region::of(size, |square| !spec.must_stay_mobile || can_go_on(square))
        });
        let jumps = |route: Route| match route.way {
            Way::Leap => route.offset.0.abs().max(route.offset.1.abs()) > 1,
            way => matches!(way, Way::Nightride | Way::Hop | Way::Vault),
        };
        let worth = spec.worth.filter(|_| !spec.is_king).unwrap_or(worth::estimate(&spec, size));
        // Neither a height nor a tier should change with the board.
        let usual_worth = worth::estimate(&spec, Size::CHESS);
        let is_jumper = spec.routes(size).any(jumps);
        PieceType {
            role,
            is_pawn: spec.orthodox == Some(Role::Pawn),
            worth,
            tier: if spec.is_king { 3 } else { worth::tier(spec.worth.unwrap_or(usual_worth)) },
            history_slot,
            stand_in: spec.orthodox.or_else(|| stand_in(&spec, worth, size)),
            height: spec.height.unwrap_or(match worth::tier(usual_worth) {
                _ if spec.is_king => 3,
                0 => u8::from(!spec.promotes),
                tier => tier as u8,
            }),
            is_jumper,
            captures_as_it_moves: moves == captures && first_moves.is_empty(),
            tables,
            resting,
            spec,
        }
    }

    pub(super) fn is_like_its_stand_in(&self) -> bool {
        self.stand_in.is_some_and(|role| match role {
            Role::Pawn => self.is_pawn || self.is_like_a_pawn(),
            Role::King => self.is_like_a_king(Size::CHESS),
            _ => true,
        })
    }

    /// Whether it steps and takes as a pawn does, whatever else it can do.
    pub(super) fn is_like_a_pawn(&self) -> bool {
        let Strides { moves, captures, .. } = &self.spec.strides;
        let steps = |route: &Route| (route.offset, route.way) == ((0, 1), Way::Leap);
        let mut targets: Vec<_> = captures.iter().flat_map(|stride| stride.offsets()).collect();
        targets.sort_unstable();
        targets.dedup();
        routes(moves, Size::CHESS).iter().any(steps) && targets == [(-1, 1), (1, 1)]
    }

    /// Whether it goes everywhere as the king of chess does.
    pub(crate) fn is_like_a_king(&self, size: Size) -> bool {
        let steps = routes(&self.spec.strides.moves, Size::LARGEST);
        let is_free = |color: Color| self.spec.zones[color] == Region::whole(size);
        self.captures_as_it_moves
            && steps.len() == 8
            && steps.iter().all(|step| step.offset.0.abs().max(step.offset.1.abs()) == 1)
            && Color::ALL.into_iter().all(is_free)
    }
}

/// The piece of chess that is most like a new one. The weakest are like none.
fn stand_in(spec: &PieceSpec, worth: i32, size: Size) -> Option<Role> {
    let uses = |way| spec.captures_by(way, size);
    Some(match worth {
        _ if spec.is_in_kings_place => Role::King,
        ..240 => return spec.promotes.then_some(Role::Pawn),
        240..420 if uses(Way::Diagonal) => Role::Bishop,
        240..420 => Role::Knight,
        420..700 if uses(Way::Straight) => Role::Rook,
        420..700 if uses(Way::Diagonal) => Role::Bishop,
        420..700 => Role::Knight,
        _ => Role::Queen,
    })
}
