//! The board of the 160 games: 8×8, and as fast as we can make it. It knows no variant file.

mod attack_map;
mod attacks;
mod castling;
mod draft;
mod games;
#[cfg(feature = "api")]
mod guide;
mod keys;
mod men;
mod movegen;
mod moves;
mod observer;
mod pawns;
mod perft;
mod piece;
mod play;
mod position;
mod searchable;
mod see;
mod setup;
mod sink;
mod sweep;

pub(crate) use attack_map::AttackMap;
pub(super) use games::chess960;
pub(crate) use men::Men;
pub(crate) use moves::{MAX_MOVES, Move};
pub(crate) use observer::Observer;
pub(crate) use pawns::{pawn_step, pawn_threats};
pub(crate) use piece::Piece;
pub(crate) use position::Position;
pub(crate) use shakmaty::{Bitboard, File, Rank, Square};

use super::{CastlingSide, Color, MoveKind, Role, Rule, RuleSet};
