//! The inputs for what each side threatens, which a network is slow to work out from the pieces.
//!
//! Each is a kind of threat on a square. Each that is on costs a row at every evaluation,
//! so those that are mostly on, as for a defended piece, do not pay.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use shakmaty::attacks::king_attacks;

use super::{PLANE, View};
use crate::board::Color;
use crate::board::chess::{AttackMap, Bitboard, Square, pawn_step, pawn_threats};

/// The orthodox roles but the king, whose attackers the search deals with.
const VICTIMS: usize = 5;
/// The first kinds have a plane for each victim, and the others one each.
const KINDS_BY_VICTIM: usize = 7;
const KINDS: usize = 15;
pub(crate) const THREAT_ROWS: usize = (KINDS + KINDS_BY_VICTIM * (VICTIMS - 1)) * PLANE;

/// For each of Black's kinds and then White's, its first row and the rows from victim to victim.
static PLACES: [(u16, u16); 2 * KINDS] = {
    let (mut places, mut kind, mut row) = ([(0, 0); 2 * KINDS], 0, 0);
    while kind < KINDS {
        let (per_victim, planes) = if kind < KINDS_BY_VICTIM { (PLANE, VICTIMS) } else { (0, 1) };
        places[kind] = (row as u16 + 1, per_victim as u16);
        places[KINDS + kind] = (row as u16, per_victim as u16);
        (kind, row) = (kind + 1, row + planes * PLANE);
    }
    places
};

/// A freak position may have more, and the network does not hear of those.
pub(crate) const MAX_THREATS: usize = 96;
pub(crate) type Threats = ArrayVec<Threat, MAX_THREATS>;

/// Its row as White sees the board, unmirrored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Threat(u16);

impl Threat {
    #[inline(always)]
    pub(crate) fn row(self, view: View) -> u16 {
        self.0 ^ view.turning()
    }
}

/// `victim_on` gives the index of the role of chess that stands on a square, or any if none does.
#[inline(always)]
pub(super) fn list_threats(
    [black, white]: &[AttackMap; 2],
    list: &mut Threats,
    victim_on: impl Fn(Square) -> usize,
) {
    let kinds = [threats_of(Color::Black, black, white), threats_of(Color::White, white, black)];
    let (sets, mut waiting) = (kinds.as_flattened(), 0u32);
    for (index, set) in sets.iter().enumerate() {
        waiting |= u32::from(set.any()) << index;
    }
    // One loop for all, as the end of a loop for each would be mispredicted.
    let (mut index, mut set) = (0, Bitboard::EMPTY);
    while set.0 | u64::from(waiting) != 0 && !list.is_full() {
        let (next, is_done) =
            ((waiting | 1 << (2 * KINDS - 1)).trailing_zeros() as usize, set.is_empty());
        index = select_unpredictable(is_done, next, index);
        set = select_unpredictable(is_done, sets[next], set);
        waiting &= waiting.wrapping_sub(is_done.into());
        let Some(square) = set.pop_front() else { break };
        let (first_row, per_victim) = PLACES[index];
        let plane = first_row + per_victim * victim_on(square) as u16;
        list.push(Threat(plane + 2 * square as u16));
    }
}

