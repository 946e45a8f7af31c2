//! The file of training games.
//!
//! It is a [journal](crate::jobs::journal) named `STEEPDAT`, with one record for each game:
//!
//! - the game's number in its run, 64 bits
//! - White's result in half points, 8 bits, plus 4 if the game has side lines, and 8 if its moves are long
//! - the game's name and the FEN of its start, each after an 8-bit length, or after a 0 and a
//!   16-bit one. A game from a file has its portable name, which holds its definition
//! - any side lines, after their length in bytes, 32 bits. Each is a byte, its new moves, and the
//!   score at its end. The byte is 16 times the moves that it shares with the line before, plus the
//!   number of new ones. A byte of 0 goes on to the game's next ply.
//! - for each ply, the move and the score before it
//!
//! A move has 16 bits, or 32 if it is long, as in a game from a file. A score has 16, and is in
//! centipawns for the side to move. Version 1 has neither side lines nor long moves.

use crate::board::{Move, Position};
use crate::jobs::journal::Format;
use crate::notation::fen;
use crate::search::sampler::SampledLine;

pub(super) const FORMAT: Format = Format {
    header: b"STEEPDAT\x02\0\0\0",
    name: "Steeplechase training data",
    // The plies of the longest game that is played, and all its side lines.
    max_body_bytes: 1 << 22,
};

/// A game keeps no more.
pub(super) const MAX_SIDE_LINES: usize = 100_000;
const HAS_SIDE_LINES: u8 = 4;
const HAS_LONG_MOVES: u8 = 8;

/// The score of a ply that has none, or one that is a mate.
pub(crate) const NO_SCORE: i16 = i16::MIN;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LabelledGame {
    pub(crate) number: u64,
    pub(crate) white_half_points: u8,
    /// A position in play.
    pub(crate) start: Position,
    /// Each move is legal after those before it.
    pub(crate) plies: Vec<(Move, i16)>,
    /// In the order of their plies.
    pub(crate) side_lines: Vec<SideLine>,
}

/// A line that a search looked at, which ends in a quiet position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SideLine {
    /// It leaves the game after so many plies.
    pub(crate) ply: usize,
    /// Legal, and at least one.
    pub(crate) moves: SampledLine,
    /// At its end.
    pub(crate) score: i16,
}

impl LabelledGame {
    /// All that have a score.
    pub(super) fn positions(&self) -> u64 {
        (self.plies.len() + self.side_lines.len()) as u64
    }

    pub(crate) fn to_body(&self) -> Vec<u8> {
        let mut body = self.number.to_le_bytes().to_vec();
        let has_side_lines = !self.side_lines.is_empty();
        let width =
            if self.start.rules().is_defined() { MoveWidth::Long } else { MoveWidth::Short };
        let flags = u8::from(has_side_lines) * HAS_SIDE_LINES + width as u8;
        body.push(self.white_half_points + flags);
        for text in [self.start.rules().portable(), fen::write(&self.start)] {
            match u8::try_from(text.len()) {
                Ok(length) => body.push(length),
                Err(_) => body.extend([0].into_iter().chain((text.len() as u16).to_le_bytes())),
            }
            body.extend(text.bytes());
        }
        if has_side_lines {
            let bytes = write_side_lines(&self.side_lines, width);
            body.extend((bytes.len() as u32).to_le_bytes().into_iter().chain(bytes));
        }
        for &(mv, score) in &self.plies {
            width.write(mv, &mut body);
            body.extend(score.to_le_bytes());
        }
        body
    }

    pub(super) fn from_body(body: &[u8]) -> Option<LabelledGame> {
        let (number, rest) = body.split_first_chunk()?;
        let (&flags, rest) = rest.split_first()?;
        let white_half_points =
            Some(flags & !HAS_SIDE_LINES & !HAS_LONG_MOVES).filter(|&points| points <= 2)?;
        let (name, rest) = split_text(rest)?;
        let (start, rest) = split_text(rest)?;
        let start = fen::read(name.parse().ok()?, start).ok().filter(|start| !start.in_setup())?;
        let (side_lines, mut rest) = match rest.split_first_chunk() {
            _ if flags & HAS_SIDE_LINES == 0 => (&[][..], rest),
            Some((length, rest)) => rest.split_at_checked(u32::from_le_bytes(*length) as usize)?,
            None => return None,
        };
        let (width, mut plies) = (MoveWidth::in_body(body), Vec::new());
        while !rest.is_empty() {
            plies.push((width.take(&mut rest)?, i16::from_le_bytes(take(&mut rest)?)));
        }
        let game = LabelledGame {
            number: u64::from_le_bytes(*number),
            white_half_points,
            start,
            plies,
            side_lines: read_side_lines(side_lines, width)?,
        };
        game.replay(|_, _| {}).map(|()| game)
    }

