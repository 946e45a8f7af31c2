//! One damaged value in the database harms at most its own game.

use super::*;

const HOUR: i64 = 3_600_000;

/// Kills the server, changes its database, and starts it again.
fn restart_after(site: &mut Site, change: &str) {
    site.kill();
    assert_eq!(site.open_db().execute(change, []).unwrap(), 1, "{change}");
    site.restart();
}

/// A site that has been up for a day, so that a time can be too early.
fn old_site() -> Site {
    let mut site = Site::start(&[]);
    restart_after(&mut site, &format!("UPDATE uptime SET time = 24 * {HOUR}"));
    site
}

/// Waits until the clocks run, checks that no time is lost, and plays on.
#[track_caller]
fn assert_goes_on(site: &Site, duel: &mut Duel, moves: &str) {
    duel.rejoin(site);
    let state = duel.white.until(|state| state["running"] == "white" || !state["ending"].is_null());
    assert!(state["clocks"]["white"].as_u64().unwrap() > 500_000, "{state}");
    duel.play(moves);
}

#[test]
fn a_damaged_game_is_named_and_the_others_go_on() {
    let (last, most) = ("WHERE game = 2 AND number = 2", i64::MAX);
    let live = json!({"seconds": 600, "increment": 0});
    let cases = [
        (&live, format!("UPDATE events SET time = time + {HOUR} {last}")),
        (&live, format!("UPDATE events SET time = {most} {last}")),
        (&live, format!("UPDATE events SET time = -1 {last}")),
        (&live, "UPDATE events SET time = 0 WHERE game = 2 AND number = 1".into()),
        (&live, format!("UPDATE games SET date = {most} WHERE id = 2")),
        (&live, "UPDATE games SET began = 0 WHERE id = 2".into()),
        (&live, "UPDATE games SET fen = 'damaged' WHERE id = 2".into()),
        // This move would have come in time.
        (&json!({"days": 3}), format!("UPDATE events SET time = time + {HOUR} {last}")),
    ];
    std::thread::scope(|scope| {
        for (pace, change) in &cases {
            scope.spawn(move || {
                let mut site = old_site();
                let mut sound = Duel::of_guests(&site, json!({}));
                let mut damaged = Duel::of_guests(&site, json!({"pace": pace}));
                sound.play("e4 e5");
                damaged.play("d4 d5 c4");
                restart_after(&mut site, change);
                assert_goes_on(&site, &mut sound, "Nf3");
                let log = site.log();
                assert!(log.contains(&damaged.id) && !log.contains(&sound.id), "{change}: {log}");
                let ended = "SELECT count(*) FROM games WHERE ending IS NOT NULL";
                assert_eq!(
                    site.open_db().query_row(ended, [], |row| row.get(0)),
                    Ok(0),
                    "{change}"
                );
            });
        }
    });
}

#[test]
fn a_damaged_uptime_costs_nobody_time() {
    let mut site = old_site();
    let mut duels = [(); 2].map(|()| Duel::of_guests(&site, json!({})));
    duels.iter_mut().for_each(|duel| duel.play("e4 e5"));
    for (time, moves) in [(25 * HOUR, "a3 a6"), (i64::MAX, "b3 b6"), (-1, "c3 c6")] {
        restart_after(&mut site, &format!("UPDATE uptime SET time = {time}"));
        duels.iter_mut().for_each(|duel| assert_goes_on(&site, duel, moves));
        assert!(site.log().contains("uptime is damaged") && !site.log().contains("game "));
    }
}

#[test]
fn a_game_that_begins_just_before_a_kill_is_not_taken_for_damaged() {
    let mut site = Site::start(&[]);
    // As after a long time with no game.
    std::thread::sleep(std::time::Duration::from_millis(5500));
    Duel::of_guests(&site, json!({}));
    site.restart();
    assert_eq!(site.log(), "");
}

#[test]
fn a_history_leaves_out_only_its_damaged_games() {
    let site = Site::start(&[]);
    let people = ["Ann", "Bob"].map(|name| Person::registered(&site, name));
    let ids = [(); 4].map(|()| {
        let mut duel = Duel::between(&site, people.clone(), json!({"isRated": true}));
        duel.play("f3 e5 g4 Qh4");
        duel.id
    });
    let changes = format!(
        "UPDATE games SET fen = 'damaged' WHERE id = 2;
        UPDATE games SET ending = replace(ending, 'e7e5', 'e7e4') WHERE id = 3;
        UPDATE ratings SET date = {} WHERE player = 1;
        UPDATE ratings SET rules = 'damaged' WHERE player = 2",
        i64::MIN
    );
    site.open_db().execute_batch(&changes).unwrap();
    let history = people[0].get(&site, "history").json();
    let listed: Vec<_> = history["games"].as_array().unwrap().iter().map(|it| &it["id"]).collect();
    assert_eq!(listed, [&json!(ids[3]), &json!(ids[2]), &json!(ids[0])]);
    assert_eq!(people[1].get(&site, "history").json()["ratings"], json!([]));

    let export = people[0].get(&site, "export").text;
    let games = steeplechase::notation::pgn::Reader::from_text(&export);
    assert_eq!(games.filter_map(|game| game.ok()?.record().ok()).count(), 2, "{export}");
    assert_eq!(export.matches("% A game that is damaged").count(), 2, "{export}");
    for id in &ids[1..3] {
        people[0].get(&site, &format!("games/{id}")).assert_refused(500, "is damaged");
        assert!(site.log().contains(id));
    }
}

#[test]
fn a_game_that_cannot_be_stored_stops_no_other_clock() {
    let site = Site::start(&[]);
    let [mut damaged, mut sound] = [(); 2].map(|()| Duel::of_guests(&site, json!({})));
    damaged.play("e4 e5");
    sound.play("e4 e5");
    site.open_db()
        .execute("UPDATE events SET number = 2 WHERE game = 1 AND number = 1", [])
        .unwrap();
    damaged.white.assert_refused("move d4", "constraint");
    Person::default().get(&site, "/health").json();
    sound.play("d4");
    assert_eq!(sound.white.state["running"], "black");
}
