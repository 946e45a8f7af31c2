//! The inputs of a variant network: one that has learnt a single game, on any board.
//!
//! A position is [described](planes) as planes of bits, and each bit that is set adds a row. Stored
//! networks hold the meaning of the planes and of the checksums here, so none of it may change.

mod choice;
mod general;
mod planes;
mod rows;
mod stretch;

use std::fmt::Write;

use crate::board::fairy::{Definition, PieceType, Region};
use crate::board::{Color, File, Rank, Role, Size};

pub(crate) use choice::is_for_the_chess_network;
pub(crate) use planes::{Planes, known};
pub(crate) use rows::{Mirrors, Rows};

/// The game that a network has learnt, as far as its inputs depend on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    size: Size,
    /// A checksum of the rules that decide what a good position is.
    family: u32,
    /// A checksum of each kind of piece, and then zeros.
    kinds: [u32; Role::COUNT],
    /// Whether a side has a king, or another piece that it must keep.
    has_leaders: bool,
    /// Whether the armies differ, so that each side has rows of its own.
    is_lopsided: bool,
    /// Whether the rules are the same in a mirror.
    mirrors: bool,
    /// Whether both sides head the same way, as in a race.
    is_one_way: bool,
    /// Whether its output is added to that of the chess network.
    pub(crate) builds_on_chess: bool,
}

/// A game that a [`Variant`] fits.
pub(crate) struct Binding {
    pub(crate) variant: Variant,
    /// The game's role for each of the variant's kinds, if it has that kind.
    roles: Vec<Option<Role>>,
    /// If the network has not learnt the game: its row for each of the variant's.
    stretched_rows: Option<Vec<u16>>,
}

impl Variant {
    /// The words that a file gives it.
    pub(in crate::nnue) const WORDS: usize = 4 + Role::COUNT;

    /// `None` unless it has learnt `game`, or can be [stretched](stretch) to it.
    pub(crate) fn bind(self, game: &Definition) -> Option<Binding> {
        self.bind_as_learnt(game).or_else(|| self.stretch(game))
    }

    /// Whether it was made for `game`, or for one with the same goals and all its pieces.
    pub(crate) fn has_learnt(self, game: &Definition) -> bool {
        self.bind_as_learnt(game).is_some()
    }

    fn bind_as_learnt(self, game: &Definition) -> Option<Binding> {
        let has_base = !self.builds_on_chess || game.fits_the_chess_network();
        (self.size == game.size && self.family == family(game) && has_base).then_some(())?;
        let mut roles = vec![None; self.kind_count()];
        for piece in in_play(game) {
            let wanted = checksum(game, piece);
            let mut places = roles.iter_mut().zip(self.kinds);
            *places.find(|(role, kind)| role.is_none() && *kind == wanted)?.0 = Some(piece.role);
        }
        Some(Binding { variant: self, roles, stretched_rows: None })
    }

    fn kind_count(&self) -> usize {
        self.kinds.iter().take_while(|&&kind| kind > 0).count()
    }

    #[cfg(any(test, feature = "tools"))]
    pub(in crate::nnue) fn to_words(self) -> Vec<u32> {
        let Variant { has_leaders, is_lopsided, mirrors, is_one_way, builds_on_chess, .. } = self;
        let flags = [has_leaders, is_lopsided, mirrors, is_one_way, builds_on_chess];
        let flags = flags.iter().rfold(0, |word, &flag| word << 1 | u32::from(flag));
        let (files, ranks) = (self.size.files().len() as u32, self.size.ranks().len() as u32);
        [&[files, ranks, flags, self.family][..], &self.kinds].concat()
    }

    pub(in crate::nnue) fn from_words(words: &[u32]) -> Option<Variant> {
        let (&[files, ranks, flags, family], kinds) = words.split_first_chunk()?;
        let [has_leaders, is_lopsided, mirrors, is_one_way, builds_on_chess] =
            std::array::from_fn(|bit| flags >> bit & 1 == 1);
        let size = Size {
            last_file: *File::EVERY.get(files.checked_sub(1)? as usize)?,
            last_rank: *Rank::EVERY.get(ranks.checked_sub(1)? as usize)?,
        };
        Some(Variant {
            size,
            family,
            kinds: *kinds.first_chunk()?,
            has_leaders,
            is_lopsided,
            mirrors,
            is_one_way,
            builds_on_chess,
        })
    }
}

fn in_play(game: &Definition) -> impl Iterator<Item = &PieceType> {
    game.army.iter().filter(|piece| piece.spec.arises)
}

/// Never 0.
fn checksum(game: &Definition, piece: &PieceType) -> u32 {
    let is_leader = game.is_leader(piece.role);
    let zones = Color::ALL.map(|color| squares(&piece.spec.zones[color], game.size));
    crc32fast::hash(format!("{} {is_leader} {zones:?}", piece.spec.betza).as_bytes()).max(1)
}

fn family(game: &Definition) -> u32 {
    let (goals, hands) = (&game.goals, game.hands.as_ref().filter(|it| it.are_used()));
    let facts = [
        game.start.men.contains(&Some(Role::King.of(Color::White))),
        game.start.men.contains(&Some(Role::King.of(Color::Black))),
        game.has_leader,
        game.may_check,
        game.must_capture,
        game.flips.is_some(),
        game.blast.is_some(),
        game.blast.as_ref().is_some_and(|it| it.immune.is_empty()),
        hands.is_some_and(|it| it.may_drop),
        hands.is_some_and(|it| it.may_gate),
        hands.is_some_and(|it| it.takes_captures),
        goals.counts_checks,
        goals.castling_wins.is_some(),
        goals.tiebreak.is_some(),
    ];
    let mut text = format!("{facts:?} {} {}", goals.checkmate as u8, goals.stalemate as u8);
    let of_role = |role: Role| checksum(game, &game.army[role]);
    if let Some(rules) = &goals.extinction {
        let kinds: Vec<_> = rules.kinds.iter().map(|kind| kind.map_or(0, of_role)).collect();
        _ = write!(text, " {kinds:?} {} {}", rules.count, rules.is_fatal());
    }
    for color in Color::ALL {
        _ = write!(text, " {:?}", squares(&game.side(color).promotion_zone, game.size));
        if let Some(flag) = &goals.flag {
            let zone = squares(&flag.zones[color], game.size);
            _ = write!(text, " {zone:?} {} {}", flag.is_royal[color], flag.count);
        }
    }
    crc32fast::hash(text.as_bytes())
}

/// A bit for each square of the board, rank by rank.
fn squares(region: &Region, size: Size) -> u128 {
    size.squares().fold(0, |bits, square| bits << 1 | u128::from(region.contains(square)))
}
