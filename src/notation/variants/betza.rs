//! Ralph Betza's notation for how a piece moves, as far as Fairy-Stockfish plays it.

use crate::board::Size;
use crate::board::fairy::{Stride, Strides, Travel};

const MAX_BYTES: usize = 100;

const VERTICAL: &str = "fbvh";
const SIDEWAYS: &str = "rlsh";

/// The small letters before one capital.
#[derive(Default)]
struct Modifiers {
    letters: String,
    /// Each is a pair of letters, a single one being doubled.
    directions: Vec<[char; 2]>,
}

/// Reads a piece's moves, or says what is wrong with them.
pub(super) fn read(text: &str, size: Size) -> Result<Strides, String> {
    if text.len() > MAX_BYTES {
        return Err(format!("a piece's moves take at most {MAX_BYTES} letters"));
    }
    let (mut strides, mut modifiers) = (Strides::default(), Modifiers::default());
    let mut letters = text.chars().filter(|letter| !letter.is_whitespace()).peekable();
    while let Some(letter) = letters.next() {
        if "mcpgnie".contains(letter) {
            modifiers.letters.push(letter);
        } else if VERTICAL.contains(letter) || SIDEWAYS.contains(letter) {
            let crosses = |a, b| VERTICAL.contains(a) && SIDEWAYS.contains(b);
            let pairs =
                |&next: &char| next == letter || crosses(letter, next) || crosses(next, letter);
            modifiers.directions.push([letter, letters.next_if(pairs).unwrap_or(letter)]);
        } else {
            let steps = atom(letter)
                .ok_or_else(|| format!("{letter:?} is not supported in Betza's notation here"))?;
            let range = match letters.next_if(|&next| next == letter || next.is_ascii_digit()) {
                Some(digit @ '1'..='9') => Some(digit as i32 - '0' as i32),
                Some(_) => Some(0),
                None => "RBQ".contains(letter).then_some(0),
            };
            std::mem::take(&mut modifiers).apply(letter, steps, range, size, &mut strides)?;
        }
    }
    match modifiers.letters.is_empty() && modifiers.directions.is_empty() {
        true => Ok(strides),
        false => Err("a capital must follow the last small letters".into()),
    }
}

/// The steps of a capital, as the longer and the shorter distance.
fn atom(letter: char) -> Option<&'static [(i32, i32)]> {
    Some(match letter {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        'G' => &[(3, 3)],
        _ => return None,
    })
}

impl Modifiers {
    fn has(&self, letter: char) -> bool {
        self.letters.contains(letter)
    }

    /// `range` is `None` for a leap, and 0 for a ride with no limit.
    fn travel(&self, atom: char, range: Option<i32>, size: Size) -> Result<(Travel, i32), String> {
        let is_line = "WFKRBQ".contains(atom);
        let limit = range.filter(|&range| range > 0);
        // A small board leaves the pieces of chess as they are, so that their worth can be compared.
        let longest = size.longest_ride().max(Size::CHESS.longest_ride());
        let steps = limit.unwrap_or(i32::MAX).min(longest);
        if self.has('p') || self.has('g') {
            // A hopper with a range of 1 is a grasshopper.
            let vaults = limit.map_or(self.has('g'), |limit| limit == 1);
            match is_line && !self.has('n') {
                true if vaults => Ok((Travel::Vault, longest)),
                true => Ok((Travel::Hop, steps)),
                false => Err("only R, B and Q can hop, and not lamely".into()),
            }
        } else if range.is_some() {
            let rides = is_line || atom == 'N';
            rides.then_some((Travel::Ride, steps)).ok_or("only W, F, K and N can ride".into())
        } else if self.has('n') {
            let limps = "NADZJ".contains(atom);
            limps.then_some((Travel::Lame, 1)).ok_or("only N, A, D and Z can be lame".into())
        } else {
            Ok((Travel::Leap, 1))
        }
    }

    fn apply(
        self,
        atom: char,
        steps: &[(i32, i32)],
        range: Option<i32>,
        size: Size,
        strides: &mut Strides,
    ) -> Result<(), String> {
        let (travel, range) = self.travel(atom, range, size)?;
        let (moves, captures) = (self.has('m') || !self.has('c'), self.has('c') || !self.has('m'));
        strides.has_lame_ride |= self.has('n') && travel == Travel::Ride;
        if self.has('i') && !moves {
            return Err("a first move cannot capture".into());
        }
        // A straight move has no direction between two others, so `fs` means both.
        let directions: Vec<[char; 2]> = match steps {
            [(_, 0)] => self.directions.iter().flatten().map(|&one| [one, one]).collect(),
            _ => self.directions.clone(),
        };
        let lists = [
            (moves && !self.has('i'), &mut strides.moves),
            (moves && self.has('i'), &mut strides.first_moves),
            (captures && !self.has('i'), &mut strides.captures),
        ];
        for (_, list) in lists.into_iter().filter(|(applies, _)| *applies) {
            for step in steps.iter().flat_map(|&step| chosen(step, &directions)) {
                list.retain(|old| old.step != step || family(old.travel) != family(travel));
                list.push(Stride { step, travel, range });
            }
        }
        Ok(())
    }
}

/// A later stride replaces an earlier one of its family that has the same step.
fn family(travel: Travel) -> Travel {
    match travel {
        Travel::Lame => Travel::Leap,
        Travel::Vault => Travel::Hop,
        _ => travel,
    }
}

/// Those of a step's eight images that `directions` pick, as files to the right and ranks forward.
fn chosen((long, short): (i32, i32), directions: &[[char; 2]]) -> Vec<(i32, i32)> {
    let mut steps = Vec::new();
    for (right, forward, is_narrow) in (0..8).map(|n| (n & 1 > 0, n & 2 > 0, n & 4 > 0)) {
        let (side, end) = (if right { 'r' } else { 'l' }, if forward { 'f' } else { 'b' });
        // The main direction of the step, the letter for it and its opposite, and the lesser one.
        let (main, both, lesser) = if is_narrow { (end, 'v', side) } else { (side, 's', end) };
        let turn = if (right == forward) == is_narrow { 'r' } else { 'l' };
        let names = [
            [main; 2],
            [both; 2],
            [lesser, main],
            [lesser, both],
            [end, 'h'],
            [side, 'h'],
            ['h', turn],
        ];
        if directions.is_empty() || names.iter().any(|name| directions.contains(name)) {
            let (files, ranks) = if is_narrow { (short, long) } else { (long, short) };
            steps.push((if right { files } else { -files }, if forward { ranks } else { -ranks }));
        }
    }
    steps
}
