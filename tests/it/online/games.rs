//! Challenges and play.

use std::collections::HashSet;

use super::*;

#[test]
fn a_friend_joins_by_the_link_and_the_game_keeps_its_page() {
    let site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({"game": "dynamic"}));
    let (stranger, id) = (Person::default(), duel.id.clone());
    let mut watcher = stranger.join(&site, &id);
    assert_eq!(
        [&duel.white.side, &duel.black.side, &watcher.side],
        [&json!("white"), &json!("black"), &json!(null)]
    );
    assert!(stranger.get(&site, &format!("/g/{id}")).text.contains("online/game.js"));
    stranger.get(&site, &format!("games/{id}/pgn")).assert_refused(409, "not over");
    duel.play("f3 e5 g4 Qh4");
    assert_eq!(watcher.ending(), "Black wins by checkmate");
    drop((duel, watcher));

    assert_eq!(stranger.join(&site, &id).moves, ["f3", "e5", "g4", "Qh4#"]);
    let pgn = stranger.get(&site, &format!("games/{id}/pgn")).text;
    let record = steeplechase::notation::pgn::Reader::from_text(&pgn)
        .next()
        .unwrap()
        .unwrap()
        .record()
        .unwrap();
    assert_eq!(
        (record.game.start().rules().to_string(), record.outcome.to_string()),
        ("dynamic".into(), "0-1".into())
    );
    assert!(record.tags.get("Site").unwrap().ends_with(&format!("/g/{id}")), "{pgn}");
    stranger.get(&site, "games/nothing").assert_refused(404, "no such game");
    assert_eq!(stranger.try_join(&site, "nothing").err(), Some(404));
}

#[test]
fn the_lobby_lists_what_can_be_joined_and_what_waits_for_you() {
    let site = Site::start(&[]);
    let [mut host, mut guest] = <[Person; 2]>::default();
    let ids = |person: &Person, list: &str| -> Vec<Value> {
        let lobby = person.get(&site, "lobby").json();
        lobby[list].as_array().unwrap().iter().map(|game| game["id"].clone()).collect()
    };
    host.challenge(&site, json!({"pace": {"days": 1}}));
    let slow = host.challenge(&site, json!({"isListed": true, "pace": {"days": 3}}));
    let live = host.challenge(&site, json!({"isListed": true}));
    assert_eq!(ids(&guest, "challenges"), [slow.as_str()]);
    guest.accept(&site, &live).assert_refused(409, "challenger is away");
    let mut waiting = host.join(&site, &live);
    assert_eq!(ids(&guest, "challenges"), [live.as_str(), &slow]);
    host.post(&site, &format!("games/{live}/cancel"), json!({})).json();
    waiting.until_closed();

    guest.accept(&site, &slow).json();
    assert!(ids(&guest, "challenges").is_empty());
    assert_eq!(ids(&Person::default(), "playing"), [slow.as_str()]);
    let due = |person: &Person| {
        person.get(&site, "lobby").json()["own"][0]["dueIn"].as_u64().map(|time| time / 86_400_000)
    };
    assert!(matches!((due(&host), due(&guest)), (Some(2 | 3), None)));
    let mut white = host.join(&site, &slow);
    white.act("move e4");
    white.until(|state| state["turn"] == 1);
    assert!(matches!((due(&host), due(&guest)), (None, Some(2 | 3))));
}

#[test]
fn the_server_runs_the_set_up_and_draws_the_lots() {
    let site = Site::start(&["--limit-scale", "10"]);
    let (mut faces, mut sides) = (HashSet::new(), HashSet::new());
    // A fair toss fails this once in 2^39 runs.
    for _ in 0..40 {
        let mut duel = Duel::of_guests(&site, json!({"game": "jockey"}));
        duel.play("a1 f8");
        assert_eq!(duel.black.moves, ["B@a1", "B@f8", "B@f1"]);
        duel.play("b8 g1 c8 h1");
        assert_eq!(
            (duel.white.moves.len(), duel.white.state["coin"].as_array().unwrap().len()),
            (8, 2)
        );
        faces.insert(duel.white.moves[7].clone());

        let mut host = Person::default();
        let id = host.challenge(&site, json!({"side": null, "pace": {"days": 1}}));
        Person::default().accept(&site, &id).json();
        sides.insert(host.join(&site, &id).side);
        if faces.len() + sides.len() == 4 {
            return;
        }
    }
    panic!("only {faces:?} and {sides:?}");
}

#[test]
fn offers_need_consent() {
    let site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({}));
    duel.play("e4 e5 Ba6");
    duel.white.act("offer take-back");
    duel.black.until(|state| state["offer"] == json!({"by": "white", "kind": "take-back"}));
    duel.change(false, "accept take-back");
    assert_eq!(duel.white.moves, ["e4", "e5"]);

    duel.white.act("offer draw");
    duel.black.until(|state| state["offer"]["kind"] == "draw");
    duel.black.act("decline draw");
    duel.black.until(|state| state["offer"].is_null());
    duel.white.assert_refused("offer draw", "already");
    duel.black.act("offer draw");
    duel.white.until(|state| state["offer"]["by"] == "black");
    duel.white.assert_refused("offer draw", "already");
    duel.white.act("accept draw");
    assert_eq!(duel.black.ending(), "Draw by agreement");

    duel.black.act("offer rematch");
    duel.white.until(|state| state["offer"]["kind"] == "rematch");
    duel.black.assert_refused("accept rematch", "does not stand");
    duel.white.act("accept rematch");
    let next = duel.black.until(|state| !state["rematch"].is_null())["rematch"].clone();
    duel.white.assert_refused("offer rematch", "no rematch");
    let mut again = duel.people[1].join(&site, next.as_str().unwrap());
    assert_eq!(again.side, "white");
    again.act("abort");
    assert_eq!(again.ending(), "The game was aborted");
}

