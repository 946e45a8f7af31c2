use super::Points::*;
use super::*;

fn sprt(elo0: f64, elo1: f64, model: Model) -> Sprt {
    Sprt::new(elo0, elo1, 0.05, 0.05, model).unwrap()
}

fn of_games(wins: u64, losses: u64, draws: u64) -> Tally {
    Tally { games: [losses, draws, wins], ..Tally::default() }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 0.01, "{actual} is not {expected}");
}

#[test]
fn the_llr_agrees_with_fastchess() {
    for (pairs, elo0, elo1, model, expected) in [
        ([365, 16618, 36229, 16974, 390], 0.0, 2.0, Model::Normalized, 2.2504),
        ([0, 0, 0, 0, 5550], 0.0, 5.0, Model::Normalized, 111.7976),
        ([34, 54, 63, 64, 75], 0.0, 10.0, Model::Normalized, 2.4837),
        ([223, 9863, 21279, 10037, 246], 0.5, 2.5, Model::Logistic, -3.0744),
    ] {
        let tally = Tally::of_pairs(pairs);
        assert_near(sprt(elo0, elo1, model).llr(&tally, Unit::Pairs), expected);
        assert_near(sprt(-elo1, -elo0, model).llr(&tally.flipped(), Unit::Pairs), -expected);
    }
}

#[test]
fn without_draws_the_logistic_llr_is_walds() {
    let chance = 1.0 / (1.0 + 10f64.powf(-20.0 / 400.0));
    let expected = 600.0 * (chance / 0.5).ln() + 400.0 * ((1.0 - chance) / 0.5).ln();
    assert_near(
        sprt(0.0, 20.0, Model::Logistic).llr(&of_games(600, 400, 0), Unit::Games),
        expected,
    );
}

#[test]
fn elo_agrees_with_fastchess() {
    for (tally, unit, expected) in [
        (
            Tally::of_pairs([34, 54, 63, 64, 75]),
            Unit::Pairs,
            [55.580, 27.653, 57.936, 28.275, 100.0],
        ),
        (of_games(136, 96, 111), Unit::Games, [40.702, 30.427, 49.768, 36.768, 99.60]),
    ] {
        let e = tally.estimate(unit);
        let actual = [e.elo, e.elo_margin, e.nelo, e.nelo_margin, 100.0 * e.los];
        actual
            .into_iter()
            .zip(expected)
            .for_each(|(actual, expected)| assert_near(actual, expected));
    }
}

#[test]
fn the_llr_is_finite_under_any_bounds() {
    let elos = [-1e300, -5000.0, -400.0, -5.0, 0.0, 1e-9, 2.0, 150.0, 1000.0, 1e300];
    let most = u64::MAX;
    let all_pairs = [
        [144, 3, 1, 0, 0],
        [900, 0, 0, 0, 0],
        [0, 0, 77, 0, 0],
        [0; 5],
        [0, 0, 0, 0, most],
        [0, 0, most, 0, 0],
    ];
    for model in [Model::Normalized, Model::Logistic] {
        for bounds in elos.windows(2).chain([&[-1e300, 1e300][..]]) {
            for pairs in all_pairs {
                let llr =
                    sprt(bounds[0], bounds[1], model).llr(&Tally::of_pairs(pairs), Unit::Pairs);
                assert!(llr.is_finite(), "{model} {bounds:?} {pairs:?}");
                assert!(pairs[0] < 900 || llr < 1e-6, "{model} {bounds:?}: losses gave {llr}");
            }
        }
    }
}

#[test]
fn a_test_that_makes_no_sense_is_refused() {
    for [elo0, elo1, alpha, beta] in [
        [2.0, 2.0, 0.05, 0.05],
        [f64::NAN, 2.0, 0.05, 0.05],
        [0.0, f64::INFINITY, 0.05, 0.05],
        [0.0, 2.0, 0.0, 0.05],
        [0.0, 2.0, 0.5, 0.5],
    ] {
        assert!(Sprt::new(elo0, elo1, alpha, beta, Model::Logistic).is_err());
    }
    assert!("gaussian".parse::<Model>().is_err());
}

#[test]
fn the_lines_are_those_that_scripts_parse() {
    let mut tally = Tally::default();
    for (first, second) in [(Win, Win), (Win, Loss), (Loss, Win), (Loss, Loss)] {
        tally.add_pair(first, second);
    }
    assert_eq!(
        lines::summary(&tally, Unit::Pairs),
        "Elo: 0.00 +/- 296.58, nElo: 0.00 +/- 240.76\n\
         LOS: 50.00 %, DrawRatio: 50.00 %, PairsRatio: 1.00\n\
         Games: 8, Wins: 4, Losses: 4, Draws: 0, Points: 4.0 (50.00 %)\n\
         Ptnml(0-2): [1, 0, 2, 0, 1], WL/DD Ratio: inf\n"
    );
    let test = sprt(0.0, 150.0, Model::Normalized);
    assert_eq!(lines::llr(&test, 3.07), "LLR: 3.07 (104.3%) (-2.94, 2.94) [0.00, 150.00]");
    assert!(lines::llr(&test, -1.0).starts_with("LLR: -1.00 (-34.0%)"));
    assert_eq!([-2.95, 2.94].map(|llr| test.verdict(llr)), [Some(Hypothesis::H0), None]);
    assert_eq!(
        lines::verdict(&test, test.verdict(3.07).unwrap()),
        "SPRT ([0.00, 150.00]) completed - H1 was accepted"
    );
}

#[test]
fn a_ranking_puts_the_strongest_first() {
    let players =
        [("idle", Tally::default()), ("weak", of_games(1, 3, 0)), ("strong", of_games(3, 1, 0))];
    let table = lines::ranking(&players, Unit::Games);
    let rows: Vec<Vec<_>> =
        table.lines().map(|row| row.split_whitespace().take(3).collect()).collect();
    assert_eq!(
        rows[1..],
        [["1", "strong", "190.85"], ["2", "weak", "-190.85"], ["3", "idle", "nan"]]
    );
}
