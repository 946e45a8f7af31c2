//! What is measured in each game.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::Study;
use super::rule_facts::{self, Plies};
use super::summary::Summary;
use crate::board::{Color, Ending, Game, Move, Position, Rank, Role, Rules, Square};
use crate::jobs::STOPPED;
use crate::notation::{pgn, san};

pub(super) const DRAWS: &str = "draws (%)";
pub(super) const WHITE_SCORE: &str = "White's score (%)";
pub(super) const LENGTH: &str = "length (plies)";

/// Long endings are full of idle checks, so aggression is measured before them.
const EARLY_PLIES: usize = 60;
/// A position is locked once this many pairs of pawns have faced each other for so many plies.
const LOCKED_PAIRS: usize = 4;
const LOCKED_PLIES: usize = 6;

/// What the measures' words mean, for the report.
pub(super) fn terms() -> String {
    format!(
        "Early plies are the first {EARLY_PLIES}. The flanks are the two outer files of each side. \
         A game locks when {LOCKED_PAIRS} pairs of pawns face each other for {LOCKED_PLIES} plies."
    )
}

/// Measures games that are given as PGN.
pub(super) fn summarise(study: &Study, games: &[String], rules: Rules) -> Result<Summary> {
    let searcher = || study.searcher_for(rule_facts::WORTH_NODES);
    let (mut summary, mut searchers) = (Summary::new(rules), [searcher()?, searcher()?]);
    let mut endings = Vec::new();
    for entry in games.iter().flat_map(|text| pgn::Reader::from_text(text)) {
        ensure!(!study.halt.is_called(), STOPPED);
        let game = entry?.record()?.game;
        let plies: Vec<_> = game.plies().skip(game.setup_plies()).collect();
        result(&mut summary, &game, &plies);
        aggression(&mut summary, &plies);
        locks(&mut summary, &game, &plies);
        rule_facts::measure(&mut summary, &plies, &mut searchers);
        endings.push(game.ending());
    }
    if rules.is_defined() {
        causes(&mut summary, &endings);
    }
    Ok(summary)
}

/// The share of each ending that came up. Only a game from a file has ways to win other than mate.
fn causes(summary: &mut Summary, endings: &[Option<Ending>]) {
    let seen: BTreeMap<_, _> = endings.iter().flatten().map(|&it| (it.to_string(), it)).collect();
    for (name, cause) in seen {
        let measure = format!("games that end by {name} (%)");
        endings.iter().for_each(|&ending| summary.share(&measure, ending == Some(cause), 1));
    }
}

fn percent_scored(game: &Game, color: Color) -> f64 {
    game.winner().map_or(50.0, |winner| if winner == color { 100.0 } else { 0.0 })
}

fn result(summary: &mut Summary, game: &Game, plies: Plies) {
    use Ending::*;
    summary.share(DRAWS, game.winner().is_none(), 1);
    for cause in [Repetition, FiftyMoves, InsufficientMaterial, Stalemate] {
        let is_cause = game.ending() == Some(cause) && game.winner().is_none();
        summary.share(&format!("draws by {cause} (%)"), is_cause, 1);
    }
    summary.percent(WHITE_SCORE, percent_scored(game, Color::White), 1);
    summary.add(LENGTH, plies.len() as f64, 1);
    if let Some(only_ply) = game.plies().next().filter(|_| game.setup_plies() == 1) {
        let name = san::write(&only_ply.0, only_ply.1);
        summary.percent(
            &format!("White's score after {name} (%)"),
            percent_scored(game, Color::White),
            1,
        );
    }
}

fn aggression(summary: &mut Summary, plies: Plies) {
    let count = |plies: Plies, test: fn(&Position, Move) -> bool| {
        plies.iter().filter(|(position, mv)| test(position, *mv)).count()
    };
    let captures = |position: &Position, mv| position.captured(mv).is_some();
    let checks = |position: &Position, mv| position.after(mv).in_check();
    let flank_captures = |position: &Position, mv: Move| {
        let file = mv.to().file() as u8;
        position.captured(mv).is_some() && (file < 2 || file + 2 >= position.rules().files())
    };
    let early = &plies[..plies.len().min(EARLY_PLIES)];
    summary.add("captures in a game", count(plies, captures) as f64, 1);
    summary.add("checks in a game", count(plies, checks) as f64, 1);
    summary.share("early plies that capture (%)", count(early, captures), early.len());
    summary.share(
        "early plies that capture on a flank (%)",
        count(early, flank_captures),
        early.len(),
    );
    summary.share("early plies that check (%)", count(early, checks), early.len());
}

