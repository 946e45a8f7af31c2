//! `datagen` and `train`, and the networks that they make.

use std::fs;
use std::path::Path;

use crate::common::{BINARY, fail, steeplechase, succeed};
use crate::gui::pipe;

const SAMPLE_GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/games-1.dat");
const SAMPLE_NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-1.nnue");

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn datagen<'a>(out: &'a Path, positions: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["datagen", "--out", text(out), "--positions", positions, "--depth", "2"], more].concat()
}

fn evaluation(network: &str, game: &str) -> String {
    let options = format!(
        "setoption name EvalFile value {network} ; setoption name UCI_Variant value {game}"
    );
    let transcript = pipe(&format!("{options} ; position startpos moves a2a4 a7a5 g1f3 ; eval"));
    assert_eq!(transcript.errors(), [""; 0]);
    transcript.after("Final evaluation: ")[0].to_owned()
}

#[test]
fn a_run_that_was_cut_off_ends_as_an_unbroken_one_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, cut] = ["whole", "cut"].map(|name| folder.path().join(name));
    let game = |threads| ["--variant", "jockey+filesharing+nimble", "--threads", threads];
    succeed(&datagen(&whole, "3000", &game("1")));
    let bytes = fs::read(&whole).unwrap();
    for length in [0, 5, bytes.len() / 2, bytes.len()] {
        fs::write(&cut, &bytes[..length]).unwrap();
        succeed(&datagen(&cut, "3000", &game("3")));
        assert!(fs::read(&cut).unwrap() == bytes, "cut at {length}");
    }
}

#[test]
fn datagen_leaves_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games");
    succeed(&datagen(&out, "100", &[]));
    let before = fs::read(&out).unwrap();
    assert!(fail(&datagen(&out, "900", &["--seed", "2"])).contains("another game or seed"));
    assert_eq!(fs::read(&out).unwrap(), before);
    fs::write(&out, "my notes").unwrap();
    assert!(fail(&datagen(&out, "100", &[])).contains("not Steeplechase training data"));
    assert_eq!(fs::read_to_string(&out).unwrap(), "my notes");
}

#[test]
fn a_teacher_labels_orthodox_play_only() {
    let folder = tempfile::tempdir().unwrap();
    let [out, network] = ["games", "network"].map(|name| folder.path().join(name));
    assert!(
        fail(&datagen(&out, "9", &["--teacher", BINARY, "--variant", "nimble"]))
            .contains("orthodox")
    );
    assert!(fail(&datagen(&out, "9", &["--teacher", "no-such-engine"])).contains("no-such-engine"));
    succeed(&datagen(&out, "1000", &["--teacher", BINARY, "--variant", "chess960"]));
    let log =
        succeed(&["train", text(&out), "--epochs", "2", "--width", "128", "--out", text(&network)]);
    assert!(log.contains("epoch 2: held-out loss 0."), "{log}");
    assert_ne!(evaluation(text(&network), "chess"), evaluation("<empty>", "chess"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "no state is left behind");
}

#[test]
fn a_file_to_validate_on_takes_the_place_of_the_games_held_out() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("network");
    let words = ["train", SAMPLE_GAMES, "--epochs", "0", "--from", SAMPLE_NETWORK, "--out"];
    let log = succeed(&[&words[..], &[text(&out), "--validate", SAMPLE_GAMES]].concat());
    assert!(log.starts_with("335 positions to train on, 335 held out\n"), "{log}");
    let refusal = fail(&[&words[..], &[text(&out), "--validate", "no-such-file"]].concat());
    assert!(refusal.contains("no-such-file"), "{refusal}");
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_teaches_jockey_arrays() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games");
    succeed(&datagen(&out, "2000", &["--teacher", "stockfish", "--variant", "jockey"]));
    assert!(fs::read(out).unwrap().len() > 4 * 2000);
}

#[test]
fn the_first_formats_of_games_and_networks_still_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy");
    let log = succeed(&[
        "train",
        SAMPLE_GAMES,
        "--epochs",
        "0",
        "--from",
        SAMPLE_NETWORK,
        "--out",
        text(&copy),
    ]);
    assert!(
        log.starts_with("305 positions to train on, 30 held out\nepoch 0: held-out loss 0.0236"),
        "{log}"
    );
    assert_eq!(evaluation(SAMPLE_NETWORK, "dynamic+filesharing+nimble"), "-0.28 (white side)");
}

#[test]
fn games_with_side_lines_still_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (games, out) = (SAMPLE_GAMES.replace("games-1", "games-2"), folder.path().join("network"));
    let words = ["train", &games, "--validate", &games, "--epochs", "0", "--from", SAMPLE_NETWORK];
    let log = succeed(&[&words[..], &["--out", text(&out)]].concat());
    let start = "1225 positions to train on, 1225 held out\nepoch 0: held-out loss 0.0371";
    assert!(log.starts_with(start), "{log}");
}

#[test]
fn with_the_rules_forgotten_every_game_evaluates_as_chess() {
    let folder = tempfile::tempdir().unwrap();
    let plain = folder.path().join("plain");
    succeed(&[
        "train",
        SAMPLE_GAMES,
        "--epochs",
        "0",
        "--from",
        SAMPLE_NETWORK,
        "--forget-rules",
        "--out",
        text(&plain),
    ]);
    let chess = evaluation(SAMPLE_NETWORK, "chess");
    for game in ["dynamic", "filesharing", "nimble"] {
        assert_ne!(evaluation(SAMPLE_NETWORK, game), chess);
        assert_eq!(evaluation(text(&plain), game), chess);
    }
}

