//! Standard algebraic notation, with `bd4` for a pawn jump, `e4/s` for a swap and `B@a1` for a
//! drop or a set-up ply. Gating is `Nf3/H`, or `O-O/He1`.

use super::coordinate::{self, Castling};
use super::{MoveError, excerpt, is_dash};
use crate::board::{CastlingSide, File, Game, Move, MoveKind, Position, Rank, Role, Rules, Square};

const SWAP: &str = "/s";

/// Writes `mv` with its mark of check or mate. A move that is not legal is written in coordinates.
pub fn write(position: &Position, mv: Move) -> String {
    write_as(position, mv, false)
}

/// Long algebraic notation, which always names the first square: `Ng1f3`, `e4xd5`.
#[cfg(feature = "tools")]
pub(crate) fn write_long(position: &Position, mv: Move) -> String {
    write_as(position, mv, true)
}

fn write_as(position: &Position, mv: Move, is_long: bool) -> String {
    let Ok(next) = position.play(mv) else {
        return coordinate::write(position, mv, Castling::Usual);
    };
    let mut text = match mv.castling_side() {
        Some(CastlingSide::KingSide) => "O-O".to_owned(),
        Some(CastlingSide::QueenSide) => "O-O-O".to_owned(),
        None if let Some(role) = mv.dropped() => {
            let side = if mv.drops_promoted() { "+" } else { "" };
            format!("{side}{}@{}", position.rules().san_letter(role), mv.to())
        }
        None => write_plain(position, mv, is_long),
    };
    if let Some(role) = mv.gated() {
        text.extend(['/', position.rules().role_letter(role)]);
        mv.castling_side().into_iter().for_each(|_| mv.gate().append_to_string(&mut text));
    }
    if next.king_is_in_check() {
        text.push(if next.count_moves() == 0 { '#' } else { '+' });
    }
    text
}

fn write_plain(position: &Position, mv: Move, is_long: bool) -> String {
    let (from, role) = (mv.from(), position.mover(mv).role());
    let (rules, mut text) = (position.rules(), String::new());
    text.extend((!rules.is_pawn(role)).then(|| rules.san_letter(role)));
    if is_long {
        from.append_to_string(&mut text);
    } else if !rules.is_pawn(role) {
        text += &telling_apart(position, mv);
    } else if from.file() != mv.to().file() {
        text.push(from.file().char());
    }
    if position.captured(mv).is_some() {
        text.push('x');
    }
    mv.to().append_to_string(&mut text);
    if let Some(role) = mv.promotion() {
        text.extend(['=', rules.role_letter(role)]);
    }
    if mv.kind() == MoveKind::PawnSwap {
        text += SWAP;
    }
    text
}

/// As much of the first square as tells `mv` from the legal moves of its twins.
fn telling_apart(position: &Position, mv: Move) -> String {
    let (from, role) = (mv.from(), position.mover(mv).role());
    let mut twins = position.legal_moves();
    // Nothing in its text marks a pawn's jump.
    let written_as = |mv: Move| {
        Some(mv.kind()).filter(|&kind| kind != MoveKind::PawnJump).unwrap_or(MoveKind::Normal)
    };
    twins.retain(|&twin| {
        let is_alike = (written_as(twin), twin.gated()) == (written_as(mv), mv.gated())
            && position.mover(twin).role() == role;
        twin.from() != from && twin.to() == mv.to() && is_alike
    });
    if twins.is_empty() {
        String::new()
    } else if twins.iter().all(|twin| twin.from().file() != from.file()) {
        from.file().to_string()
    } else if twins.iter().all(|twin| twin.from().rank() != from.rank()) {
        from.rank().to_string()
    } else {
        from.to_string()
    }
}

/// Reads a legal move. It also takes `0-0`, `e8Q`, `Ng1-f3`, coordinates, marks such as `+!?`, and
/// moves as they are printed: `♘×f3`, `O–O`.
pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    let typed =
        if text.is_ascii() { text } else { &text.chars().filter_map(as_typed).collect::<String>() };
    let bare = typed.trim_end_matches(['+', '#', '!', '?']).trim_end_matches("e.p.");
    if let Some(found) = read_gated_castling(position, bare) {
        return found.ok_or_else(|| MoveError::Illegal(excerpt(text)));
    }
    // In coordinates, a plus is no mark of check if the piece can turn over.
    if bare.starts_with(char::is_lowercase)
        && typed.ends_with('+')
        && let Ok(mv) = coordinate::read(position, typed)
    {
        return Ok(mv);
    }
    let Some(pattern) = Pattern::read(position.rules(), bare) else {
        return coordinate::read(position, bare).map_err(|error| match error {
            MoveError::Illegal(_) => MoveError::Illegal(excerpt(text)),
            _ => MoveError::Syntax(excerpt(text)),
        });
    };
    let mut moves = position.legal_moves();
    moves.retain(|&mv| pattern.fits(position, mv));
    if moves.len() > 1 && !pattern.captures {
        // One piece may move to the square on which its twin takes en passant.
        moves.retain(|mv| mv.kind() != MoveKind::EnPassant);
    }
    match moves[..] {
        [mv] => Ok(mv),
        [] if pattern.role == Role::Pawn => {
            coordinate::read(position, bare).map_err(|_| MoveError::Illegal(excerpt(text)))
        }
        [] => Err(MoveError::Illegal(excerpt(text))),
        _ => Err(MoveError::Ambiguous(excerpt(text))),
    }
}

