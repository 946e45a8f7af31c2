//! cozy-chess behind just enough UCI to answer `go perft`, as a peer for `cargo bench --bench peers`.

use std::error::Error;
use std::io;

use cozy_chess::Board;
use uci::Command;

/// Counts the last ply in bulk, as every fast perft does.
fn perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    match depth {
        0 => nodes = 1,
        1 => {
            board.generate_moves(|moves| {
                nodes += moves.len() as u64;
                false
            });
        }
        _ => {
            board.generate_moves(|moves| {
                for mv in moves {
                    let mut next = board.clone();
                    next.play_unchecked(mv);
                    nodes += perft(&next, depth - 1);
                }
                false
            });
        }
    }
    nodes
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut board = Board::default();
    for line in io::stdin().lines() {
        match line?.parse() {
            Ok(Command::Uci) => println!("id name cozy-chess\nuciok"),
            Ok(Command::IsReady) => println!("readyok"),
            Ok(Command::Position(uci::Position { fen: Some(fen), .. })) => {
                board = fen.parse().map_err(|error| format!("{error}"))?;
            }
            Ok(Command::Go(go)) => {
                println!("Nodes searched: {}", perft(&board, go.perft.unwrap_or(0)));
            }
            Ok(Command::Quit) => break,
            _ => {}
        }
    }
    Ok(())
}