#[test]
fn a_wrong_network_is_refused_and_the_old_one_stays() {
    let transcript = pipe(&format!(
        "eval ; setoption name EvalFile value {SAMPLE_GAMES} ; setoption name EvalFile value . ; eval"
    ));
    assert_eq!(transcript.errors().len(), 2);
    assert!(transcript.errors().iter().all(|error| error.contains("not a Steeplechase network")));
    let evaluations = transcript.after("Final evaluation: ");
    assert_eq!(evaluations[0], evaluations[1]);
}

#[test]
fn train_overwrites_nothing_but_a_network() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games");
    fs::copy(SAMPLE_GAMES, &games).unwrap();
    let refusal = fail(&["train", text(&games), "--epochs", "1", "--out", text(&games)]);
    assert!(refusal.contains("not a Steeplechase network"), "{refusal}");
    assert_eq!(fs::read(games).unwrap(), fs::read(SAMPLE_GAMES).unwrap());
}

#[cfg(unix)]
#[test]
fn the_last_epoch_outlasts_a_network_that_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    let [data, out] = ["data", "net"].map(|name| folder.path().join(name));
    assert!(std::process::Command::new("mkfifo").arg(&data).status().unwrap().success());
    let train = ["train", text(&data), "--width", "128", "--epochs", "1", "--out", text(&out)];
    // The run has checked `out` by the time that it reads its data.
    let (obstacle, pipe) = (out.clone(), data.clone());
    let feeder = std::thread::spawn(move || {
        let mut pipe = fs::File::create(pipe).unwrap();
        fs::create_dir(obstacle).unwrap();
        std::io::copy(&mut fs::File::open(SAMPLE_GAMES).unwrap(), &mut pipe).unwrap();
    });
    assert!(fail(&train).contains("cannot save to"));
    feeder.join().unwrap();
    fs::remove_dir(&out).unwrap();
    fs::remove_file(&data).unwrap();
    fs::copy(SAMPLE_GAMES, &data).unwrap();
    let log = succeed(&train);
    assert!(log.contains("epoch 1: ") && !log.contains("training loss"), "{log}");
}

#[test]
fn data_that_is_cut_damaged_or_given_twice_is_named_with_the_place() {
    let folder = tempfile::tempdir().unwrap();
    let [data, out] = ["data", "net"].map(|name| folder.path().join(name));
    let sample = fs::read(SAMPLE_GAMES).unwrap();
    let second = 20 + u32::from_le_bytes(sample[12..16].try_into().unwrap()) as usize;
    let train = |bytes: &[u8], more: &[&str]| {
        fs::write(&data, bytes).unwrap();
        let mut command = steeplechase(&["train", "--width", "128", "--epochs", "0"]);
        let output = command.arg("--out").arg(&out).args(more).arg(&data).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.contains(text(&data)), "{errors}");
        (output.status.success(), errors)
    };
    let (has_trained, warning) = train(&sample[..second + 30], &[]);
    assert!(has_trained && warning.contains(&format!("cut off in the game at byte {second}")));
    // The first of these makes the game seem to run past the end of the file.
    for place in [second + 1, second + 5, second + 30] {
        let mut damaged = sample.clone();
        damaged[place] ^= 0x80;
        let cause = format!("at byte {second} is damaged");
        assert!(matches!(train(&damaged, &[]), (false, error) if error.contains(&cause)));
        assert!(fail(&["datagen", "--out", text(&data), "--positions", "1"]).contains(text(&data)));
        assert!(fs::read(&data).unwrap() == damaged);
    }
    for (bytes, other) in [(&sample[..], text(&data)), (&sample[..second], SAMPLE_GAMES)] {
        assert!(matches!(train(bytes, &[other]), (false, error) if error.contains("count twice")));
    }
}

#[test]
fn datagen_warns_when_it_goes_on_with_other_labels() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games");
    let warns = |more: &[&str]| {
        let output = steeplechase(&datagen(&out, "100", more)).output().unwrap();
        String::from_utf8(output.stderr).unwrap().contains("was begun with another")
    };
    assert_eq!([warns(&[]), warns(&[]), warns(&["--nodes", "1"])], [false, false, true]);
}

#[test]
fn datagen_writes_for_bullet_and_replaces_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let [out, export] = ["games", "export"].map(|name| folder.path().join(name));
    let command = datagen(&out, "300", &["--bullet", text(&export)]);
    for _ in 0..2 {
        let log = succeed(&command);
        let positions = fs::read(&export).unwrap().len() / 32;
        assert!(
            positions > 150 && log.contains(&format!("has the {positions} quiet ones")),
            "{log}"
        );
    }
    let games = fs::read(&out).unwrap();
    assert!(fail(&datagen(&out, "300", &["--bullet", text(&out)])).contains("not bullet's data"));
    assert_eq!(fs::read(&out).unwrap(), games);
    assert!(fail(&[&command[..], &["--variant", "nimble"]].concat()).contains("only orthodox"));
}

#[test]
fn a_network_of_the_first_format_grows_into_the_second_with_the_same_values() {
    let folder = tempfile::tempdir().unwrap();
    let [grown, other] = ["grown", "other"].map(|name| folder.path().join(name));
    let train = ["train", SAMPLE_GAMES, "--epochs", "0", "--from"];
    let larger = ["--width", "256", "--king-buckets", "8", "--threats", "--out", text(&grown)];
    succeed(&[&train[..], &[SAMPLE_NETWORK], &larger].concat());
    assert_eq!(evaluation(text(&grown), "dynamic+filesharing+nimble"), "-0.28 (white side)");
    let refusal =
        fail(&[&train[..], &[text(&grown), "--width", "128", "--out", text(&other)]].concat());
    assert!(refusal.contains("(768x8 + threats -> 256)x2 -> 1 cannot grow"), "{refusal}");
}
