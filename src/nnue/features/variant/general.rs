//! The general network, which plays games that it has never seen.
//!
//! A game is described as for a network of its own. Each row of that then stands for one of the
//! general network's: the board is stretched to 8×8, and each kind of piece goes by its class.

use super::choice::suits_the_general_network;
use super::rows::Shape;
use super::{Binding, Variant, in_play};
use crate::board::fairy::{Definition, PieceType, Region, Way};
use crate::board::{Color, Role, Size};

/// Where a piece stands is learnt by how it moves.
enum Class {
    King,
    Confined,
    Hopper,
    Strongest,
    Straight,
    Diagonal,
    Jumper,
    /// The weakest pieces, by whether they promote to a strong one.
    Pawn,
    Soldier,
    Stepper,
}

const CLASSES: usize = Class::Stepper as usize + 1;
/// Its numbers are learnt by its worth: each band starts at one of these, in centipawns.
const BANDS: [i32; CLASSES - 1] = [i32::MIN, 90, 135, 200, 285, 400, 560, 740, 870];

impl Variant {
    /// The second half of its kinds is for games in which pieces come back.
    pub(crate) const GENERAL: Variant = {
        let (mut kinds, mut kind) = ([0; Role::COUNT], 0);
        while kind < 2 * CLASSES {
            (kinds[kind], kind) = (1, kind + 1);
        }
        Variant {
            size: Size::CHESS,
            family: 0,
            kinds,
            has_leaders: true,
            is_lopsided: false,
            mirrors: true,
            is_one_way: false,
            builds_on_chess: false,
        }
    };

    /// For each row of this variant, which is that of `game`, the general network's.
    pub(crate) fn general_rows(&self, game: &Definition) -> Vec<u16> {
        let offset = CLASSES * usize::from(game.recycles());
        let pieces: Vec<_> = in_play(game).collect();
        self.rows_in(&Variant::GENERAL, |kind, shape| match shape {
            Shape::Board => offset + class(game, pieces[kind]) as usize,
            Shape::Window => class(game, pieces[kind]) as usize,
            Shape::Counts(_) => offset + band(pieces[kind]),
        })
    }
}

pub(super) fn bind(game: &Definition) -> Option<Binding> {
    let own = Variant { is_lopsided: false, builds_on_chess: false, ..Variant::of(game) };
    let binding = own.bind(game).filter(|_| suits_the_general_network(game))?;
    Some(Binding { general_rows: Some(own.general_rows(game)), ..binding })
}

fn class(game: &Definition, piece: &PieceType) -> Class {
    let uses = |way| piece.spec.captures_by(way, game.size);
    let promotions = game.side(Color::White).promotions.iter();
    match piece.tier {
        _ if piece.role == Role::King => Class::King,
        _ if piece.spec.zones.white != Region::whole(game.size) => Class::Confined,
        _ if piece.spec.hops(game.size) => Class::Hopper,
        3 => Class::Strongest,
        _ if uses(Way::Straight) => Class::Straight,
        _ if uses(Way::Diagonal) => Class::Diagonal,
        _ if piece.is_jumper && !piece.spec.promotes || uses(Way::Lame) => Class::Jumper,
        0 if piece.spec.promotes && promotions.map(|&it| game.army[it].tier).max() > Some(1) => {
            Class::Pawn
        }
        0 if piece.spec.promotes || piece.worth < BANDS[2] => Class::Soldier,
        _ => Class::Stepper,
    }
}

/// The king's is 0.
fn band(piece: &PieceType) -> usize {
    BANDS.iter().filter(|&&least| piece.worth >= least && piece.role != Role::King).count()
}
