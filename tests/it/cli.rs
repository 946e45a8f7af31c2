//! The command line as a whole, and `perft`.

use crate::common::{fail, steeplechase, succeed};

#[test]
fn help_gives_each_game_a_line() {
    let help = succeed(&["--help"]);
    let (_, games) = help.split_once("Games").unwrap();
    let (own, others) = games.split_once("\n\n").unwrap();
    assert!(others.contains("3check, ") && others.contains(" newzealand"));
    let names: Vec<_> = own.lines().skip(1).flat_map(|l| l.split_whitespace().next()).collect();
    assert_eq!(names.len(), 12);
    assert_eq!((names[0], names[11]), ("chess", "nimble-duck"));
}

#[test]
fn version_is_the_package_s() {
    assert_eq!(succeed(&["--version"]), format!("steeplechase {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn perft_counts_from_a_start_or_a_fen() {
    assert!(succeed(&["perft", "--variant", "jockey", "8"]).ends_with("Nodes searched: 17280\n"));
    let counts = succeed(&["perft", "--fen", "k7/8/8/8/8/8/r7/7K w - -", "1"]);
    assert_eq!(counts, "h1g1: 1\n\nNodes searched: 1\n");
}

#[test]
fn errors_name_their_cause() {
    assert!(fail(&["perft", "--variant", "nosuch", "1"]).contains("unknown game \"nosuch\""));
    assert!(fail(&["perft", "--fen", "8/8/8/8/8/8/8/8 w - -", "1"]).contains("0 kings"));
    assert!(fail(&["perft", "999"]).contains("999"));
}

#[test]
fn a_closed_output_is_a_quiet_exit() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = steeplechase(&["perft", "2"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