/// Reads `O-O/He1`, if the text has that form. Without its square, it gates behind the king.
fn read_gated_castling(position: &Position, text: &str) -> Option<Option<Move>> {
    let (castling, gating) = text.split_once('/')?;
    let (side, (letter, gate)) = (
        coordinate::castling_side(castling.trim_end_matches(['+', '#']))?,
        gating.split_at_checked(1)?,
    );
    let role = position.rules().role_of(letter.parse().ok()?)?;
    let is_there = |mv: &Move| {
        if gate.is_empty() { mv.gate() == mv.from() } else { gate.parse() == Ok(mv.gate()) }
    };
    let fits =
        |mv: &Move| (mv.castling_side(), mv.gated()) == (Some(side), Some(role)) && is_there(mv);
    Some(position.legal_moves().into_iter().find(fits))
}

/// Reads a move, and plays it.
pub(crate) fn play(game: &mut Game, text: &str) -> Result<(), MoveError> {
    let mv = read(game.position(), text)?;
    game.play(mv).map_err(|_| MoveError::Illegal(excerpt(text)))
}

/// The plain letter for a printer's one, if it needs any.
fn as_typed(letter: char) -> Option<char> {
    Some(match letter {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        // With the selectors that keep a figurine from being drawn as an emoji.
        '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}' => return None,
        '×' => 'x',
        '†' | '‡' => '+',
        _ if is_dash(letter) => '-',
        _ => letter,
    })
}

/// What the text of a move says about it.
struct Pattern {
    role: Role,
    file: Option<File>,
    rank: Option<Rank>,
    captures: bool,
    to: Square,
    promotion: Option<Role>,
    gated: Option<Role>,
    /// Whether `role` is what the piece was before it turned over, as in `+Bxe5`.
    is_turned: bool,
    swaps: bool,
}

impl Pattern {
    /// Reads from both ends, as only the target square is always there.
    fn read(rules: Rules, text: &str) -> Option<Pattern> {
        let upper_case_role = |c: char| rules.role_of(c).filter(|_| c.is_ascii_uppercase());
        let (main, gated) = match text.split_once('/') {
            Some((main, letter)) if !text.ends_with(SWAP) => {
                (main, Some(upper_case_role(letter.parse().ok()?)?))
            }
            _ => (text.strip_suffix(SWAP).unwrap_or(text), None),
        };
        let (mut letters, is_turned) =
            (main.strip_prefix('+').unwrap_or(main).chars(), main.starts_with('+'));
        let role = letters.clone().next().and_then(upper_case_role);
        let mut rest: Vec<char> = letters.by_ref().skip(usize::from(role.is_some())).collect();
        let promotion = pop(&mut rest, |c| rules.role_of(c));
        rest.pop_if(|c| *c == '=' && promotion.is_some());
        let to_rank = pop_rank(&mut rest)?;
        let to = Square::from_coords(pop(&mut rest, File::from_char)?, to_rank);
        rules.size().contains(to).then_some(())?;
        let captures = rest.pop_if(|c| matches!(c, 'x' | '-')) == Some('x');
        let rank = pop_rank(&mut rest);
        let file = pop(&mut rest, File::from_char);
        let (role, swaps) = (role.unwrap_or(Role::Pawn), text.ends_with(SWAP));
        rest.is_empty().then_some(Pattern {
            role,
            file,
            rank,
            captures,
            to,
            promotion,
            gated,
            is_turned,
            swaps,
        })
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        // A pawn's move that names no file stays on its own.
        let is_pawn = position.rules().is_pawn(self.role) && !self.is_turned;
        let file = self.file.or(is_pawn.then(|| self.to.file()));
        !matches!(mv.kind(), MoveKind::Castle | MoveKind::Drop)
            && mv.to() == self.to
            && Some(self.role)
                == if self.is_turned {
                    position.mover(mv).origin()
                } else {
                    Some(position.mover(mv).role())
                }
            && mv.gated() == self.gated
            && file.is_none_or(|file| file == mv.from().file())
            && self.rank.is_none_or(|rank| rank == mv.from().rank())
            && mv.promotion() == self.promotion
            && (!self.captures || position.captured(mv).is_some())
            && self.swaps == (mv.kind() == MoveKind::PawnSwap)
    }
}

fn pop_rank(letters: &mut Vec<char>) -> Option<Rank> {
    if letters.ends_with(&['1', '0']) {
        letters.truncate(letters.len() - 2);
        return Some(Rank::Tenth);
    }
    pop(letters, Rank::from_char)
}

/// Takes the last letter off `letters` if `read` makes something of it.
fn pop<T>(letters: &mut Vec<char>, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let value = read(*letters.last()?)?;
    letters.pop();
    Some(value)
}
