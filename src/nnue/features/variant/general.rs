//! The general network, which has learnt many games. It knows each kind of piece by its class.

use super::Variant;
use super::rows::Shape;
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
}

/// Its kind for one of the planes of `piece`.
pub(super) fn kind_of(game: &Definition, piece: &PieceType, shape: Shape) -> usize {
    let offset = CLASSES * usize::from(game.recycles());
    match shape {
        Shape::Board => offset + class(game, piece) as usize,
        Shape::Window => class(game, piece) as usize,
        Shape::Counts(_) => offset + band(piece),
    }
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
