//! Games for the teacher to score. Our own search plays them, and the teacher labels their quiet
//! positions and a sample of those that the search met on the way.

use std::sync::Arc;

use super::TeacherNetwork;
use super::evaluator::TeacherEvaluator;
use crate::board::{Game, Noisy, Searchable, chess};
use crate::players::{Choice, Fault, Internal, Player, Thought, Turn};
use crate::search::Score;
use crate::train::data::SideLine;
use crate::train::datagen::Labeller;

pub(crate) struct Teacher {
    evaluator: TeacherEvaluator,
    player: Internal,
    side_lines: Vec<SideLine>,
}

impl Teacher {
    /// `share` is how many of the search's level, quiet positions are labelled, from 0 to 1.
    pub(crate) fn new(network: Arc<TeacherNetwork>, mut player: Internal, share: f32) -> Teacher {
        player.searcher.sample_positions(share);
        Teacher { evaluator: TeacherEvaluator::new(network), player, side_lines: Vec::new() }
    }

    fn label_side_lines(&mut self, game: &Game) {
        let mut lines = self.player.searcher.take_sampled_lines();
        // Neighbours then share most of their moves, in the file and in the accumulators.
        lines.sort_by_cached_key(|line| line.iter().map(|mv| mv.bits()).collect::<Vec<_>>());
        for moves in lines {
            let position = moves.iter().fold(*game.position(), |position, &mv| position.after(mv));
            if let Some(position) = position.as_chess().filter(|it| !can_win_material(it))
                && let Ok(score) = self.evaluator.centipawns(position).try_into()
            {
                self.side_lines.push(SideLine { ply: game.moves().len(), moves, score });
            }
        }
    }
}

/// The search stops looking once a position is good enough, so it may have left such a move untried.
fn can_win_material(position: &chess::Position) -> bool {
    let mut can = false;
    position.each_move::<Noisy>(|mv| can = can || position.see_ge(mv, 1));
    can
}

impl Player for Teacher {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.side_lines.clear();
        self.player.new_game()
    }

    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Choice, Fault> {
        let (position, choice) = (game.position(), self.player.choose(game, turn)?);
        // Training skips the positions that are not quiet, so those keep the search's score.
        let is_quiet = !position.in_check() && !position.is_noisy(choice.mv);
        let quiet = position.as_chess().filter(|_| is_quiet);
        let label = quiet.map(|position| Score::Centipawns(self.evaluator.centipawns(position)));
        self.label_side_lines(game);
        let thought = choice.thought.map(|own| Thought { score: label.or(own.score), ..own });
        Ok(Choice { thought, ..choice })
    }
}

impl Labeller for Teacher {
    fn take_side_lines(&mut self) -> Vec<SideLine> {
        std::mem::take(&mut self.side_lines)
    }
}
