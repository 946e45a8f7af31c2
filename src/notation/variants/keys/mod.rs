//! What each key does. One generation's settings are taken in the order below, not the file's.

mod families;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use shakmaty::ByColor;

use super::ini::Setting;
use super::kinds::Kind;
use super::lineage::Lineage;
use super::spec::{Kinds, Spec, Traits, ranks};
use super::values::{Read, file, number, pairs, payoff, rank, squares, switch};
use super::{betza, others};
use crate::board::{CATALOGUE, Color, Man, Rank, Rules};
use crate::notation::ReadError;

type Done = Result<(), ReadError>;

/// Those whose values are kept as text.
const TEXT_KEYS: [&str; 4] = ["startFen", "title", "description", "inventor"];

/// The settings that are in force after all of `lineage`.
pub(super) fn spec(lineage: &Lineage) -> Result<Spec, ReadError> {
    let lineage = &lineage.effective();
    let settings = || lineage.generations.iter().flatten();
    let mut spec = Spec::new(lineage.is_from_chess);
    spec.last = settings().map(|setting| (setting.key.clone(), setting.clone())).collect();
    let asked = RefCell::new(TEXT_KEYS.map(String::from).into());
    let apply = |settings: &Vec<Setting>| Keys { settings, asked: &asked }.apply(&mut spec);
    let outcome = lineage.generations.iter().try_for_each(apply);
    // A key that is misspelt, or not played, explains more than any value that it has made unreadable.
    let known = if outcome.is_ok() { asked.into_inner() } else { all_keys() };
    let unknown = settings().filter(|it| !known.contains(&it.key));
    let mut in_force = unknown.map(|setting| &spec.last[&setting.key]);
    match in_force.find_map(|setting| Some(setting.error(others::objection(setting, all_keys)?))) {
        Some(objection) => Err(objection),
        None => outcome.map(|()| spec),
    }
}

fn all_keys() -> BTreeSet<String> {
    let asked = RefCell::new(TEXT_KEYS.map(String::from).into());
    _ = Keys { settings: &[], asked: &asked }.apply(&mut Spec::new(true));
    asked.into_inner()
}

/// One generation's settings.
struct Keys<'a> {
    settings: &'a [Setting],
    /// The keys that were found. With no settings, all that were looked for.
    asked: &'a RefCell<BTreeSet<String>>,
}

fn kind(letters: &BTreeMap<Kind, char>, letter: char) -> Read<Kind> {
    let found = letters.iter().find(|(_, own)| own.eq_ignore_ascii_case(&letter));
    found.map(|(&kind, _)| kind).ok_or_else(|| format!("the game has no piece {letter:?}"))
}

fn kinds(letters: &BTreeMap<Kind, char>) -> impl Fn(&str) -> Read<Kinds> + Copy {
    // As in Fairy-Stockfish, a `*` is read, and stands for no one kind.
    move |text| {
        text.chars()
            .filter(|&it| !['-', '*'].contains(&it) && !it.is_whitespace())
            .map(|it| kind(letters, it).map_err(|cause| cause + ": list letters, as in nbrq"))
            .collect()
    }
}

/// Reads a letter, or `*` or `-` for no one kind.
fn one_kind(letters: &BTreeMap<Kind, char>) -> impl Fn(&str) -> Read<Option<Kind>> + Copy {
    move |text| match text.parse() {
        Ok('*' | '-') => Ok(None),
        Ok(letter) => kind(letters, letter).map(Some),
        Err(_) => Err("expected one piece's letter, * or -".into()),
    }
}

