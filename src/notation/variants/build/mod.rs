//! From the settings in force to a game that can be played.

mod families;

use shakmaty::ByColor;

use super::kinds::{Kind, customary_names, in_words};
use super::lineage::Lineage;
use super::spec::{Kinds, Spec, Traits, ranks};
use super::{betza, keys};
use crate::board::fairy::{
    Army, Caption, Castling, DeadPositions, Definition, Extinction, Flag, Goals, Identity, Mating,
    Pass, PieceSpec, Region, Roles, Side, Strides,
};
use crate::board::{Color, DrawRules, File, Position, Rank, Role, Rule, Rules, Size, Square};
use crate::notation::{ReadError, fen};

const CHESS_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// What a rook is worth in the units of `pieceValueMg` and of `pieceValueEg`.
const ROOK_VALUES: [u32; 2] = [1276, 1380];
const MAX_CAPTION: usize = 200;

pub(super) fn definition(lineage: &Lineage, is_built_in: bool) -> Result<Definition, ReadError> {
    let spec = &keys::spec(lineage)?;
    // An error names the first of its keys that the game sets, or else the game's own line.
    let blame = |keys: &[&str], cause: String| match keys.iter().find_map(|&it| spec.last.get(it)) {
        Some(setting) => setting.error(cause),
        None => lineage.place.error(cause),
    };
    if spec.letters.is_empty() {
        let hint = format!("To start from chess, write [{}:chess]", lineage.name);
        return Err(blame(&[], format!("it has no pieces. {hint}")));
    }
    let start_text = spec.last.get("startFen").map_or(CHESS_START, |it| &it.value);
    let bad_start = |cause| blame(&["startFen"], format!("its start is refused: {cause}"));
    let board = start_text.split_whitespace().next().unwrap_or_default();
    if board.contains('*') {
        return Err(bad_start("* is a wall, and this rule is not supported".into()));
    }
    let army = Army::new(pieces(spec, board), spec.size);
    let (hands, flips) = (families::hands(spec, &army), families::flips(spec, &army));
    if let Some(letter) =
        board.chars().find(|&it| it.is_ascii_alphabetic() && army.role_of(it).is_none())
    {
        let cause = format!(
            "it has {letter:?}, and the game has no such piece: define one, or set startFen"
        );
        return Err(bad_start(cause));
    }
    let start = fen::read_fairy(&army, hands.as_ref(), flips.as_ref(), spec.size, start_text)
        .map_err(|error| {
            let cause = misfit(board, spec.size).unwrap_or_else(|| error.to_string());
            blame(&["startFen", "maxFile", "maxRank"], format!("its start is refused: {cause}"))
        })?;
    let has_jump_zone = spec.jump_zones.iter().any(Option::is_some);
    let implied = match has_jump_zone && !spec.extra_rules.set.has_pawn_jumps() {
        true => spec.extra_rules.join(Rules::of(&[Rule::Dynamic])).unwrap_or(spec.extra_rules),
        false => spec.extra_rules,
    };
    let has_king = spec.letters.contains_key(&Kind::KING);
    let goals = goals(spec, &army, is_built_in.then_some(&lineage.name));
    let needs_its_leader = |it: &Extinction| it.is_fatal() && it.counts(Role::King);
    let game = Definition {
        identity: Identity {
            name: lineage.name.clone(),
            portable: lineage.portable(),
            is_built_in,
            implied: implied.set,
        },
        caption: caption(lineage),
        size: spec.size,
        board: Region::whole(spec.size),
        dark_squares: Region::of(spec.size, Square::is_dark),
        start,
        sides: ByColor::new_with(|color| side(spec, &army, color)),
        castling: castling(spec).map_err(|(keys, cause)| blame(keys, cause.into()))?,
        is_chess960: spec.is_chess960,
        must_promote: spec.must_promote,
        must_capture: spec.must_capture,
        may_check: spec.may_check,
        has_king,
        has_leader: has_king || goals.extinction.as_ref().is_some_and(needs_its_leader),
        kings_may_face: !spec.has_flying_general,
        has_gates: spec.hands.has_gates,
        hands,
        flips,
        blast: families::blast(spec, &army),
        goals,
        jumps_for_height: spec.jumps_for_height,
        army,
    };
    game.check_start(implied.set).map_err(bad_start)?;
    let own_keys = ["extraRules", "pawnJumpRegion", "pawnJumpRegionWhite", "pawnJumpRegionBlack"];
    game.admits(implied.set).map_err(|error| blame(&own_keys, error.to_string()))?;
    Ok(game)
}