#[test]
fn a_repeated_or_late_message_does_nothing() {
    let site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({}));
    duel.play("Nf3 Nf6 Ng1 Ng8 e4");
    duel.white.act("offer take-back");
    duel.black.until(|state| !state["offer"].is_null());
    duel.change(false, "accept take-back");
    // Each of these would be legal now.
    for (turn, action) in [(0, "move Nf3"), (4, "move e4"), (5, "resign"), (7, "offer draw")] {
        duel.white.act_in(turn, action);
        duel.white.assert_refusal("moved on");
    }
    duel.white.assert_refused("abort", "cannot be aborted");
    duel.white.assert_refused("move e5", "not legal");
    duel.play("d4");
    assert_eq!(duel.black.moves, ["Nf3", "Nf6", "Ng1", "Ng8", "d4"]);
    duel.black.act("resign");
    assert_eq!(duel.white.ending(), "White wins by resignation");
    duel.white.assert_refused("resign", "over");
}

#[test]
fn the_server_calls_the_flag() {
    let site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({"pace": {"seconds": 1, "increment": 0}}));
    duel.play("e4 e5");
    assert_eq!(duel.black.ending(), "Black wins on time");
    assert_eq!(duel.black.state["clocks"], json!({"white": 0, "black": 1000}));
}

#[test]
fn a_slow_network_is_allowed_for_up_to_half_a_second() {
    let site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({}));
    duel.play("e4 e5");
    // A client answers a ping only while it reads, so this one's round trip is a second or more.
    while !duel.white.socket.read().unwrap().is_ping() {}
    std::thread::sleep(std::time::Duration::from_secs(1));
    duel.white.socket.flush().unwrap();
    duel.play("Nf3");
    let db = site.open_db();
    let event = |number: u8| -> (i64, String) {
        let query = "SELECT time, event FROM events WHERE number = ?";
        db.query_row(query, [number], |row| row.try_into()).unwrap()
    };
    assert_eq!(event(2).1, "move g1f3 500");
    assert_eq!(duel.white.state["clocks"]["white"], 600_000 - (event(2).0 - event(1).0) + 500);
}

#[test]
fn a_game_is_claimed_only_from_one_who_has_been_gone_long_enough() {
    for wait in ["3600", "1"] {
        let site = Site::start(&["--claim-after", wait]);
        let mut duel = Duel::of_guests(&site, json!({}));
        duel.play("e4 e5");
        let Duel { mut white, black, .. } = duel;
        white.assert_refused("claim", "is here");
        drop(black);
        assert!(
            white.until(|state| state["isHere"]["black"] == false)["claimIn"]["black"].is_u64()
        );
        if wait == "1" {
            std::thread::sleep(std::time::Duration::from_millis(1100));
            white.act("claim");
            assert_eq!(white.ending(), "White wins by abandonment");
        } else {
            white.assert_refused("claim", "not been gone for long enough");
        }
    }
}

#[test]
fn the_engine_plays_and_answers_offers() {
    let site = Site::start(&[]);
    let mut person = Person::default();
    let id = person.challenge(&site, json!({"game": "nimble", "side": "black", "level": 0}));
    Person::default().accept(&site, &id).assert_refused(409, "taken up");
    let mut black = person.join(&site, &id);
    black.until(|state| state["turn"] == 1);
    black.act("move h6");
    black.until(|state| state["turn"] == 3);
    black.act("offer draw");
    black.act("offer take-back");
    assert!(black.until(|state| state["turn"] == 4)["ending"].is_null());
    assert_eq!(black.moves.len(), 1);
    black.act("resign");
    black.act("offer rematch");
    black.until(|state| state["rematch"].is_string());
    assert!(person.get(&site, "export").text.contains("[White \"Steeplechase level 0\"]"));
}

#[test]
fn a_placement_and_a_first_move_have_a_countdown_and_can_be_called_off() {
    let site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({"game": "jockey"}));
    duel.play("a1 f8");
    let state = &duel.white.state;
    assert!(state["freeTime"].as_u64().is_some_and(|time| time <= 60_000), "{state}");
    duel.white.act("abort");
    assert_eq!(duel.black.ending(), "The game was aborted");
}

#[test]
fn a_client_that_closes_its_socket_gets_a_close_frame_in_reply() {
    let site = Site::start(&[]);
    let mut socket = Duel::of_guests(&site, json!({})).white.socket;
    socket.close(None).unwrap();
    while !socket.read().unwrap().is_close() {}
}