impl Keys<'_> {
    fn apply(&self, spec: &mut Spec) -> Done {
        self.set("maxFile", &mut spec.size.last_file, file)?;
        self.set("maxRank", &mut spec.size.last_rank, rank)?;
        self.pieces(spec)?;
        self.pawns(spec)?;
        self.castling(spec)?;
        self.goals(spec)?;
        self.hands(spec)?;
        self.flips(spec)?;
        self.explosions(spec)?;
        self.extinction(spec)?;
        self.other_endings(spec)?;
        self.xiangqi(spec)?;
        self.our_own(spec)
    }

    fn get<T>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Read<T>,
    ) -> Result<Option<T>, ReadError> {
        let setting = self.settings.iter().rfind(|it| it.key == key);
        if setting.is_some() || self.settings.is_empty() {
            self.asked.borrow_mut().insert(key.into());
        }
        setting.map(|it| read(&it.value).map_err(|cause| it.error(cause))).transpose()
    }

    fn set<T>(&self, key: &str, target: &mut T, read: impl FnOnce(&str) -> Read<T>) -> Done {
        self.get(key, read)?.into_iter().for_each(|value| *target = value);
        Ok(())
    }

    fn for_both<T>(
        &self,
        key: &str,
        target: &mut ByColor<T>,
        read: impl Fn(&str) -> Read<T>,
    ) -> Done {
        Color::ALL.into_iter().try_for_each(|color| self.set(key, &mut target[color], &read))
    }

    /// The key with `White` and with `Black` after it.
    fn by_color<T>(
        &self,
        key: &str,
        target: &mut ByColor<T>,
        read: impl Fn(&str) -> Read<T>,
    ) -> Done {
        self.set(&format!("{key}White"), &mut target.white, &read)?;
        self.set(&format!("{key}Black"), &mut target.black, &read)
    }

    fn either<T>(
        &self,
        key: &str,
        target: &mut ByColor<T>,
        read: impl Fn(&str) -> Read<T>,
    ) -> Done {
        self.for_both(key, target, &read)?;
        self.by_color(key, target, &read)
    }

    /// A list such as `q:1 r:2`.
    fn per_piece(
        &self,
        key: &str,
        spec: &mut Spec,
        set: impl Fn(&mut Traits, &str) -> Read<()>,
    ) -> Done {
        let each = |text: &str| {
            for (letter, value) in pairs(text)? {
                set(spec.traits.entry(kind(&spec.letters, letter)?).or_default(), value)?;
            }
            Ok(())
        };
        self.get(key, each).map(drop)
    }

    fn pieces(&self, spec: &mut Spec) -> Done {
        for kind in Kind::all() {
            let key = kind.key();
            self.get(&key, |text| define(spec, kind, text))?;
            let piece = key[..1].to_uppercase() + &key[1..];
            for (color, side) in [(Color::White, "White"), (Color::Black, "Black")] {
                if let Some(zone) = self.get(&format!("mobilityRegion{side}{piece}"), squares)? {
                    spec.traits.entry(kind).or_default().zones[color] = zone;
                }
            }
        }
        for (phase, key) in ["pieceValueMg", "pieceValueEg"].into_iter().enumerate() {
            self.per_piece(key, spec, |it, text| {
                number(text, 0..=20_000).map(|n| it.values[phase] = n)
            })?;
        }
        self.per_piece("promotionLimit", spec, |it, text| {
            number(text, 0..=120).map(|n| it.promotion_limit = n)
        })
    }

    fn pawns(&self, spec: &mut Spec) -> Done {
        let (kinds, size) = (kinds(&spec.letters), spec.size);
        self.set("promotionRank", &mut spec.promotion_zones, |it| {
            Ok(ranks(size, rank(it)?, Rank::Tenth))
        })?;
        self.set("doubleStepRankMin", &mut spec.double_steps, |it| {
            Ok(ranks(size, rank(it)?, Rank::Second))
        })?;
        self.set("doubleStepRank", &mut spec.double_steps, |it| {
            Ok(ranks(size, Rank::Second, rank(it)?))
        })?;
        for set in [&mut spec.promoters, &mut spec.en_passant_takers, &mut spec.clock_resetters] {
            self.for_both("pawnTypes", set, kinds)?;
        }
        let last_named =
            |text: &str| Ok(text.chars().rev().find_map(|it| kind(&spec.letters, it).ok()));
        self.for_both("pawnTypes", &mut spec.main_pawns, last_named)?;
        self.either("promotionPawnTypes", &mut spec.main_pawns, last_named)?;
        self.by_color("promotionRegion", &mut spec.promotion_zones, squares)?;
        self.either("promotionPawnTypes", &mut spec.promoters, kinds)?;
        self.either("promotionPieceTypes", &mut spec.promotions, |text| {
            let all = kinds(text)?;
            let cause = "a side has one king at most: to have several, make them commoners";
            (!all.contains(&Kind::KING)).then_some(all).ok_or(cause.into())
        })?;
        self.set("mandatoryPawnPromotion", &mut spec.must_promote, switch)?;
        self.set("doubleStep", &mut spec.has_double_step, switch)?;
        self.by_color("doubleStepRegion", &mut spec.double_steps, squares)?;
        self.by_color("tripleStepRegion", &mut spec.triple_steps, squares)?;
        self.either("enPassantRegion", &mut spec.en_passant_zones, squares)?;
        self.either("enPassantTypes", &mut spec.en_passant_takers, kinds)?;
        self.either("nMoveRuleTypes", &mut spec.clock_resetters, kinds)?;
        // A child that wants double steps back must give both the switch and the regions.
        spec.has_double_step &= spec.double_steps.iter().any(|zone| zone.any());
        if !spec.has_double_step {
            spec.double_steps = ByColor::default();
        }
        Ok(())
    }

    fn castling(&self, spec: &mut Spec) -> Done {
        let kinds = kinds(&spec.letters);
        self.set("chess960", &mut spec.is_chess960, switch)?;
        self.set("castling", &mut spec.has_castling, switch)?;
        self.set("castlingRank", &mut spec.castling_rank, rank)?;
        for (index, wing) in ["Kingside", "Queenside"].into_iter().enumerate() {
            self.set(&format!("castling{wing}File"), &mut spec.king_files[index], file)?;
            self.set(&format!("castlingRook{wing}File"), &mut spec.partner_files[index], file)?;
        }
        self.set("castlingKingFile", &mut spec.king_start, file)?;
        self.either("castlingKingPiece", &mut spec.castling_kings, kinds)?;
        self.for_both("castlingRookPiece", &mut spec.castling_partners, kinds)?;
        self.either("castlingRookPieces", &mut spec.castling_partners, kinds)
    }

    fn goals(&self, spec: &mut Spec) -> Done {
        self.set("checking", &mut spec.may_check, switch)?;
        self.set("mustCapture", &mut spec.must_capture, switch)?;
        self.set("checkCounting", &mut spec.counts_checks, switch)?;
        self.set("nMoveRule", &mut spec.move_limit, |text| number(text, 0..=10_000))?;
        self.set("nFoldRule", &mut spec.repetitions, |text| number(text, 0..=10_000))?;
        self.set("stalemateValue", &mut spec.stalemate, payoff)?;
        self.set("checkmateValue", &mut spec.checkmate, payoff)?;
        self.either("flagPiece", &mut spec.flag_bearers, one_kind(&spec.letters))?;
        self.set("whiteFlag", &mut spec.flag_zones.white, squares)?;
        self.set("blackFlag", &mut spec.flag_zones.black, squares)?;
        self.either("flagRegion", &mut spec.flag_zones, squares)?;
        self.set("flagPieceCount", &mut spec.flag_count, |text| number(text, 0..=120))?;
        self.set("flagPieceBlockedWin", &mut spec.flag_wins_when_full, switch)?;
        self.set("flagMove", &mut spec.flag_allows_reply, switch)?;
        self.set("flagPieceSafe", &mut spec.flag_must_be_safe, switch)
    }

    /// The keys that Fairy-Stockfish lacks.
    fn our_own(&self, spec: &mut Spec) -> Done {
        let inherited = spec.extra_rules;
        self.set("extraRules", &mut spec.extra_rules, |text| extra_rules(inherited, text))?;
        self.either("pawnJumpRegion", &mut spec.jump_zones, |text| squares(text).map(Some))?;
        self.set("jumpsForHeight", &mut spec.jumps_for_height, |text| {
            let count = |word| number(word, 0..=Man::MAX_JUMPS.into()).map(|count| count as u8);
            let counts: Vec<u8> = text.split_whitespace().map(count).collect::<Read<_>>()?;
            counts.try_into().map_err(|_| "expected a number for each height from 0 to 3".into())
        })?;
        self.per_piece("pieceHeight", spec, |it, text| {
            number(text, 0..=3).map(|n| it.height = Some(n as u8))
        })?;
        self.per_piece("pieceSynonyms", spec, |traits, text| {
            traits.synonym =
                text.to_ascii_uppercase().parse().ok().filter(char::is_ascii_alphabetic);
            traits.synonym.map(drop).ok_or("expected a list of letters, such as n:h".into())
        })?;
        self.per_piece("pieceNames", spec, |traits, name| {
            let is_plain = name.chars().all(|letter| letter.is_alphabetic() || letter == '-');
            traits.name = Some(name.to_lowercase());
            (is_plain && (1..=30).contains(&name.len()))
                .then_some(())
                .ok_or("a piece's name has up to 30 letters and hyphens".into())
        })
    }
}

