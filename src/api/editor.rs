//! The position editor: from pieces on squares to a FEN, and why that FEN is refused.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::view::{Side, Size};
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
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlacedMan {
    color: Side,
    role: String,
    #[serde(default)]
    jumps: u8,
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
    has_castling: bool,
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
    let passed = rules.squares().filter(|_| draft.unplaced.is_none()).filter(may_be_passed);
    let roles = rules.roles();
    Ok(CheckedDraft {
        game: rules.portable(),
        size: rules.into(),
        arrangement: Arrangement::of(
            rules,
            &draft,
            text.split_whitespace().nth(2).unwrap_or_default(),
        ),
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
        has_castling: rules.has_castling(),
    })
}

fn most_jumps(rules: Rules, role: Role) -> u8 {
    if rules.badge(role.of(Color::White)).is_some() { Man::MAX_JUMPS } else { 0 }
}

impl Arrangement {
    fn of(rules: Rules, draft: &Draft, castling: &str) -> Arrangement {
        let placed = |(square, man): (Square, Man)| {
            let jumps = draft.jumps.iter().find(|(at, _)| *at == square).map_or(0, |it| it.1);
            let (color, role) = (man.color().into(), rules.piece_name(man.role()).into());
            (square.to_string(), PlacedMan { color, role, jumps })
        };
        let passage = draft.en_passant.iter().map(|it| it.to_string());
        Arrangement {
            men: draft.men().map(placed).collect(),
            turn: draft.turn.into(),
            castling: castling.replace('-', ""),
            en_passant: Some(passage.collect()).filter(|squares: &String| !squares.is_empty()),
            checks: draft.checks.map(|[black, white]| [white, black]),
            halfmoves: draft.halfmoves,
            fullmoves: draft.fullmoves,
        }
    }

    /// What the game has no use for is left out: jump counts, checks or castling rights.
    fn fen(&self, rules: Rules) -> Result<String, Refusal> {
        let unknown = |kind, name: &str| bad(format!("there is no {kind} {:?}", excerpt(name)));
        let mut men = BTreeMap::<Square, (Man, u8)>::new();
        for (name, PlacedMan { color, role, jumps }) in &self.men {
            let square = name.parse().ok().filter(|&square| rules.size().contains(square));
            let square = square.ok_or_else(|| unknown("square", name))?;
            let found = match rules.is_defined() {
                true => rules.roles().into_iter().find(|&it| rules.piece_name(it) == role),
                false => Role::ALL.into_iter().find(|it| it.name() == role),
            };
            let role = found.ok_or_else(|| unknown("piece", role))?;
            let jumps = if most_jumps(rules, role) > 0 { *jumps } else { 0 };
            men.insert(square, (role.of((*color).into()), jumps));
        }
        let board = fen::write_board(rules, |square| Some(men.get(&square)?.0));
        let has_rights = rules.has_castling() && !self.castling.is_empty();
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
