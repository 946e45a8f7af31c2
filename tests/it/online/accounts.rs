//! Accounts, sessions and ratings.

use super::*;
use crate::common::{fail, succeed};

fn name_of(person: &Person, site: &Site) -> Value {
    person.get(site, "lobby").json()["name"].clone()
}

#[test]
fn a_guests_games_join_the_account() {
    let site = Site::start(&[]);
    let mut first = Duel::of_guests(&site, json!({}));
    first.play("f3 e5 g4 Qh4");
    let (old, mut ann) = (first.people[1].clone(), first.people[1].clone());
    ann.post(&site, "register", json!({"name": "Ann", "password": PASSWORD})).json();
    assert_eq!(old.get(&site, "history").json()["games"], json!([]));

    let mut second = Duel::of_guests(&site, json!({}));
    second.people[0].sign_in(&site, "ann", PASSWORD).json();
    second.white.until_closed();
    second.black.until(|state| state["players"]["white"]["name"] == "Ann");
    assert_eq!(ann.join(&site, &second.id).side, "white");
    let history = second.people[0].get(&site, "history").json();
    assert_eq!(
        (&history["games"][0]["id"], &history["games"][0]["side"]),
        (&json!(first.id), &json!("black"))
    );
    assert!(ann.get(&site, "export").text.contains("[Black \"Ann\"]"));
}

#[test]
fn a_guest_is_asked_before_signing_in_to_the_account_that_it_plays() {
    let site = Site::start(&[]);
    let mut duel =
        Duel::between(&site, [Person::registered(&site, "Ann"), Person::default()], json!({}));
    duel.play("e4 e5");
    duel.people[1].sign_in(&site, "Ann", "a guess").assert_refused(403, "is wrong");
    duel.people[1].sign_in(&site, "Ann", PASSWORD).assert_refused(428, "would give up that game");
    duel.play("d4 d5");
    let consent = json!({"name": "Ann", "password": PASSWORD, "resign": true});
    duel.people[1].post(&site, "sign-in", consent).json();
    assert_eq!(duel.white.ending(), "White wins by resignation");
    // Nobody comes to have played themselves.
    assert_eq!(duel.white.state["players"]["black"]["name"], json!(null));
}

#[test]
fn many_who_sign_up_or_in_at_once_wait_their_turn() {
    let site = Site::start(&["--behind-proxy"]);
    for route in ["register", "sign-in"] {
        let send = |number| {
            let body = json!({"name": format!("pupil{number}"), "password": PASSWORD});
            let from = format!("192.0.2.{number}");
            site::send(site.port, &path(route), &[("X-Forwarded-For", &from)], Some(&body)).unwrap()
        };
        for stream in (1..=20).map(send).collect::<Vec<_>>() {
            let answer = io::read_to_string(stream).unwrap();
            assert!(answer.contains(" 200 OK") && answer.contains("Set-Cookie"), "{answer}");
        }
    }
}

#[test]
fn a_new_game_gives_a_session_another_year() {
    let (site, mut guest) = (Site::start(&[]), Person::default());
    guest.challenge(&site, json!({}));
    let (db, cookie) = (site.open_db(), guest.cookie.clone());
    db.execute("UPDATE sessions SET expires = unixepoch() + 3600", []).unwrap();
    let answer = guest.try_challenge(&site, json!({}));
    assert!(answer.cookie() == cookie && answer.head.contains("Max-Age=31536000"), "{answer:?}");
    let days = "SELECT round((expires - unixepoch()) / 86400.0) FROM sessions";
    assert_eq!(db.query_row(days, [], |row| row.get(0)), Ok(365.0));
}

#[test]
fn names_and_passwords_are_checked() {
    let site = Site::start(&[]);
    Person::registered(&site, "Ann");
    let register = |name: &str, password: &str| {
        Person::default().post(&site, "register", json!({"name": name, "password": password}))
    };
    for name in ["", "a", "<b>", "a\"]\n[b", "Аnn", "a b", "-rf", "a\u{1b}[2J", &"a".repeat(21)] {
        register(name, PASSWORD).assert_refused(400, "a name has");
    }
    register("aNN", PASSWORD).assert_refused(409, "taken");
    register("Anonymous", PASSWORD).assert_refused(409, "taken");
    register("Bob", "seven77").assert_refused(400, "8 to 256");
    register("Bob", &"a".repeat(257)).assert_refused(400, "8 to 256");
    for (name, password) in [("Ann", "wrong"), ("Bob", PASSWORD), ("' OR 1 --", PASSWORD)] {
        Person::default().sign_in(&site, name, password).assert_refused(403, "is wrong");
    }
}