fn extra_rules(inherited: Rules, text: &str) -> Read<Rules> {
    text.split(['+', ' ']).filter(|name| !name.is_empty()).try_fold(inherited, |rules, name| {
        let entry = CATALOGUE.iter().find(|entry| entry.is_called(name));
        let entry = entry.ok_or("expected rules such as jockey, dynamic, filesharing or nimble")?;
        rules.join(entry.rules).map_err(|error| error.to_string())
    })
}

/// Obeys `letter`, `letter:moves` or `-`.
fn define(spec: &mut Spec, kind: Kind, text: &str) -> Read<()> {
    let (letter, moves) =
        text.split_once(':').map_or((text, None), |(it, moves)| (it, Some(moves)));
    let letter = letter.parse().ok().filter(|&it: &char| it == '-' || it.is_ascii_alphabetic());
    let letter = letter.ok_or("expected one letter, as in c or c:NB, or - for no such piece")?;
    // Whichever piece had the letter is gone, and pawns no longer promote to it.
    let gone = if letter == '-' { Some(kind) } else { self::kind(&spec.letters, letter).ok() };
    if let Some(gone) = gone {
        spec.letters.remove(&gone);
        spec.promotions.iter_mut().for_each(|kinds| _ = kinds.remove(&gone));
    }
    if letter == '-' {
        return Ok(());
    }
    spec.letters.insert(kind, letter.to_ascii_uppercase());
    match moves {
        Some(_) if kind.betza().is_some() => {
            return Err("only a customPiece or the king can be given moves".into());
        }
        None if kind.betza().is_none() && kind != Kind::KING => {
            return Err("expected a letter and moves, such as c:NB".into());
        }
        Some(moves) => drop(betza::read(moves, spec.size)?),
        None => {}
    }
    if kind != Kind::KING && moves.is_some_and(|moves| moves.contains('e')) {
        spec.en_passant_takers.iter_mut().for_each(|kinds| _ = kinds.insert(kind));
    }
    let traits = spec.traits.entry(kind).or_default();
    (traits.betza, traits.name, traits.synonym) = (moves.map(String::from), None, None);
    Ok(())
}
