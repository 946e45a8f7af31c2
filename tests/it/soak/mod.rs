//! Seeded abuse of the real binary. It is brief unless `STEEPLECHASE_SOAK` is set.

mod commands;
mod games;
#[cfg(feature = "tools")]
mod interruptions;

use std::sync::LazyLock;

use steeplechase::board::{Game, Move, Rules};
use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::notation::fen;
use uci::{Bound, Message, Score};

use crate::gui::Transcript;
use crate::lines::check_line;
use crate::variants::games_from_files;

static ALL_RULES: LazyLock<Vec<Rules>> =
    LazyLock::new(|| [Rules::all(), games_from_files()].concat());

pub fn effort(brief: usize, full: usize) -> usize {
    if std::env::var_os("STEEPLECHASE_SOAK").is_some() { full } else { brief }
}

fn variant_command(rules: Rules) -> String {
    format!("setoption name UCI_Variant value {}", rules.portable())
}

fn position_command(game: &Game) -> String {
    let write = |(position, mv)| format!(" {}", coordinate::write(&position, mv, Castling::Usual));
    format!(
        "position fen {} moves{}",
        fen::write(game.start()),
        String::from_iter(game.plies().map(write))
    )
}

fn read_line<'a>(game: &Game, texts: impl IntoIterator<Item = &'a String>) -> Vec<Move> {
    let mut position = *game.position();
    let read = |text: &String| {
        let mv = coordinate::read(&position, text).unwrap_or_else(|e| panic!("{position:?}: {e}"));
        position = position.play(mv).unwrap();
        mv
    };
    texts.into_iter().map(read).collect()
}

/// Checks the output of one search of `game`, and returns its move and any reply that it expects.
fn check_search(game: &Game, output: &Transcript) -> Vec<Move> {
    for report in output.reports() {
        let exact_mate = match (report.score, report.bound) {
            (Some(Score::Mate(moves)), Bound::Exact) => Some(moves),
            _ => None,
        };
        check_line(game, &read_line(game, &report.pv), exact_mate);
    }
    let Ok(Message::BestMove { best, ponder }) = output.0.last().unwrap().parse() else {
        panic!("no move in {output:#?}");
    };
    assert_eq!(best.is_none(), game.position().legal_moves().is_empty(), "{game:?}");
    read_line(game, best.iter().chain(&ponder))
}