#[test]
fn secrets_are_stored_hashed_and_sent_guarded() {
    let site = Site::start(&["--public-url", "https://chess.test/"]);
    let answer =
        Person::default().post(&site, "register", json!({"name": "Ann", "password": PASSWORD}));
    assert!(answer.head.contains("; Path=/; HttpOnly; SameSite=Lax; Secure"), "{}", answer.head);
    let cookie = answer.cookie().unwrap();
    let token = cookie.strip_prefix("__Host-steeplechase=").unwrap();
    let bytes =
        ["db", "db-wal"].map(|end| std::fs::read(site.db.with_extension(end)).unwrap()).concat();
    let stored = String::from_utf8_lossy(&bytes);
    assert!(stored.contains("$argon2id$") && !stored.contains(PASSWORD) && !stored.contains(token));
}

#[test]
fn sessions_and_their_sockets_end_at_sign_out_and_with_a_new_password() {
    let site = Site::start(&[]);
    let (mut desk, mut phone) = (Person::registered(&site, "Ann"), Person::default());
    let id = desk.challenge(&site, json!({}));
    phone.sign_in(&site, "Ann", PASSWORD).json();
    let (copy, mut socket) = (phone.clone(), phone.join(&site, &id));
    phone.post(&site, "sign-out", json!({})).json();
    socket.until_closed();
    assert_eq!([name_of(&copy, &site), name_of(&desk, &site)], [json!(null), json!("Ann")]);

    phone.sign_in(&site, "Ann", PASSWORD).json();
    let (copy, mut socket) = (desk.clone(), phone.join(&site, &id));
    let change = |old| json!({"password": old, "newPassword": "another one"});
    desk.post(&site, "password", change("a guess")).assert_refused(403, "is wrong");
    desk.post(&site, "password", change(PASSWORD)).json();
    socket.until_closed();
    assert_eq!(
        [&phone, &copy, &desk].map(|it| name_of(it, &site)),
        [json!(null), json!(null), json!("Ann")]
    );
    phone.sign_in(&site, "Ann", PASSWORD).assert_refused(403, "is wrong");
    phone.sign_in(&site, "Ann", "another one").json();
}

#[test]
fn rated_games_move_the_ratings_of_their_own_game() {
    let site = Site::start(&[]);
    let mut people = ["Ann", "Bob"].map(|name| Person::registered(&site, name));
    let rated = json!({"game": "nimble", "isRated": true});
    Person::default().try_challenge(&site, rated.clone()).assert_refused(403, "needs an account");
    let id = people[0].challenge(&site, json!({"isRated": true, "pace": {"days": 1}}));
    Person::default().accept(&site, &id).assert_refused(403, "needs an account");
    for (terms, action) in [(&rated, "abort"), (&json!({}), "resign"), (&rated, "resign")] {
        let mut duel = Duel::between(&site, people.clone(), terms.clone());
        duel.white.act(action);
        duel.white.ending();
    }
    // Glicko-2 gives 162 points for a win between two new players.
    let standing = |name, points| {
        let rating = json!({"points": points, "isProvisional": true});
        json!({"name": name, "game": "nimble", "title": "Jack-be-Nimble Chess", "games": 1, "rating": rating})
    };
    assert_eq!(
        people[0].get(&site, "leaders").json(),
        json!([[standing("Bob", 1662), standing("Ann", 1338)]])
    );
    assert_eq!(people[0].get(&site, "history").json()["ratings"], json!([standing("Ann", 1338)]));
    assert!(people[0].get(&site, "export").text.contains("[BlackRatingDiff \"+162\"]"));
}

#[test]
fn an_idle_leader_sinks_below_one_who_plays() {
    let site = Site::start(&[]);
    let people = ["Ann", "Bob"].map(|name| Person::registered(&site, name));
    let mut duel = Duel::between(&site, people, json!({"isRated": true}));
    duel.black.act("resign");
    duel.black.ending();
    let db = site.open_db();
    let leader_after = |change| {
        db.execute(change, []).unwrap();
        Person::default().get(&site, "leaders").json()[0][0]["name"].clone()
    };
    assert_eq!(
        leader_after("UPDATE ratings SET deviation = 50, rating = rating / 10 + 1400"),
        "Ann"
    );
    // A year takes the deviation from 50 to 90, which outweighs her lead of 32.
    let a_year_ago = "UPDATE ratings SET date = date - 365 * 86400 WHERE rating > 1550";
    assert_eq!(leader_after(a_year_ago), "Bob");
}

