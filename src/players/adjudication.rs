//! Ending a game early, by the engines' scores or by its length.

use super::Ply;
use crate::board::Game;
use crate::notation::pgn::Outcome;
use crate::search::Score;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Adjudication {
    pub(crate) draw: Option<DrawRule>,
    pub(crate) resign: Option<ResignRule>,
    /// The moves that each side may make after the opening and the set-up.
    pub(crate) max_moves: Option<usize>,
}

/// A draw when both sides' scores stay within `score` for `moves` moves, with no capture or pawn
/// move among them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawRule {
    pub(crate) after_move: u32,
    pub(crate) moves: usize,
    pub(crate) score: i32,
}

/// A loss for a side whose score stays below zero, by `score` or more, for `moves` moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ResignRule {
    pub(crate) moves: usize,
    pub(crate) score: i32,
    /// Whether the winner must agree.
    pub(crate) two_sided: bool,
}

impl Adjudication {
    pub(crate) fn verdict(&self, game: &Game, plies: &[Ply]) -> Option<Outcome> {
        let plies = &plies[plies.len().saturating_sub(game.moves().len() - game.setup_plies())..];
        let is_drawn = || {
            self.draw.is_some_and(|rule| rule.holds(game, plies))
                || self.max_moves.is_some_and(|moves| plies.len() >= 2 * moves)
        };
        let resignation = self.resign.and_then(|rule| rule.verdict(game, plies));
        resignation.or_else(|| is_drawn().then_some(Outcome::Draw))
    }
}

impl DrawRule {
    fn holds(&self, game: &Game, plies: &[Ply]) -> bool {
        let is_level = |score: i32| score.saturating_abs() <= self.score;
        game.position().fullmoves() > self.after_move
            && game.position().halfmoves() as usize >= 2 * self.moves
            && (0..2).all(|back| streak(plies, back, self.moves, is_level))
    }
}

impl ResignRule {
    fn verdict(&self, game: &Game, plies: &[Ply]) -> Option<Outcome> {
        let resigns = |back: usize| {
            streak(plies, back, self.moves, |score| score < 0 && score <= -self.score)
                && (!self.two_sided
                    || streak(plies, 1 - back, self.moves, |score| score >= self.score))
        };
        let to_move = game.position().turn();
        let winner = resigns(0).then_some(to_move).or(resigns(1).then_some(!to_move));
        winner.map(Outcome::Win)
    }
}

/// Whether the side that moved `back` plies before the last has had such a score for `moves` moves.
fn streak(plies: &[Ply], back: usize, moves: usize, fits: impl Fn(i32) -> bool) -> bool {
    let own = plies.iter().rev().skip(back).step_by(2).take(moves);
    own.map_while(centipawns).take_while(|&score| fits(score)).count() == moves
}

fn centipawns(ply: &Ply) -> Option<i32> {
    Some(match ply.thought?.score? {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(1..) => i32::MAX,
        Score::Mate(_) => i32::MIN,
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::board::{Color, Position, Rules};
    use crate::notation::san;
    use crate::players::Thought;

    /// The first verdict, with its ply, in a game whose third ply is a pawn's.
    fn first(adjudication: Adjudication, scores: [i32; 8]) -> Option<(usize, Outcome)> {
        let (mut game, mut plies) = (Game::new(Position::start(Rules::CHESS)), Vec::new());
        "Nf3 Nf6 e3 Nc6 Nc3 Nb8 Be2 Ng8".split(' ').zip(scores).find_map(|(text, score)| {
            let mv = san::read(game.position(), text).unwrap();
            game.play(mv).unwrap();
            let thought = Thought { score: Some(Score::Centipawns(score)), ..Thought::default() };
            plies.push(Ply {
                mv,
                thought: Some(thought),
                time: Duration::ZERO,
                time_left: None,
                remarks: None,
            });
            adjudication.verdict(&game, &plies).map(|outcome| (plies.len(), outcome))
        })
    }

    #[test]
    fn a_draw_needs_level_scores_quiet_moves_and_its_move_number() {
        let rule = |after_move| Adjudication {
            draw: Some(DrawRule { after_move, moves: 2, score: 10 }),
            ..Adjudication::default()
        };
        assert_eq!(first(rule(0), [10; 8]), Some((7, Outcome::Draw)));
        assert_eq!(first(rule(4), [-10; 8]), Some((8, Outcome::Draw)));
        assert_eq!(first(rule(0), [0, 0, 0, 0, -11, 0, 0, 0]), None);
        let short = Adjudication { max_moves: Some(3), ..Adjudication::default() };
        assert_eq!(first(short, [500; 8]), Some((6, Outcome::Draw)));
    }

    #[test]
    fn a_resignation_needs_an_unbroken_run_and_perhaps_agreement() {
        let rule = |two_sided| Adjudication {
            resign: Some(ResignRule { moves: 2, score: 500, two_sided }),
            ..Adjudication::default()
        };
        let scores = [0, -500, 0, -499, 500, -500, 500, -600];
        assert_eq!(first(rule(false), scores), Some((8, Outcome::Win(Color::White))));
        let scores = [-500, 0, -500, 500, -500, 500, 0, 0];
        assert_eq!(first(rule(false), scores), Some((3, Outcome::Win(Color::Black))));
        assert_eq!(first(rule(true), scores), Some((6, Outcome::Win(Color::Black))));
        assert_eq!(first(rule(true), [-900; 8]), None);
        let resign = Some(ResignRule { moves: 1, score: 0, two_sided: false });
        let scores = [0, 0, 0, -1, 0, 0, 0, 0];
        let at_once = Adjudication { resign, ..Adjudication::default() };
        assert_eq!(first(at_once, scores), Some((4, Outcome::Win(Color::White))));
    }
}