/// How the first field of a FEN differs from a board of `size`, if it does.
fn misfit(board: &str, size: Size) -> Option<String> {
    let rows: Vec<&str> = board.split('[').next()?.split('/').collect();
    let (files, ranks) = (size.files().len(), size.ranks().len());
    if rows.len() != ranks {
        return Some(format!("it has {} ranks, and maxRank gives the board {ranks}", rows.len()));
    }
    let width = |row: &str| {
        let gaps = row.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
        gaps.fold(row.matches(char::is_alphabetic).count(), usize::saturating_add)
    };
    let (rank, width) = (1..).zip(rows.into_iter().rev().map(width)).find(|it| it.1 != files)?;
    Some(format!("rank {rank} has {width} squares, and maxFile gives the board {files} files"))
}

pub(super) fn caption(lineage: &Lineage) -> Caption {
    let text = |key| {
        Some(lineage.text(key)?.replace(char::is_control, " ").chars().take(MAX_CAPTION).collect())
    };
    Caption {
        title: text("title").unwrap_or_else(|| lineage.name.clone()),
        sentence: text("description").unwrap_or_default(),
        credit: text("inventor"),
    }
}

/// The king, or else the commoner, or else whichever piece has no other role left.
fn in_kings_place(spec: &Spec) -> Option<Kind> {
    let usual =
        [Kind::KING, Kind::named("commoner")].into_iter().find(|it| spec.letters.contains_key(it));
    usual.or(spec.letters.keys().next_back().copied().filter(|_| spec.letters.len() == Role::COUNT))
}

fn pieces(spec: &Spec, board: &str) -> Vec<PieceSpec> {
    let in_kings_place = in_kings_place(spec);
    let is_turned_to = |kind| spec.traits.values().any(|traits| traits.promoted == Some(kind));
    let is_in = |sets: &ByColor<Kinds>, kind| sets.iter().any(|set| set.contains(&kind));
    let (mut pieces, size) = (Vec::<PieceSpec>::new(), spec.size);
    for (&kind, &letter) in &spec.letters {
        let traits = spec.traits.get(&kind).cloned().unwrap_or_default();
        let betza = kind.betza().or(traits.betza.as_deref()).unwrap_or("K");
        let strides = betza::read(betza, size).unwrap_or_default();
        let promotes = kind == Kind::PAWN || kind != Kind::KING && is_in(&spec.promoters, kind);
        let is_in_kings_place = Some(kind) == in_kings_place;
        let mut name =
            traits.name.clone().unwrap_or_else(|| match is_in_kings_place && letter == 'K' {
                true => "king".into(),
                false => name(kind, letter, &strides, promotes, size),
            });
        let orthodox = match kind {
            Kind::PAWN => Some(Role::Pawn),
            _ if is_in_kings_place => None,
            _ => Role::PROMOTIONS
                .into_iter()
                .find(|role| moves_as(&strides, &role.letter().to_string(), size)),
        };
        if pieces.iter().any(|other| other.name == name) || name == "king" && !is_in_kings_place {
            name = format!("{name} {letter}");
        }
        let is_promoted_to = is_in(&spec.promotions, kind);
        pieces.push(PieceSpec {
            letter,
            synonym: traits.synonym,
            key: kind.fixed_key(),
            name,
            betza: betza.into(),
            strides,
            is_king: kind == Kind::KING,
            is_in_kings_place,
            orthodox,
            replaces: replaced(board, letter).filter(|_| size == Size::CHESS),
            promotes,
            is_promoted_to,
            arises: is_in_kings_place
                || is_promoted_to
                || is_turned_to(kind)
                || traits.promoted.is_some()
                || spec
                    .main_pawns
                    .iter()
                    .any(|&pawn| pawn == Some(kind) && spec.hands.rules.takes_captures)
                || board.to_ascii_uppercase().contains(letter),
            shuns_its_kind: kind.fixed_key() == "janggiCannon",
            spares_its_kind: kind.fixed_key() == "janggiCannon"
                || spec.mutually_immune.contains(&kind),
            must_stay_mobile: spec.must_stay_mobile,
            steps_aside_from: (kind.fixed_key() == "soldier")
                .then(|| ranks(size, spec.soldier_rank, Rank::Tenth)),
            mating: if kind == Kind::KING && traits.betza.is_none() {
                Mating::WithHelp
            } else {
                kind.mating()
            },
            zones: traits
                .zones
                .map(|zone| if zone.any() { zone.on(size) } else { Region::whole(size) }),
            promotion_limit: Some(if kind == Kind::KING {
                1
            } else {
                traits.promotion_limit as usize
            })
            .filter(|&limit| limit > 0),
            worth: worth(&traits),
            height: traits.height,
        });
    }
    pieces
}

