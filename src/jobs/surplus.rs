//! What a job's text file holds beyond its journal: the user's own text, and results that the
//! journal has lost.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

/// How many of the entries that share a heading are compared with a result.
const MAX_TRIES: usize = 16;

#[derive(Default)]
pub(super) struct Surplus {
    text: Vec<u8>,
    /// Where the entries are, by their headings.
    entries: HashMap<Vec<u8>, VecDeque<Range<usize>>>,
    /// Where the last one starts, which may be cut off.
    last: Option<usize>,
}

impl Surplus {
    pub(super) fn of<'a>(text: Vec<u8>, known: impl Iterator<Item = &'a str>) -> Surplus {
        let (mut entries, mut last) = (HashMap::<_, VecDeque<_>>::new(), None);
        for (heading, range) in split(&text) {
            last = Some(range.start);
            entries.entry(heading).or_default().push_back(range);
        }
        for (heading, _) in known.flat_map(|entry| split(entry.as_bytes()).pop()) {
            entries.get_mut(&heading).and_then(VecDeque::pop_front);
        }
        Surplus { text, entries, last }
    }

    /// Where the file has this result already: whole, with the user's additions, or cut off. Each
    /// place is given once.
    pub(super) fn take(&mut self, result: &str) -> Option<u64> {
        let (result, text) = (result.as_bytes(), &self.text);
        let (heading, own) = split(result).pop()?;
        let holds_it = |range: &Range<usize>| {
            let mut found = words(&text[range.clone()]);
            words(&result[own.clone()]).all(|word| found.any(|it| it == word))
        };
        let whole = self.entries.get_mut(&heading).and_then(|ranges| {
            ranges.remove(ranges.iter().take(MAX_TRIES).position(holds_it)?).map(|it| it.start)
        });
        let is_stump = |&mut start: &mut usize| {
            text.len() - start < result.len() && result.starts_with(&text[start..])
        };
        let place = whole.or_else(|| self.last.take_if(is_stump))?;
        self.last.take_if(|last| *last == place);
        Some(place as u64)
    }
}

/// Each entry's heading and place. A game of PGN is headed by its tags, and any other entry is a line.
fn split(text: &[u8]) -> Vec<(Vec<u8>, Range<usize>)> {
    let (mut entries, mut at) = (Vec::<(Vec<u8>, Range<usize>)>::new(), 0);
    let (mut is_pgn, mut follows_tag) = (false, false);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let bare = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        let is_tag = bare.starts_with(b"[") && !bare.starts_with(b"[%");
        is_pgn |= is_tag;
        if !is_pgn || is_tag && !follows_tag {
            entries.push((Vec::new(), at..at));
        }
        (at, follows_tag) = (at + line.len(), is_tag);
        let (heading, range) = entries.last_mut().expect("the first line starts one");
        heading.extend(bare.iter().take_while(|_| is_tag || !is_pgn));
        range.end = at;
    }
    entries
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_known_by_its_tags_and_moves_and_found_once() {
        let [e4, d4, c4] = ["e4", "d4", "c4"].map(|mv| format!("[Event \"?\"]\n\n1. {mv} *\n\n"));
        let noted = d4.replace("d4", "d4! {mine}").replace('\n', "\r\n");
        let text = format!("{e4}{c4}{noted}{}", &e4[..5]);
        let mut surplus = Surplus::of(text.into_bytes(), [&*e4].into_iter());
        let places = [&d4, &e4, &d4, &e4].map(|game| surplus.take(game));
        let [third, last] = [0, noted.len()].map(|more| Some((2 * e4.len() + more) as u64));
        assert_eq!(places, [third, last, None, None]);
    }
}
