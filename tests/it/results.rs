//! `steeplechase stats`.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{fail, steeplechase, succeed};
use crate::files::{games, save};

fn as_json(args: &[&str]) -> Value {
    serde_json::from_str(&succeed(&[&["stats", "--json"], args].concat())).unwrap()
}

#[track_caller]
fn assert_near(figure: &Value, expected: f64, tolerance: f64) {
    assert!((figure.as_f64().unwrap() - expected).abs() <= tolerance, "{figure} is not {expected}");
}

#[test]
fn stats_pairs_games_across_files() {
    let folder = TempDir::new().unwrap();
    let first =
        save(&folder, "1.pgn", games("1 new old 1-0, 2 new old 1-0, 1 old new 0-1, 4 old new 1-0"));
    let second = save(
        &folder,
        "2.pgn",
        games("3 old new 1/2-1/2, 3 new old 0-1, 2 old new 1-0, 5 new old *"),
    );
    let output = steeplechase(&["stats", &first, &second]).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.starts_with("Results of new vs old:\nElo: 58.45 +/- "), "{report}");
    assert!(report.ends_with(
        "Games: 6, Wins: 3, Losses: 2, Draws: 1, Points: 3.5 (58.33 %)\n\
         Ptnml(0-2): [0, 1, 1, 0, 1], WL/DD Ratio: inf\n"
    ));
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "warning: games with no result are left out: 1\n\
         warning: games with no return game in the same round are left out: 1\n"
    );
    assert!(succeed(&["stats", &first, &second, "--player", "old"]).contains("[1, 0, 1, 1, 0]"));
    let singly = succeed(&["stats", &first, &second, "--single-games"]);
    assert!(singly.ends_with("Games: 7, Wins: 3, Losses: 3, Draws: 1, Points: 3.5 (50.00 %)\n"));
}