fn moves_as(strides: &Strides, notation: &str, size: Size) -> bool {
    let other = betza::read(notation, size).unwrap_or_default();
    let same = |a: &Vec<_>, b: &Vec<_>| a.len() == b.len() && a.iter().all(|it| b.contains(it));
    same(&strides.moves, &other.moves)
        && same(&strides.captures, &other.captures)
        && same(&strides.first_moves, &other.first_moves)
}

fn name(kind: Kind, letter: char, strides: &Strides, promotes: bool, size: Size) -> String {
    if kind.betza().is_some() || kind == Kind::KING {
        return in_words(&kind.key());
    } else if promotes && letter == 'P' {
        return "pawn".into();
    }
    let known = customary_names().find(|(_, notation)| moves_as(strides, notation, size));
    known.map_or_else(|| format!("piece {letter}"), |(name, _)| in_words(name))
}

/// The piece of chess on whose square `letter` first stands in a FEN's `board`.
fn replaced(board: &str, letter: char) -> Option<Role> {
    let cells = board
        .chars()
        .take_while(|&cell| cell != '[')
        .filter(|cell| !['/', '+', '~'].contains(cell));
    let widened = |cell: char| std::iter::repeat_n(cell, cell.to_digit(10).unwrap_or(1) as usize);
    let index = cells.flat_map(widened).position(|cell| cell.eq_ignore_ascii_case(&letter))?;
    let square = Square::ALL.get(index)?.flip_vertical();
    Position::start(Rules::CHESS).man_at(square).map(|man| man.role())
}

/// The mean of the values that are given, in centipawns.
fn worth(traits: &Traits) -> Option<i32> {
    let given = traits.values.into_iter().zip(ROOK_VALUES).filter(|&(value, _)| value > 0);
    let given: Vec<i32> =
        given.map(|(value, rook)| value as i32 * Role::Rook.worth() / rook as i32).collect();
    given.iter().sum::<i32>().checked_div(given.len() as i32)
}

fn role(spec: &Spec, army: &Army, kind: Kind) -> Option<Role> {
    army.role_of(*spec.letters.get(&kind)?)
}

/// Those of `kinds` that the game has.
fn roles<'a>(
    spec: &'a Spec,
    army: &'a Army,
    kinds: impl IntoIterator<Item = &'a Kind> + 'a,
) -> impl Iterator<Item = Role> + 'a {
    kinds.into_iter().filter_map(|&kind| role(spec, army, kind))
}

