//! The types of value that a key may have. Each reader's error says what it expected.

use std::ops::RangeInclusive;

use crate::board::fairy::Region;
use crate::board::{File, Payoff, Rank, Size, Square};

pub(super) type Read<T> = Result<T, String>;

pub(super) fn switch(text: &str) -> Read<bool> {
    text.parse().map_err(|_| "expected true or false".into())
}

pub(super) fn number(text: &str, range: RangeInclusive<u32>) -> Read<u32> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

pub(super) fn payoff(text: &str) -> Read<Payoff> {
    match text {
        "win" => Ok(Payoff::Win),
        "draw" => Ok(Payoff::Draw),
        "loss" => Ok(Payoff::Loss),
        _ => Err("expected win, draw or loss".into()),
    }
}

pub(super) fn one_of<T: Copy>(choices: &[(&str, T)]) -> impl Fn(&str) -> Read<T> {
    move |text| {
        let words = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
        let found = choices.iter().find(|choice| choice.0 == text);
        found.map(|choice| choice.1).ok_or_else(|| format!("expected one of {}", words()))
    }
}

pub(super) fn rank(text: &str) -> Read<Rank> {
    number(text, 1..=10).map(|number| Rank::new(number - 1))
}

pub(super) fn file(text: &str) -> Read<File> {
    let numbered = || number(text, 1..=12).ok().map(|number| File::new(number - 1));
    let file = text.parse().ok().and_then(File::from_char).or_else(numbered);
    file.ok_or_else(|| "expected a file from a to l".into())
}

/// Squares that the game's board lacks are left out later, as a child may have another size.
pub(super) fn squares(text: &str) -> Read<Region> {
    let line = |keep: &dyn Fn(Square) -> bool| Region::of(Size::LARGEST, keep);
    let word = |word: &str| match word.to_ascii_lowercase().as_bytes() {
        b"-" => Some(Region::EMPTY),
        [b'*', digits @ ..] => Rank::from_ascii(digits).map(|rank| line(&|it| it.rank() == rank)),
        &[letter, b'*'] => File::from_char(letter.into()).map(|file| line(&|it| it.file() == file)),
        name => Square::from_ascii(name).ok().map(|square| Region::from_iter([square])),
    };
    let all: Option<Vec<Region>> = text.split_whitespace().map(word).collect();
    let all =
        all.ok_or("expected squares of the board such as d4, *8 for a rank, or a* for a file")?;
    Ok(all.iter().flat_map(Region::squares).collect())
}

/// The words of a list such as `q:1 r:2`, each as a letter and the rest.
pub(super) fn pairs(text: &str) -> Read<Vec<(char, &str)>> {
    fn pair(word: &str) -> Option<(char, &str)> {
        let (letter, rest) = word.split_once(':')?;
        Some((letter.parse().ok()?, rest))
    }
    let pairs = text.split_whitespace().filter(|&word| word != "-").map(pair);
    pairs
        .collect::<Option<_>>()
        .ok_or_else(|| "expected a list such as n:1 r:2, with no space within a value".into())
}
