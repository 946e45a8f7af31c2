//! What follows a game's tags, cut into tokens. It knows no rules.

use super::Outcome;
use crate::notation::is_dash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Any word that is nothing else.
    Move,
    Number,
    /// An annotation such as `$1`, `!?` or `+/-`.
    Mark,
    Comment,
    /// A comment before the tags, or after the result.
    Aside,
    Open,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// Whether it stands outside every variation.
    pub(super) is_main: bool,
    pub(super) line: u64,
}

/// The tokens share one string, so that a reader who wants only the tags pays little for them.
#[derive(Clone, Debug, Default)]
pub(super) struct Movetext {
    text: String,
    spans: Vec<Span>,
    /// How many moves the main line has.
    plies: usize,
    has_words: bool,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    kind: Kind,
    is_main: bool,
    start: u32,
    end: u32,
    line: u64,
}

impl Movetext {
    pub(super) fn push(&mut self, Token { kind, text, is_main, line }: Token) {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.spans.push(Span { kind, is_main, start, end: self.text.len() as u32, line });
        self.plies += usize::from(is_main && kind == Kind::Move);
        self.has_words |= !matches!(kind, Kind::Comment | Kind::Aside);
    }

    pub(super) fn tokens(&self) -> impl DoubleEndedIterator<Item = Token<'_>> + Clone {
        self.spans.iter().map(|&Span { kind, is_main, start, end, line }| Token {
            kind,
            text: &self.text[start as usize..end as usize],
            is_main,
            line,
        })
    }

    /// The moves of the main line.
    pub(super) fn moves(&self) -> impl DoubleEndedIterator<Item = Token<'_>> + Clone {
        self.tokens().filter(|token| token.is_main && token.kind == Kind::Move)
    }

    pub(super) fn plies(&self) -> usize {
        self.plies
    }

    /// Whether it has more than comments.
    pub(super) fn has_words(&self) -> bool {
        self.has_words
    }

    /// Drops the last move of the main line.
    pub(super) fn pop_move(&mut self) {
        let last = self.spans.iter().rposition(|span| span.is_main && span.kind == Kind::Move);
        if let Some(index) = last {
            self.spans.remove(index);
            self.plies -= 1;
        }
    }

    /// Keeps only the comments, as ones that are not about the moves.
    pub(super) fn set_aside(&mut self) {
        self.spans.retain(|span| matches!(span.kind, Kind::Comment | Kind::Aside));
        self.spans.iter_mut().for_each(|span| span.kind = Kind::Aside);
        self.has_words = false;
    }
}

/// The bytes in the first word of `text`, which has at least one letter. A move's number is a word.
pub(super) fn word_length(text: &str) -> usize {
    let leading = |is_one: fn(&u8) -> bool| text.bytes().take_while(is_one).count();
    let after_digits = &text[leading(u8::is_ascii_digit)..];
    if after_digits.starts_with(['.', '…']) {
        return text.len() - after_digits.trim_start_matches(['.', '…']).len();
    }
    // Most words are letters and digits alone, which need no decoding.
    let start = text.ceil_char_boundary(leading(u8::is_ascii_alphanumeric).max(1));
    text[start..].find(ends_word).map_or(text.len(), |length| start + length)
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*')
}

pub(super) fn kind_of(word: &str) -> Kind {
    let is_sign = |c: char| "!?+=/#±∓⩲⩱∞".contains(c) || is_dash(c);
    if word.starts_with(|c: char| c.is_ascii_alphabetic()) {
        if matches!(word, "e.p." | "ep" | "N") { Kind::Mark } else { Kind::Move }
    } else if is_null_move(word) {
        Kind::Move
    } else if word.trim_end_matches(['.', '…']).bytes().all(|byte| byte.is_ascii_digit()) {
        Kind::Number
    } else if word.starts_with('$') || word.chars().all(is_sign) {
        Kind::Mark
    } else {
        Kind::Move
    }
}

pub(super) fn is_null_move(text: &str) -> bool {
    matches!(text, "--" | "Z0" | "0000" | "@@@@")
}

/// The result that starts `text`, however it is spaced and whatever its dash, and its bytes.
pub(super) fn result_at(text: &str) -> Option<(Outcome, usize)> {
    let ends_here = |rest: &str| rest.chars().next().is_none_or(ends_word);
    if text.starts_with('*') {
        return Some((Outcome::Unknown, 1));
    }
    let (white, after_white) = half_points(text)?;
    let black = after_white.trim_start().strip_prefix(|c| is_dash(c) || c == ':');
    let (black, rest) = match black.and_then(|rest| half_points(rest.trim_start())) {
        Some((black, rest)) if ends_here(rest) => (black, rest),
        _ if white == 1 && ends_here(after_white) => (1, after_white),
        _ => return None,
    };
    let outcome = match (white, black) {
        (1, 1) => Outcome::Draw,
        (2, 0) | (0, 2) => Outcome::Win(crate::board::Color::from_white(white == 2)),
        _ => return None,
    };
    Some((outcome, text.len() - rest.len()))
}

fn half_points(text: &str) -> Option<(u8, &str)> {
    const SCORES: [(&str, u8); 6] =
        [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
    SCORES.into_iter().find_map(|(score, points)| Some((points, text.strip_prefix(score)?)))
}

/// Whether `text` starts with the number of White's first move.
pub(super) fn starts_game(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('1') else { return false };
    match rest.trim_start().strip_prefix('.') {
        Some(rest) => !rest.trim_start().starts_with(['.', '…']),
        None => rest.starts_with([' ', '\t']) && rest.trim_start().starts_with(char::is_alphabetic),
    }
}

/// The number that PGN gives to an annotation mark.
pub(super) fn read_mark(text: &str) -> Option<u8> {
    Some(match &*text.replace(is_dash, "-") {
        "!" => 1,
        "?" => 2,
        "!!" => 3,
        "??" => 4,
        "!?" => 5,
        "?!" => 6,
        "=" => 10,
        "∞" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" => 18,
        "-+" => 19,
        "N" => 146,
        other => other.strip_prefix('$')?.parse().ok()?,
    })
}