    /// Visits each position that has a score: that of a ply, and then those of its side lines.
    /// Gives `None` at an illegal move.
    pub(super) fn replay(&self, mut visit: impl FnMut(&Position, Place)) -> Option<()> {
        let (mut path, mut lines) = (vec![self.start], self.side_lines.iter().peekable());
        for (ply, &(mv, _)) in self.plies.iter().enumerate() {
            let (next, mut before) = (path[0].play(mv).ok()?, &[][..]);
            visit(&path[0], Place::Ply(ply));
            while let Some(line) = lines.next_if(|line| line.ply == ply) {
                path.truncate(1 + shared_moves(before, &line.moves));
                for &mv in &line.moves[path.len() - 1..] {
                    path.push(path.last()?.play(mv).ok()?);
                }
                visit(path.last()?, Place::EndOf(line));
                before = &line.moves;
            }
            path[0] = next;
        }
        lines.next().is_none().then_some(())
    }
}

/// Where in a game a position is.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    /// Before the ply with this index.
    Ply(usize),
    EndOf(&'a SideLine),
}

fn shared_moves(one: &[Move], other: &[Move]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

/// Its number is its flag.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum MoveWidth {
    Short = 0,
    Long = HAS_LONG_MOVES,
}

impl MoveWidth {
    pub(super) fn in_body(body: &[u8]) -> MoveWidth {
        let is_long = body.get(size_of::<u64>()).is_some_and(|flags| flags & HAS_LONG_MOVES != 0);
        if is_long { MoveWidth::Long } else { MoveWidth::Short }
    }

    fn write(self, mv: Move, bytes: &mut Vec<u8>) {
        match self {
            MoveWidth::Short => bytes.extend(mv.to_short().unwrap_or(0).to_le_bytes()),
            MoveWidth::Long => bytes.extend(mv.bits().to_le_bytes()),
        }
    }

    fn take(self, bytes: &mut &[u8]) -> Option<Move> {
        match self {
            MoveWidth::Short => Some(Move::from_short(u16::from_le_bytes(take(bytes)?))),
            MoveWidth::Long => Move::from_bits(u32::from_le_bytes(take(bytes)?)),
        }
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn write_side_lines(lines: &[SideLine], width: MoveWidth) -> Vec<u8> {
    let (mut bytes, mut ply, mut before) = (Vec::new(), 0, &[][..]);
    for line in lines {
        if line.ply > ply {
            bytes.resize(bytes.len() + line.ply - ply, 0);
            (ply, before) = (line.ply, &[]);
        }
        let shared = shared_moves(before, &line.moves);
        bytes.push((16 * shared + line.moves.len() - shared) as u8);
        line.moves[shared..].iter().for_each(|&mv| width.write(mv, &mut bytes));
        bytes.extend(line.score.to_le_bytes());
        before = &line.moves;
    }
    bytes
}

fn read_side_lines(mut bytes: &[u8], width: MoveWidth) -> Option<Vec<SideLine>> {
    let (mut lines, mut ply, mut moves) = (Vec::new(), 0, SampledLine::new());
    while let Some(&counts) = bytes.split_off_first() {
        let (shared, new) = (usize::from(counts / 16), usize::from(counts % 16));
        (shared <= moves.len()).then(|| moves.truncate(shared))?;
        if counts == 0 {
            ply += 1;
            continue;
        }
        (0..new).try_for_each(|_| moves.try_push(width.take(&mut bytes)?).ok())?;
        lines.push(SideLine {
            ply,
            moves: moves.clone(),
            score: i16::from_le_bytes(take(&mut bytes)?),
        });
    }
    Some(lines)
}

fn split_text(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match bytes {
        [0, low, high, rest @ ..] => (u16::from_le_bytes([*low, *high]), rest),
        [length, rest @ ..] => (u16::from(*length), rest),
        [] => return None,
    };
    let (text, rest) = rest.split_at_checked(length.into())?;
    Some((str::from_utf8(text).ok()?, rest))
}
