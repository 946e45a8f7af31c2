//! Matches against other people's engines, and our games in other people's readers.

use std::process::Command;

use super::{SELVES, Venue, assert_has, tag};
use crate::common::succeed;

fn ends_cleanly(game: &str, peer: &str) -> Venue {
    let venue = Venue::new();
    venue.write("book.epd", &succeed(&["book", "--variant", game, "--count", "2", "--seed", "1"]));
    let flags = format!("-variant {game} -engine cmd=self -engine {peer} -each nodes=300");
    assert_has(&venue.run(&format!("{flags} -openings file=book.epd"), 0), "Games: 4, ");
    for record in venue.games() {
        assert_eq!(tag(&record, "Termination"), "normal", "{game} {peer}");
    }
    venue
}

#[test]
#[ignore = "needs fairy-stockfish and stockfish"]
fn other_engines_play_the_games_that_they_can() {
    for peer in ["cmd=fairy-stockfish", "cmd=stockfish"] {
        for game in ["chess", "chess960", "jockey", "queenswap"] {
            ends_cleanly(game, peer);
        }
        for game in ["filesharing", "chess4"] {
            let venue = ends_cleanly(game, &format!("{peer} blind=true"));
            assert_eq!(tag(&venue.games()[0], "BlackBlind"), "true");
        }
    }
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_reads_the_orthodox_games() {
    const SCRIPT: &str = "
import chess.pgn
file = open('games.pgn')
while game := chess.pgn.read_game(file):
    assert not game.errors, game.errors
    board = game.end().board()
    print(len(board.move_stack), board.result(claim_draw=True))
";
    let venue = Venue::new();
    for game in ["chess", "chess960", "jockey", "queenswap"] {
        venue.run(&format!("{SELVES} -variant {game} -rounds 1"), 0);
    }
    let output =
        Command::new("python3").args(["-c", SCRIPT]).current_dir(&venue.0).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let games = venue.games();
    let expected = games.iter().map(|game| format!("{} {}", tag(game, "PlyCount"), game.outcome));
    assert_eq!(
        String::from_utf8(output.stdout).unwrap().lines().collect::<Vec<_>>(),
        expected.collect::<Vec<_>>()
    );
    assert_eq!(games.len(), 8);
}
