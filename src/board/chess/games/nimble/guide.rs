//! What Jack-be-Nimble Chess shows to the person who plays it.

use shakmaty::attacks::knight_attacks;

use super::{Hurdles, after_move, attackers, extra_reach, passed_over};
use crate::board::Man;
use crate::board::chess::{Bitboard, Move, Piece, Position, Role, Square};
use crate::board::marks::{Objection, jumps_in_words};

/// Whether `mv` counts as a jump.
pub(in crate::board::chess) fn is_a_jump(position: &Position, mv: Move) -> bool {
    let novice = position.mover(mv).with_jumps(0);
    after_move(&position.men, position.rules, novice, mv) != novice
}

pub(in crate::board::chess) fn objections(position: &Position) -> Vec<Objection> {
    let (men, us) = (&position.men, position.turn);
    let mut objections = Vec::new();
    for (from, man) in men.on(men.side(us)) {
        let reach = match man.role() {
            Role::Knight => knight_attacks(from),
            Role::Cannon => {
                extra_reach(Role::Cannon, from, men.occupied(), Bitboard::EMPTY) & men.occupied()
            }
            role if role.is_extra() => extra_reach(role, from, men.occupied(), Bitboard::EMPTY),
            _ => Bitboard::EMPTY,
        };
        let targets = (reach & !men.side(us)).into_iter();
        objections.extend(targets.filter_map(|to| too_tall(position, man, from, to)));
        objections.extend(holds_back_a_jumper(position, man, from));
    }
    objections
}

/// Names the tallest man in the way, if `jumper` cannot clear it.
fn too_tall(position: &Position, jumper: Piece, from: Square, to: Square) -> Option<Objection> {
    let men = &position.men;
    let hurdles = Hurdles::new(men, position.rules, jumper.color(), men.occupied());
    let needed = |square| {
        let stops = |&jumps: &u8| hurdles.too_tall_for(jumper.with_jumps(jumps)).contains(square);
        (0..Man::MAX_JUMPS).take_while(stops).count() as u8
    };
    let passed = men.on(passed_over(jumper.role(), from, to) & men.occupied());
    let (square, hurdle) = passed.max_by_key(|&(square, _)| needed(square))?;
    (needed(square) > jumper.jumps()).then(|| {
        let (name, jumps) = (jumper.role().name(), jumps_in_words(needed(square)));
        let article = if hurdle.is(Role::Alfil) { "an" } else { "a" };
        let reason =
            format!("This {name} needs {jumps} to clear {article} {}.", hurdle.role().name());
        Objection::to_move(from, to, reason)
    })
}

/// Says so if only `man` keeps an enemy jumper off its king.
fn holds_back_a_jumper(position: &Position, man: Piece, from: Square) -> Option<Objection> {
    let (men, us) = (&position.men, position.turn);
    let freed = attackers(men, position.rules, men.king(us), men.occupied().without(from));
    let (square, jumper) = men.on(freed & men.side(!us) & !position.danger.checkers).next()?;
    let (name, jumper) = (man.role().name(), jumper.role().name());
    let reason = format!("This {name} keeps the {jumper} on {square} from attacking your king.");
    Some(Objection { from: Some(from.into()), to: None, reason })
}