#[test]
fn stats_ranks_more_than_two_players() {
    let folder = TempDir::new().unwrap();
    let file = save(&folder, "a.pgn", games("? a b 0-1, ? b a 1/2-1/2, ? c a 0-1, ? c b 0-1"));
    let table = succeed(&["stats", &file]);
    let names: Vec<_> =
        table.lines().take(4).map(|row| row.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!(names, ["Name", "b", "a", "c"]);
    // `c` has lost every game, and `b` has scored 75% against `a`: 202 ln 3 / ln (76/24) apart.
    assert!(
        table.ends_with(
            "
Ratings, with 95% margins against their average:
   # Name        Rating           +/-    Points    Games      1      2      3
   1 b             96.3         161.9       2.5        3      -  1.5/2  1.0/1
   2 a            -96.3         161.9       1.5        3  0.5/2      -  1.0/1
   3 c        no points                     0.0        2  0.0/1  0.0/1      -
"
        ),
        "{table}"
    );
    assert!(!table.contains("nan") && !table.contains("inf"), "{table}");
    assert!(fail(&["stats", &file, "--sprt", "0,5"]).contains("name one with --player"));
}

#[test]
fn results_that_fit_no_rating_say_why() {
    let folder = TempDir::new().unwrap();
    let file =
        save(&folder, "a.pgn", tournament(&[("a", "b", [20, 0, 0]), ("b", "c", [20, 0, 0])]));
    let table = succeed(&["stats", &file]);
    let counts = ["all points", "no rating", "no points"].map(|words| table.matches(words).count());
    assert_eq!(counts, [2, 1, 2], "{table}");
}

#[test]
fn stats_takes_counts() {
    assert_eq!(
        succeed(&["stats", "--ptnml", "[34, 54, 63, 64, 75]", "--sprt", "0,10"]),
        "Elo: 55.58 +/- 27.65, nElo: 57.94 +/- 28.28\n\
         LOS: 100.00 %, DrawRatio: 21.72 %, PairsRatio: 1.58\n\
         Ptnml(0-2): [34, 54, 63, 64, 75]\n\
         LLR: 2.48 (84.4%) (-2.94, 2.94) [0.00, 10.00]\n"
    );
    let counts = "223,9863,21279,10037,246";
    let report = succeed(&["stats", "--ptnml", counts, "--sprt", "0.5,2.5", "--model", "logistic"]);
    assert!(report.contains("LLR: -3.07 ") && report.ends_with("completed - H0 was accepted\n"));
    assert!(succeed(&["stats", "--ptnml", counts, "--sprt", "-3,1"]).contains("[-3.00, 1.00]"));
}

#[test]
fn stats_refuses_what_would_mislead() {
    let folder = TempDir::new().unwrap();
    let file = save(&folder, "a.pgn", games("1 a b 1-0"));
    for (args, cause) in [
        (&[&*file, &file][..], "is given twice"),
        (&[&file, "--player", "c"], "the players are a, b"),
        (&[&file, "--sprt", "5,0"], "with elo0 the lower"),
        (&["--ptnml", "1,2,3"], "expected 5 numbers"),
        (&["--ptnml", "0,0,0,0,0"], "holds no pairs"),
        (&["--ptnml", "1,2,3,4,5", "--sprt", "0,5", "--model", "bayesian"], "needs single games"),
        (&["no-such-file.pgn"], "no-such-file.pgn: "),
        (&[&save(&folder, "b.pgn", "")], "no finished game"),
        (&[&save(&folder, "c.pgn", games("1 a a 1-0"))], "c.pgn, line 1: both players are called"),
        (&[&save(&folder, "d.pgn", "\nsome text")], "d.pgn, line 2: expected a game of PGN"),
        (&[&save(&folder, "e.pgn.gz", b"\x1f\x8b\x08")], "gzip data is cut"),
    ] {
        let error = fail(&[&["stats"], args].concat());
        assert!(error.contains(cause), "{error}");
    }
}

/// Games in no pairs: each row is two players, and the first one's wins, draws and losses.
fn tournament(rows: &[(&str, &str, [usize; 3])]) -> String {
    let meeting = |&(first, second, counts): &(&str, &str, [usize; 3])| {
        let results = ["1-0", "1/2-1/2", "0-1"].into_iter().zip(counts);
        results
            .map(|(result, count)| games(&format!("? {first} {second} {result}")).repeat(count))
            .collect::<String>()
    };
    rows.iter().map(meeting).collect()
}

#[test]
fn ratings_agree_with_ordo() {
    let folder = TempDir::new().unwrap();
    let rows = [
        ("a", "b", [30, 40, 10]),
        ("c", "a", [2, 9, 49]),
        ("b", "c", [11, 6, 3]),
        ("c", "d", [70, 20, 10]),
        ("d", "e", [1, 1, 3]),
        ("e", "a", [0, 1, 39]),
    ];
    let file = save(&folder, "a.pgn", tournament(&rows));
    // As Ordo gives them with `-a 0`.
    let ordo = [("a", 325.14), ("b", 218.05), ("c", -17.07), ("e", -256.06), ("d", -270.05)];
    let (list, anchored) =
        (as_json(&[&file]), as_json(&[&file, "--anchor", "c", "--anchor-rating", "2500"]));
    for (rank, (name, rating)) in ordo.into_iter().enumerate() {
        assert_eq!(list["ratings"]["players"][rank]["name"], name);
        assert_near(&list["ratings"]["players"][rank]["rating"], rating, 0.1);
        assert_near(
            &anchored["ratings"]["players"][rank]["rating"],
            2500.0 + rating - ordo[2].1,
            0.2,
        );
    }
    assert_eq!(anchored["ratings"]["players"][2]["margin"], 0.0);
    assert!(fail(&["stats", &file, "--anchor", "z"]).contains("no player is called \"z\""));
}

#[test]
fn the_margin_of_a_rating_is_that_of_the_elo_between_two_players() {
    let folder = TempDir::new().unwrap();
    let pairs =
        [("1-0", "1-0", 90), ("1-0", "0-1", 60), ("1/2-1/2", "1-0", 50), ("0-1", "1/2-1/2", 40)];
    let pair =
        |(first, second, count)| games(&format!("1 a b {first}, 1 b a {second}")).repeat(count);
    let file = save(&folder, "a.pgn", pairs.map(pair).concat());
    for unit in [&[][..], &["--single-games"]] {
        let report = as_json(&[&[&file, "--anchor", "b"], unit].concat());
        let on_ordos_scale = |name| 1.0088 * report["results"][name].as_f64().unwrap();
        assert_near(&report["ratings"]["players"][0]["rating"], on_ordos_scale("elo"), 0.01);
        assert_near(&report["ratings"]["players"][0]["margin"], on_ordos_scale("elo_margin"), 0.1);
    }
}

#[test]
fn players_that_cannot_be_compared_get_no_rating() {
    let folder = TempDir::new().unwrap();
    let rows = [
        ("a", "b", [0, 2, 0]),
        ("b", "c", [0, 2, 0]),
        ("x", "y", [2, 0, 1]),
        ("x", "a", [5, 0, 0]),
    ];
    let file = save(&folder, "a.pgn", tournament(&rows));
    let rated = |more: &[&str]| {
        let list = as_json(&[&[&*file], more].concat());
        let players = list["ratings"]["players"].as_array().unwrap().iter();
        let rated = players.filter(|player| !player["rating"].is_null());
        Value::from_iter(rated.map(|player| json!([player["name"], player["margin"].is_null()])))
    };
    assert_eq!(rated(&[]), json!([["b", true], ["c", true], ["a", true]]));
    assert_eq!(rated(&["--anchor", "y"]), json!([["x", false], ["y", false]]));
    let two = save(&folder, "b.pgn", games("1 a b 1-0, 1 b a 0-1"));
    assert!(succeed(&["stats", &two]).contains("too few games"));
}

#[test]
fn json_has_the_figures_of_the_text() {
    let report = as_json(&["--ptnml", "34,54,63,64,75", "--sprt", "0,10"]);
    assert_eq!(
        (&report["version"], &report["results"]["pairs"]),
        (&json!(1), &json!([34, 54, 63, 64, 75]))
    );
    assert_near(&report["results"]["elo"], 55.58, 0.001);
    assert_near(&report["results"]["nelo_margin"], 28.275, 0.001);
    assert_near(&report["sprt"]["llr"], 2.4837, 0.001);
    let folder = TempDir::new().unwrap();
    let report = as_json(&[&save(&folder, "a.pgn", games("1 a b 1-0, 1 b a 0-1, 2 a b *"))]);
    assert_eq!((&report["player"], &report["results"]["elo"]), (&json!("a"), &Value::Null));
    assert_eq!(
        report["ratings"]["players"][1]["opponents"],
        json!([{"name": "a", "games": 2, "wins": 0, "draws": 0, "losses": 2, "points": 0.0}])
    );
    assert_eq!(report["warnings"], json!(["games with no result are left out: 1"]));
}

#[test]
fn odd_names_and_results_cost_no_other_game() {
    let folder = TempDir::new().unwrap();
    let text = games("1 A_ B\x1b[2J\u{9b}\u{202e} 1-0, 1 B\x07[2J _A 0-1, 2 ? ? 1-0")
        .replace('_', " ")
        + &games("3 A B~[2J 1-0, 3 B~[2J A 1-0").replace('~', "\t").replacen("e4 1-0", "e4 0-1", 1)
        + "[Event \"no players\"]\n\n1. d4 1-0\n";
    let file = save(&folder, "a.pgn", text);
    let output = steeplechase(&["stats", &file, "--player", "A "]).output().unwrap();
    let [report, warnings] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(report.starts_with("Results of A vs B [2J:\n"), "{report:?} {warnings}");
    assert!(report.contains("Games: 4, Wins: 3, Losses: 1, "), "{report}");
    for part in [
        "called \"?\"",
        "line 22: the Result tag says 1-0, but the moves end with 0-1",
        "their players are left out: 1",
    ] {
        assert!(warnings.contains(part), "{warnings}");
    }
    let link = folder.path().join("link.pgn");
    std::fs::hard_link(&file, &link).unwrap();
    assert!(fail(&["stats", &file, link.to_str().unwrap()]).contains("is given twice"));
}
