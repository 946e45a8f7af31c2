//! The position editor: from pieces on squares to a FEN, and why that FEN is refused.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::view::{self, Side, Size};
use super::{Refusal, bad, line};
use crate::board::{Color, Draft, Man, Role, Rules, Square};
use crate::notation::{excerpt, fen};

/// A position that need not be legal.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Arrangement {
    men: BTreeMap<String, PlacedMan>,
    turn: Side,
    /// FEN's letters.
    castling: String,
    en_passant: Option<String>,
    halfmoves: u32,
    fullmoves: u32,
    /// The checks that White and Black have yet to give.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    checks: Option<[u8; 2]>,
    /// In a game with hands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    hands: Option<Hands>,
}

/// How many pieces of each name a side holds.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Hands {
    white: BTreeMap<String, u8>,
    black: BTreeMap<String, u8>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlacedMan {
    color: Side,
    role: String,
    #[serde(default)]
    jumps: u8,
    /// The role that it has promoted from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    was: Option<String>,
}

/// With neither a FEN nor an arrangement, it is about the orthodox array.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct DraftRequest {
    game: String,
    fen: Option<String>,
    arrangement: Option<Arrangement>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct CheckedDraft {
    game: String,
    #[serde(flatten)]
    size: Size,
    arrangement: Arrangement,
    fen: String,
    /// Why the position is refused.
    fault: Option<String>,
    /// The rights that it cannot have.
    notes: Vec<String>,
    /// The squares on which a pawn could be taken en passant.
    en_passants: Vec<String>,
    /// The game's pieces, with the highest jump count that each can have.
    roles: Vec<(&'static str, u8)>,
    /// By the piece's name.
    letters: BTreeMap<&'static str, char>,
    /// Each piece that can stand on the board, in white, and the promoted ones last.
    pieces: Vec<view::Man>,
    has_castling: bool,
    has_gates: bool,
}

pub(super) fn check(request: DraftRequest) -> Result<CheckedDraft, Refusal> {
    let rules = line::rules(&request.game)?;
    let text = match (request.arrangement, request.fen) {
        (Some(arrangement), _) => arrangement.fen(rules)?,
        (None, Some(text)) => text,
        (None, None) => fen::write(&crate::board::Position::orthodox(rules)),
    };
    let draft = fen::read_draft(rules, &text).map_err(bad)?;
    let checked = draft.check(rules);
    let may_be_passed = |&square: &Square| {
        let checked = Draft { en_passant: vec![square], ..draft.clone() }.check(rules);
        checked.is_ok_and(|(position, _)| position.en_passant().is_some())
    };
    let is_in_play = draft.unplaced.is_none() || rules.has_hands();
    let passed = rules.squares().filter(|_| is_in_play).filter(may_be_passed);
    // A FEN with no rights may lack the field.
    let castling = text.split_whitespace().nth(2).filter(|_| !draft.castling.is_empty());
    let roles = rules.roles();
    Ok(CheckedDraft {
        game: rules.portable(),
        size: rules.into(),
        arrangement: Arrangement::of(rules, &draft, castling.unwrap_or_default()),
        fen: checked.as_ref().map_or(text, |(position, _)| fen::write(position)),
        fault: checked.as_ref().err().map(ToString::to_string),
        notes: checked.iter().flat_map(|(_, repairs)| repairs).map(ToString::to_string).collect(),
        en_passants: passed.map(|square| square.to_string()).collect(),
        roles: roles
            .iter()
            .map(|&role| (rules.piece_name(role), most_jumps(rules, role)))
            .collect(),
        letters: roles
            .iter()
            .map(|&role| (rules.piece_name(role), rules.role_letter(role)))
            .collect(),
        pieces: (roles.iter().map(|role| role.of(Color::White)))
            .chain(promoted_men(rules, Color::White))
            .map(|man| view::bare_man(rules, man))
            .collect(),
        has_castling: rules.has_castling(),
        has_gates: has_gates(rules),
    })
}

fn has_gates(rules: Rules) -> bool {
    rules.definition().is_some_and(|game| game.has_gates)
}

/// The promoted pieces that the game's FEN tells from others of their role.
fn promoted_men(rules: Rules, color: Color) -> Vec<Man> {
    let Some(game) = rules.definition() else { return Vec::new() };
    let turned = |role| Some(game.promoted(role)?.of(color).promoted_from(role));
    let side = game.side(color);
    let marked = side.promotions.iter().filter(|_| game.marks_promotions() && side.pawn.is_some());
    let marked = marked.map(|role| role.of(color).once_a_pawn());
    rules.roles().into_iter().filter_map(turned).chain(marked).collect()
}

fn most_jumps(rules: Rules, role: Role) -> u8 {
    if rules.badge(role.of(Color::White)).is_some() { Man::MAX_JUMPS } else { 0 }
}

impl Arrangement {
    fn of(rules: Rules, draft: &Draft, castling: &str) -> Arrangement {
        let placed = |(square, man): (Square, Man)| {
            let jumps = draft.jumps.iter().find(|(at, _)| *at == square).map_or(0, |it| it.1);
            let (color, role) = (man.color().into(), rules.piece_name(man.role()).into());
            let was = view::origin(rules, man).map(|it| rules.piece_name(it).into());
            (square.to_string(), PlacedMan { color, role, jumps, was })
        };
        let hand = |color: Color| {
            let mut counts = BTreeMap::<String, u8>::new();
            for man in draft.unplaced.iter().flatten().filter(|man| man.color() == color) {
                let count = counts.entry(rules.piece_name(man.role()).into()).or_default();
                *count = count.saturating_add(1);
            }
            counts
        };
        let passage = draft.en_passant.iter().map(|it| it.to_string());
        Arrangement {
            men: draft.men().map(placed).collect(),
            turn: draft.turn.into(),
            castling: castling.replace('-', ""),
            en_passant: Some(passage.collect()).filter(|squares: &String| !squares.is_empty()),
            checks: draft.checks.map(|[black, white]| [white, black]),
            hands: (rules.has_hands())
                .then(|| Hands { white: hand(Color::White), black: hand(Color::Black) }),
            halfmoves: draft.halfmoves,
            fullmoves: draft.fullmoves,
        }
    }

    /// What the game has no use for is left out: jump counts, checks, hands or castling rights.
    fn fen(&self, rules: Rules) -> Result<String, Refusal> {
        let unknown = |kind, name: &str| bad(format!("there is no {kind} {:?}", excerpt(name)));
        let role_named = |name: &str| {
            let found = match rules.is_defined() {
                true => rules.roles().into_iter().find(|&it| rules.piece_name(it) == name),
                false => Role::ALL.into_iter().find(|it| it.name() == name),
            };
            found.ok_or_else(|| unknown("piece", name))
        };
        let mut men = BTreeMap::<Square, (Man, u8)>::new();
        for (name, PlacedMan { color, role, jumps, was }) in &self.men {
            let square = name.parse().ok().filter(|&square| rules.size().contains(square));
            let square = square.ok_or_else(|| unknown("square", name))?;
            let (role, color) = (role_named(role)?, Color::from(*color));
            let is_meant = |&man: &Man| {
                man.is(role)
                    && view::origin(rules, man).map(|it| rules.piece_name(it)) == was.as_deref()
            };
            let man = promoted_men(rules, color).into_iter().find(is_meant);
            let jumps = if most_jumps(rules, role) > 0 { *jumps } else { 0 };
            men.insert(square, (man.unwrap_or(role.of(color)), jumps));
        }
        let mut board = fen::write_board(rules, |square| Some(men.get(&square)?.0));
        if let Some(Hands { white, black }) = self.hands.as_ref().filter(|_| rules.has_hands()) {
            board.push('[');
            for (color, hand) in [(Color::White, white), (Color::Black, black)] {
                for (name, &count) in hand {
                    let letter = rules.letter(role_named(name)?.of(color));
                    board.extend(std::iter::repeat_n(letter, count.into()));
                }
            }
            board.push(']');
        }
        let has_rights = (rules.has_castling() || has_gates(rules)) && !self.castling.is_empty();
        let counts = men.iter().filter(|(_, (_, jumps))| *jumps > 0);
        let counts: Vec<_> =
            counts.map(|(square, (_, jumps))| format!("{square}:{jumps}")).collect();
        let start = crate::board::Position::start(rules);
        let usual = start.checks_left(Color::White).zip(start.checks_left(Color::Black));
        let checks = usual.map(|usual| self.checks.unwrap_or(usual.into()));
        let checks = checks.map_or(String::new(), |[white, black]| format!(" {white}+{black}"));
        let fields = format!(
            "{board} {} {} {}{checks} {} {} {}",
            Color::from(self.turn).char(),
            if has_rights { &self.castling } else { "-" },
            self.en_passant.as_deref().unwrap_or("-"),
            self.halfmoves,
            self.fullmoves,
            counts.join(",")
        );
        Ok(fields.trim_end().into())
    }
}