#[test]
fn a_long_history_comes_in_pages_and_is_exported_whole() {
    let site = Site::start(&[]);
    let mut person = Person::default();
    for _ in 0..52 {
        let id = person.challenge(&site, json!({"level": 0}));
        let mut seat = person.join(&site, &id);
        seat.act("resign");
        seat.ending();
    }
    let first = person.get(&site, "history").json();
    let second = person.get(&site, &format!("history?before={}", first["next"])).json();
    assert_eq!([&first, &second].map(|page| page["games"].as_array().unwrap().len()), [50, 2]);
    assert_eq!(
        steeplechase::notation::pgn::Reader::from_text(&person.get(&site, "export").text).count(),
        52
    );
}

#[test]
fn a_history_has_first_the_game_that_ended_last() {
    let site = Site::start(&[]);
    let mut person = Person::default();
    let ids = [(); 3].map(|()| person.challenge(&site, json!({"level": 0})));
    for at in [1, 2, 0] {
        let mut seat = person.join(&site, &ids[at]);
        seat.act("resign");
        seat.ending();
    }
    let history = person.get(&site, "history").json();
    let listed = history["games"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
    assert_eq!(Vec::from_iter(listed), [&ids[0], &ids[2], &ids[1]]);
}

#[test]
fn an_account_is_deleted_by_its_owner_or_closed_by_the_host() {
    let site = Site::start(&[]);
    let db = site.db.to_str().unwrap();
    for is_by_owner in [true, false] {
        let people = [Person::registered(&site, "Ann"), Person::default()];
        let mut duel = Duel::between(&site, people, json!({}));
        duel.play("e4 e5");
        let mut ann = duel.people[0].clone();
        let open = ann.challenge(&site, json!({}));
        if is_by_owner {
            ann.post(&site, "delete-account", json!({"password": "a guess"}))
                .assert_refused(403, "is wrong");
            ann.post(&site, "delete-account", json!({"password": PASSWORD})).json();
        } else {
            succeed(&["serve", "close-account", "ann", "--db", db]);
        }
        duel.white.until_closed();
        assert_eq!(duel.black.ending(), "Black wins by resignation");
        assert!(!duel.people[1].get(&site, "export").text.contains("\"Ann\""));
        assert_eq!(name_of(&duel.people[0], &site), json!(null));
        ann.get(&site, &format!("games/{open}")).assert_refused(404, "withdrawn");
    }
    assert!(fail(&["serve", "--db", db, "close-account", "ann"]).contains("no account \"ann\""));
}

#[test]
fn the_host_resets_a_password_while_the_server_runs() {
    let site = Site::start(&[]);
    let mut ann = Person::registered(&site, "Ann");
    let id = ann.challenge(&site, json!({}));
    let mut socket = ann.join(&site, &id);
    let report = succeed(&["serve", "reset-password", "Ann", "--db", site.db.to_str().unwrap()]);
    socket.until_closed();
    ann.sign_in(&site, "Ann", PASSWORD).assert_refused(403, "is wrong");
    ann.sign_in(&site, "Ann", report.split_whitespace().last().unwrap()).json();
}

#[test]
fn a_closed_accounts_last_game_is_rated_and_then_its_ratings_go_from_all_its_games() {
    let site = Site::start(&[]);
    let people = ["Ann", "Bob"].map(|name| Person::registered(&site, name));
    let mut first = Duel::between(&site, people.clone(), json!({"isRated": true}));
    first.black.act("resign");
    first.black.ending();
    let mut duel = Duel::between(&site, people, json!({"isRated": true}));
    duel.play("e4 e5");
    duel.people[0].post(&site, "delete-account", json!({"password": PASSWORD})).json();
    duel.black.ending();
    let nobody = json!({"name": null, "rating": null, "gain": null});
    assert_eq!(duel.black.state["players"]["white"], nobody);
    first.black.until(|state| state["players"]["white"] == nobody);
    let export = duel.people[1].get(&site, "export").text;
    assert!(!export.contains("WhiteElo") && !export.contains("WhiteRatingDiff"), "{export}");
    // Glicko-2 gives this for a win from 1338 over 1662, both at a deviation of 290.
    assert!(export.contains("[BlackRatingDiff \"+229\"]"), "{export}");
    let kept = "SELECT count(*) FROM games WHERE ending ->> '$.ratings[0]' IS NOT NULL";
    assert_eq!(site.open_db().query_row(kept, [], |row| row.get(0)), Ok(0));
    assert_eq!(duel.people[1].get(&site, "leaders").json()[0].as_array().unwrap().len(), 1);
}
