//! What every line that the search reports must satisfy.

use steeplechase::board::{Ending, Game, Move, Rules};
use steeplechase::search::{Bound, Report, Score};

/// A line is legal, stops where the game does, and ends in the mate that its exact score claims.
pub fn check_line(game: &Game, line: &[Move], exact_mate: Option<i32>) {
    let mut played = game.clone();
    // In a game that is already drawn, the search plays on.
    let is_open = game.ending().is_none();
    for &mv in line {
        assert!(!is_open || played.ending().is_none(), "{line:?} runs past the end of {game:?}");
        played.play(mv).unwrap_or_else(|_| panic!("{line:?} is not legal in {game:?}"));
    }
    if let Some(moves) = exact_mate {
        let (turn, end) = (game.position().turn(), played.position());
        let winner = if moves > 0 { turn } else { !turn };
        assert_eq!(played.winner(), Some(winner), "{line:?} in {game:?}");
        // A file's game may also end with the loser's move, or be won already.
        let plies = match (moves > 0, end.turn() == winner) {
            (true, false) => 2 * moves - 1,
            (false, false) => -2 * moves,
            (true, true) if line.is_empty() => 2 * moves - 2,
            (true, true) => 2 * moves,
            (false, true) => -2 * moves - 1,
        };
        assert_eq!(line.len(), plies as usize, "{line:?} in {game:?}");
        assert!(!Rules::all().contains(&end.rules()) || end.ending() == Some(Ending::Checkmate));
    }
}

pub fn check_report(game: &Game, report: &Report) {
    let exact_mate = match (report.score, report.bound) {
        (Score::Mate(moves), Bound::Exact) => Some(moves),
        _ => None,
    };
    check_line(game, &report.moves, exact_mate);
}