/// The ranks of White's pawns that face an enemy pawn.
fn facing_ranks(position: &Position) -> Vec<Rank> {
    let has_pawns = position.rules().is_pawn(Role::Pawn);
    let is_pawn =
        |square, color| has_pawns && position.man_at(square) == Some(Role::Pawn.of(color));
    let faces = |square: &Square| square.shifted(0, 1).is_some_and(|it| is_pawn(it, Color::Black));
    let pawns = position.rules().squares().filter(|&square| is_pawn(square, Color::White));
    pawns.filter(faces).map(Square::rank).collect()
}

fn locks(summary: &mut Summary, game: &Game, plies: Plies) {
    let is_locked = |(position, _): &(Position, Move)| facing_ranks(position).len() >= LOCKED_PAIRS;
    let lock = plies.windows(LOCKED_PLIES).find(|run| run.iter().all(is_locked));
    summary.share("games that lock (%)", lock.is_some(), 1);
    summary.share("draws in games that lock (%)", game.winner().is_none(), lock.is_some().into());
    // A pair in the middle of the board favours nobody.
    let beyond_middle =
        |rank: Rank| 2 * (rank as i32 + 1) - i32::from(game.start().rules().ranks());
    let lead = |run: Plies| facing_ranks(&run[0].0).into_iter().map(beyond_middle).sum::<i32>();
    let ahead = lock.map(lead).filter(|&lead| lead != 0).map(|lead| Color::from_white(lead > 0));
    let score = ahead.map_or(0.0, |color| percent_scored(game, color));
    summary.percent(
        "score of the side whose locked pawns are further on (%)",
        score,
        ahead.is_some().into(),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    fn study() -> Study {
        Study {
            folder: ".".into(),
            nodes: 1,
            network: crate::nnue::Network::embedded(),
            threads: 1,
            halt: Default::default(),
        }
    }

    fn figures(rules: &str, moves: &str) -> impl Fn(&str) -> f64 + use<> {
        let game = format!("[Variant \"{rules}\"]\n\n{moves} *\n");
        let summary = summarise(&study(), &[game], rules.parse().unwrap()).unwrap();
        move |measure| summary.figure(measure).unwrap_or_else(|| panic!("no {measure}")).value
    }

    #[test]
    fn a_halted_study_gives_no_figures() {
        let study = study();
        study.halt.call();
        let summary = summarise(&study, &["1. e4 *".into()], "chess".parse().unwrap());
        assert_eq!(summary.err().unwrap().to_string(), STOPPED);
    }

    #[test]
    fn a_short_game_is_counted_as_by_hand() {
        let figure = figures("filesharing", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
        assert_eq!(
            [DRAWS, WHITE_SCORE, LENGTH, "captures in a game"].map(&figure),
            [0.0, 100.0, 7.0, 1.0]
        );
        assert_eq!(figure("early plies that capture on a flank (%)"), 0.0);
        assert_eq!(figure("plies at which a swap from the 4th rank is legal (%)"), 500.0 / 7.0);
        assert_eq!(figure("games in which a swap is played (%)"), 0.0);
    }

    #[test]
    fn the_side_further_on_in_a_lock_is_found() {
        let figure = figures(
            "chess",
            "a4 a5 b4 b5 f3 e5 c3 e4 d3 d5 e3 d4 g4 c5 Na3 c4 Rb1 Na6 Rb2 Rb8 Rb1 Qh4+ Ke2",
        );
        assert_eq!(figure("games that lock (%)"), 100.0);
        assert_eq!(figure("score of the side whose locked pawns are further on (%)"), 50.0);
    }

    #[test]
    fn skill_and_ducking_are_counted() {
        let figure = figures("nimble-duck", "e3 a6 Ne2 a5");
        assert_eq!(figure("jumpers whose count reaches 1 (%)"), 25.0);
        assert_eq!(figure("plies at which a move that needs ducking is legal (%)"), 25.0);
        assert_eq!(
            figure("of those, plies at which a move that needs ducking is played (%)"),
            100.0
        );
    }
}
