//! Playing games for their scores. A game depends only on the seed and its number.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::data::{LabelledGame, MAX_SIDE_LINES, NO_SCORE, SideLine};
use crate::board::{Color, Game, Position, Role, Rule, Rules};
use crate::jobs::{self, Halt};
use crate::notation::fen;
use crate::notation::pgn::Outcome;
use crate::players::adjudication::{Adjudication, DrawRule, ResignRule};
use crate::players::{External, GameLoop, Internal, Played, Player, Ply, Terms};
use crate::search::Score;
use crate::search::openings::{Opener, first_drawn};

/// The random plies that open a game: from the usual array, and from arrays that already vary.
const RANDOM_PLIES: [RangeInclusive<usize>; 2] = [6..=10, 2..=8];
/// A game whose first score is further from 0 teaches little, and is dropped.
const MAX_FIRST_SCORE: u32 = 400;
/// The share of games that are played to the end, so that the network learns to finish them.
const PLAYED_OUT: f64 = 0.15;
/// The share of Jack-be-Nimble games in which extra jumpers stand in for some minor pieces.
const WITH_EXTRAS: f64 = 0.15;

pub(super) const ADJUDICATION: Adjudication = Adjudication {
    draw: Some(DrawRule { after_move: 34, moves: 5, score: 10 }),
    resign: Some(ResignRule { moves: 2, score: 750, two_sided: true }),
    max_moves: Some(500),
};

/// A player whose scores are the labels.
pub(crate) trait Labeller: Player + Send {
    /// What else it has labelled in the last game.
    fn take_side_lines(&mut self) -> Vec<SideLine> {
        Vec::new()
    }
}

impl Labeller for Internal {}
impl Labeller for External {}

/// The games of one run.
pub(crate) struct GamePlan {
    openings: Vec<Opener>,
    seed: u64,
    terms: Terms,
}

impl GamePlan {
    pub(crate) fn new(rules: Rules, seed: u64, terms: Terms) -> GamePlan {
        let plies = RANDOM_PLIES[usize::from(rules.arrays().len() > 4)].clone();
        GamePlan::opening_with(plies, rules, seed, terms)
    }

    /// Each game opens with a number of random plies from this range.
    pub(super) fn opening_with(
        plies: RangeInclusive<usize>,
        rules: Rules,
        seed: u64,
        terms: Terms,
    ) -> GamePlan {
        let arrays = rules.arrays();
        let openings = plies.map(|plies| Opener::from_starts(arrays.clone(), plies)).collect();
        GamePlan { openings, seed, terms }
    }

    /// Where game `number` starts, and whether it is played to the end.
    pub(super) fn opening(&self, number: u64) -> Result<(Position, bool)> {
        let mut rng = jobs::rng(self.seed, number);
        let start = first_drawn(|| {
            let game = self.openings.choose(&mut rng)?.draw(&mut rng)?;
            with_any_extras(game.position(), &mut rng).filter(|start| start.ending().is_none())
        })?;
        Ok((start, rng.random_bool(PLAYED_OUT)))
    }

    /// Plays game `number`, unless halted. A game that was dropped has no plies.
    pub(super) fn play(
        &self,
        number: u64,
        player: &mut dyn Labeller,
        halt: &Halt,
    ) -> Result<Option<LabelledGame>> {
        let (start, is_played_out) = self.opening(number)?;
        // A game from a file may be lopsided from its start.
        let keeps_any = is_played_out && start.rules().is_defined();
        let watch = |game: &Game, plies: &[Ply]| match plies {
            [first] if is_lopsided(first) && !keeps_any => Some(Outcome::Unknown),
            _ if is_played_out => None,
            _ => ADJUDICATION.verdict(game, plies),
        };
        let game_loop = GameLoop { terms: [self.terms; 2], coin: false, halt };
        let played = game_loop.play(Game::new(start), &mut [player], watch);
        played.map(|played| label(number, &played, player.take_side_lines())).transpose()
    }
}

fn is_lopsided(ply: &Ply) -> bool {
    let score = ply.thought.and_then(|thought| thought.score);
    matches!(score, Some(Score::Centipawns(score)) if score.unsigned_abs() > MAX_FIRST_SCORE)
}

fn label(number: u64, played: &Played, mut side_lines: Vec<SideLine>) -> Result<LabelledGame> {
    if let Some((_, fault)) = &played.fault {
        bail!("the teacher{fault}");
    }
    let with_score = |ply: &Ply| match ply.thought.and_then(|thought| thought.score) {
        Some(Score::Centipawns(score)) => (ply.mv, i16::try_from(score).unwrap_or(NO_SCORE)),
        _ => (ply.mv, NO_SCORE),
    };
    let kept = played.plies.iter().filter(|_| played.outcome != Outcome::Unknown);
    let plies: Vec<_> = kept.map(with_score).collect();
    if plies.len() > 1
        && played.plies.iter().all(|ply| ply.thought.is_none_or(|t| t.score.is_none()))
    {
        bail!("the teacher reports no scores");
    }
    let white_half_points = match played.outcome {
        Outcome::Win(color) => color.fold_wb(2, 0),
        _ => 1,
    };
    side_lines.retain(|line| line.ply < plies.len());
    side_lines.truncate(MAX_SIDE_LINES);
    Ok(LabelledGame { number, white_half_points, start: *played.game.start(), plies, side_lines })
}

/// `None` if a new jumper made the position unsound.
fn with_any_extras(position: &Position, rng: &mut impl Rng) -> Option<Position> {
    if !position.rules().has(Rule::Nimble)
        || position.rules().is_defined()
        || !rng.random_bool(WITH_EXTRAS)
    {
        return Some(*position);
    }
    let extras: Vec<Role> = Role::ALL.into_iter().filter(|role| role.is_extra()).collect();
    let mut draft = fen::draft_of(position, position.rules()).ok()?;
    for color in Color::ALL {
        let men = position.as_chess()?.board();
        let minors = [Role::Knight, Role::Bishop].map(|role| men.of(color, role));
        let minors: Vec<_> = minors.into_iter().flatten().collect();
        for square in minors.choose_multiple(rng, 2) {
            draft.men[square.to_usize()] = Some(extras.choose(rng)?.of(color));
        }
    }
    Some(draft.check(position.rules()).ok()?.0)
}