fn side(spec: &Spec, army: &Army, color: Color) -> Side {
    let set = |sets: &ByColor<Kinds>| -> Roles {
        roles(spec, army, &sets[color]).filter(|&role| !army[role].spec.is_king).collect()
    };
    let mut promotions: Vec<Role> = roles(spec, army, &spec.promotions[color]).collect();
    promotions.sort_by_key(|&role| army[role].worth);
    let size = spec.size;
    let is_on_a_flank = |it: Square| it.file() <= File::B || size.last_file - it.file() <= 1;
    Side {
        promotion_zone: spec.promotion_zones[color].on(size),
        promoters: set(&spec.promoters),
        promotions,
        double_steps: spec.double_steps[color].on(size),
        triple_steps: spec.triple_steps[color].on(size),
        en_passant_zone: spec.en_passant_zones[color].on(size),
        en_passant_takers: set(&spec.en_passant_takers),
        sees_every_double_step: spec.en_passant_takers[color].iter().any(|&it| it != Kind::PAWN),
        clock_resetters: roles(spec, army, &spec.clock_resetters[color]).collect(),
        pawn: spec.main_pawns[color].and_then(|kind| role(spec, army, kind)),
        pass: match (spec.passes_in_stalemate[color], spec.passes[color]) {
            (true, _) => Pass::InStalemate,
            (_, true) => Pass::Always,
            _ => Pass::Never,
        },
        castlers: roles(spec, army, &spec.castling_kings[color]).collect(),
        castling_partners: set(&spec.castling_partners),
        jump_zone: spec.jump_zones[color].unwrap_or(Region::of(size, is_on_a_flank)),
    }
}

/// An error comes with the keys that may be to blame.
fn castling(spec: &Spec) -> Result<Option<Castling>, (&'static [&'static str], &'static str)> {
    const NO_ROOM: &str = "that leaves the king's partner no square";
    let Spec { castling_rank: rank, king_files, partner_files, king_start, .. } = *spec;
    match king_files {
        _ if !spec.has_castling => Ok(None),
        // A small board may inherit castling that it has no room for, and no rights to.
        _ if king_files.iter().any(|&file| file > spec.size.last_file)
            || rank > spec.size.last_rank =>
        {
            Ok(None)
        }
        [File::A, _] => Err((&["castlingKingsideFile"], NO_ROOM)),
        [_, file] if file == spec.size.last_file => Err((&["castlingQueensideFile"], NO_ROOM)),
        _ => Ok(Some(Castling {
            rank,
            king_files,
            partner_files,
            king_start,
            is_opposite: spec.castles_on_opposite_wings,
        })),
    }
}

/// `built_in` is the name of a game that is.
fn goals(spec: &Spec, army: &Army, built_in: Option<&String>) -> Goals {
    let bearers = |color: Color| match &spec.flag_bearers[color] {
        Some(kind) => roles(spec, army, [kind]).collect(),
        None => Role::EVERY.into_iter().collect(),
    };
    Goals {
        checkmate: spec.checkmate,
        stalemate: spec.stalemate,
        stalemate_counts_pieces: spec.stalemate_counts_pieces,
        extinction: families::extinction(spec, army),
        castling_wins: Some(spec.castling_wins)
            .filter(|wings| wings.iter().any(|it| it.contains(&true))),
        repetition: spec.repetition,
        tiebreak: spec.tiebreak,
        dead_positions: match built_in.map(String::as_str) {
            Some("antichess") => Some(DeadPositions::Antichess),
            Some("atomic") => Some(DeadPositions::Atomic),
            _ => None,
        },
        counts_checks: spec.counts_checks,
        flag: spec.flag_zones.iter().any(|zone| zone.any()).then(|| Flag {
            zones: spec.flag_zones.map(|zone| zone.on(spec.size)),
            bearers: ByColor::new_with(bearers),
            is_royal: spec.flag_bearers.map(|kind| kind == Some(Kind::KING)),
            count: spec.flag_count as usize,
            wins_when_full: spec.flag_wins_when_full,
            allows_reply: spec.flag_allows_reply,
            must_be_safe: spec.flag_must_be_safe,
            distances: Default::default(),
        }),
        draws: DrawRules {
            move_limit: Some(2 * spec.move_limit).filter(|&plies| plies > 0),
            repetitions: (spec.repetitions > 0).then_some(spec.repetitions.max(2) as usize),
        },
        king_is_unusual: army.get(Role::King).is_some_and(|king| !king.is_like_a_king(spec.size)),
    }
}