/// The squares of each kind of threat that `us` makes.
#[inline(always)]
fn threats_of(us: Color, ours: &AttackMap, theirs: &AttackMap) -> [Bitboard; KINDS] {
    let ([pawns, knights, bishops, rooks, queens, king], guards) = (ours.attacks, theirs.attacks);
    let attacked = pawns | knights | bishops | rooks | queens | king;
    let guarded = guards[0] | guards[1] | guards[2] | guards[3] | guards[4] | guards[5];
    let (victims, safe) = (theirs.non_kings, !ours.men & !guarded);
    let passed = ours.pawns & !theirs.pawn_shadow;
    let safely_ahead = |pawns: Bitboard| {
        pawns.shift(pawn_step(us)) & !(ours.men | theirs.men) & (attacked | !guarded)
    };
    let pushes = safely_ahead(ours.pawns) & !guards[0];
    [
        // A piece that each role attacks, and one that also hangs.
        pawns & victims,
        knights & victims,
        bishops & victims,
        rooks & victims,
        queens & victims,
        king & victims,
        attacked & victims & !guarded,
        // A safe check by each role, and an attack beside the king.
        knights & ours.check_squares[0] & safe,
        bishops & ours.check_squares[1] & safe,
        rooks & ours.check_squares[2] & safe,
        queens & ours.check_squares[3] & safe,
        attacked & king_attacks(theirs.king),
        // A passed pawn, a safe step for one, and a piece that a pawn's safe step would attack.
        passed,
        safely_ahead(passed),
        pawn_threats(us, pushes) & victims & !theirs.pawns,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, fairy};
    use crate::nnue::features::Features;
    use crate::notation::fen;

    const NAMES: [&str; KINDS] = [
        "P", "N", "B", "R", "Q", "K", "hangs", "N+", "B+", "R+", "Q+", "zone", "passed", "step",
        "push",
    ];

    /// Each of one side's threats, as its kind, the letter of any victim, and its square.
    fn threats(game: &str, fen: &str, color: Color) -> Vec<String> {
        let (position, mut list) = (fen::read(game.parse().unwrap(), fen).unwrap(), Threats::new());
        match (&position.board, position.rules().definition()) {
            (Board::Chess(position), _) => Features::threats(position, &mut list),
            (&Board::Narrow(state), Some(game)) => {
                Features::threats(&fairy::Position { game: &game, state }, &mut list)
            }
            _ => unreachable!(),
        }
        let view = View::new(color, color.fold_wb(Square::A1, Square::A8), 1);
        let rows = list.iter().map(|threat| usize::from(threat.row(view)));
        let name = |row: usize| {
            let square = Square::new((row % PLANE / 2) as u32 ^ color.fold_wb(0, 56));
            match row / PLANE {
                plane @ ..35 => {
                    format!("{} {}{square}", NAMES[plane / 5], b"pnbrq"[plane % 5] as char)
                }
                plane => format!("{} {square}", NAMES[plane - 28]),
            }
        };
        rows.filter(|row| row % 2 == 0).map(name).collect()
    }

    #[test]
    fn each_kind_of_threat_is_found_for_the_side_that_makes_it() {
        let fen = "6k1/5ppp/8/2n4b/8/1P1N4/8/K3R3 w - -";
        let white = ["N nc5", "hangs nc5", "R+ e8", "passed b3", "step b4", "push c5"];
        assert_eq!(threats("chess", fen, Color::White), white);
        let black = ["N pb3", "N nd3", "hangs pb3", "hangs nd3", "N+ b3"];
        assert_eq!(threats("chess", fen, Color::Black)[..5], black);
        assert_eq!(
            threats("chess", "k7/8/8/8/8/8/1R6/7K w - -", Color::White),
            ["R+ a2", "zone b7", "zone b8"]
        );
    }

    #[test]
    fn a_piece_from_a_file_threatens_as_it_moves() {
        let fen = "k7/8/8/2nr4/3P4/8/8/7K w - -";
        assert_eq!(threats("chess", fen, Color::White)[0], "P nc5");
        assert_eq!(threats("berolina", fen, Color::White)[0], "P rd5");
        let fen = "6k1/5ppp/8/2n4b/8/1P1N4/8/K3R3 w - -";
        assert_eq!(
            threats("kingofthehill", fen, Color::White),
            threats("chess", fen, Color::White)
        );
    }

    #[test]
    fn a_hobbled_knight_threatens_nothing() {
        let attacks = |game, fen| threats(game, fen, Color::White).contains(&"N rc5".into());
        let fens = ["4k3/8/8/2r5/8/1N6/8/4K3 w - -", "4k3/8/8/2r5/1b6/1N6/8/5K2 w - -"];
        assert_eq!(fens.map(|fen| attacks("chess", fen)), [true, true]);
        assert_eq!(fens.map(|fen| attacks("nimble", fen)), [true, false]);
    }
}
