//! The board of every game from a file: any size, any pieces, any goals. It is written once, over
//! a bitboard of 64 or 128 bits. Fairy-Stockfish's behaviour is its specification.

mod army;
mod attacks;
mod bitboard;
mod blast;
mod castling;
mod chase;
mod definition;
mod distance;
mod draft;
mod draws;
mod drops;
mod en_passant;
mod extinction;
mod families;
mod flips;
mod gating;
mod goals;
#[cfg(feature = "api")]
mod guide;
mod hands;
mod inventors;
mod legality;
mod lichess;
mod material;
mod move_table;
mod movegen;
mod paths;
mod perft;
mod piece_spec;
mod piece_type;
mod pieces;
mod play;
mod position;
mod region;
mod roles;
mod searchable;
mod see;
mod sink;
mod strides;
mod worth;

pub(crate) use army::Army;
pub(crate) use bitboard::{Bitboard, Width, on_chessboard};
pub(crate) use definition::{Caption, Castling, Definition, Flag, Goals, Identity, Pass, Side};
pub(crate) use families::{
    Blast, DeadPositions, Extinction, Flips, HandRules, RepetitionRules, Tiebreak,
};
pub(crate) use move_table::{Lines, MoveTable};
pub(crate) use piece_spec::{Mating, PieceSpec};
pub(crate) use piece_type::PieceType;
pub(crate) use pieces::{Observer, Pieces};
pub(crate) use position::{Position, State};
pub(crate) use region::Region;
pub(crate) use roles::Roles;
pub(crate) use strides::{Stride, Strides, Travel, Way};
pub(crate) use worth::mobility;
