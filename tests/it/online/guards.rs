//! The wrong person, the wrong origin, and too much of anything.

use super::*;

const ACTIONS: [&str; 13] = [
    "move e4",
    "resign",
    "abort",
    "claim",
    "offer draw",
    "accept draw",
    "decline draw",
    "offer take-back",
    "accept take-back",
    "decline take-back",
    "offer rematch",
    "accept rematch",
    "decline rematch",
];

/// Nobody, a forger, a guest who plays elsewhere, and someone with an account.
fn strangers(site: &Site) -> [Person; 4] {
    let mut guest = Person::default();
    guest.challenge(site, json!({}));
    let forger = Person::with("Cookie", &format!("steeplechase={}", "A".repeat(43)));
    [Person::default(), forger, guest, Person::registered(site, "Eve")]
}

#[test]
fn only_its_players_act_in_a_game() {
    let site = Site::start(&[]);
    let (strangers, mut duel) = (strangers(&site), Duel::of_guests(&site, json!({})));
    let id = duel.id.clone();
    let try_all = |duel: &Duel| {
        for stranger in &strangers {
            let mut seat = stranger.join(&site, &id);
            ACTIONS.iter().for_each(|action| seat.assert_refused(action, "only its players"));
            stranger.clone().accept(&site, &id).assert_refused(409, "taken up");
            stranger
                .clone()
                .post(&site, &format!("games/{id}/cancel"), json!({}))
                .assert_refused(409, "taken up");
        }
        let state = strangers[0].get(&site, &format!("games/{id}")).json();
        for field in ["turn", "offer", "ending", "rematch", "players"] {
            assert_eq!(state[field], duel.white.state[field], "{field}");
        }
    };
    try_all(&duel);
    duel.black.assert_refused("move e4", "not your turn");
    duel.black.assert_refused("move e5", "not your turn");
    duel.play("d4 d5");
    for (before, kind) in [(None, "draw"), (None, "take-back"), (Some("resign"), "rematch")] {
        before.into_iter().for_each(|action| duel.white.act(action));
        duel.white.act(&format!("offer {kind}"));
        duel.white.until(|state| state["offer"]["kind"] == kind);
        for answer in ["accept", "decline"] {
            duel.white.assert_refused(&format!("{answer} {kind}"), "does not stand");
        }
        try_all(&duel);
    }
}

#[test]
fn challenges_and_accounts_are_their_owners() {
    let site = Site::start(&[]);
    let mut ann = Person::registered(&site, "Ann");
    let id = ann.challenge(&site, json!({}));
    let mut seat = ann.join(&site, &id);
    ann.accept(&site, &id).assert_refused(409, "your own");
    ACTIONS.iter().for_each(|action| seat.assert_refused(action, ""));
    let mut finished = Duel::between(&site, [ann.clone(), Person::default()], json!({}));
    finished.play("f3 e5 g4 Qh4");
    for mut stranger in strangers(&site) {
        stranger
            .post(&site, &format!("games/{id}/cancel"), json!({}))
            .assert_refused(403, "only the challenger");
        let guess = json!({"name": "Ann", "password": "a bad guess", "newPassword": "of my own"});
        for route in ["password", "delete-account"] {
            stranger.post(&site, route, guess.clone()).assert_refused(403, "");
        }
        for route in ["history", "export", "lobby"] {
            assert!(!stranger.get(&site, route).text.contains("Ann"), "{route}");
        }
        stranger.post(&site, "sign-out", json!({})).json();
    }
    let lobby = ann.get(&site, "lobby").json();
    assert_eq!((&lobby["name"], &lobby["own"][0]["isOpen"]), (&json!("Ann"), &json!(true)));
}

#[test]
fn a_foreign_origin_gets_403_on_every_route_and_socket() {
    let site = Site::start(&["--public-url", "https://Chess.test:443"]);
    let mut own = Person::with("Origin", "https://chess.test");
    own.headers.push(("Host", "chess.test".into()));
    let made = own.try_challenge(&site, json!({}));
    let id = made.json()["id"].as_str().unwrap().to_owned();
    assert_eq!(made.json()["url"], format!("https://chess.test/g/{id}"));
    assert!(own.get(&site, "/").head.contains("Content-Security-Policy: default-src 'self'"));
    assert_eq!(own.join(&site, &id).side, "white");

    let local = format!("http://127.0.0.1:{}", site.port);
    let origins = [
        "https://other.test",
        "http://chess.test",
        "https://chess.test.other.test",
        "null",
        &local,
    ];
    let foreigners = origins.map(|origin| Person::with("Origin", origin));
    for mut foreigner in foreigners.into_iter().chain([Person::with("Host", "other.test")]) {
        foreigner.cookie = own.cookie.clone();
        assert_eq!(foreigner.try_join(&site, &id).err(), Some(403));
        for route in
            "/ /health /api/games lobby leaders history export games/ID games/ID/pgn".split(' ')
        {
            foreigner.get(&site, &route.replace("ID", &id)).assert_refused(403, "foreign");
        }
        let posts = "/api/search games games/ID/accept games/ID/cancel register sign-in sign-out password delete-account";
        for route in posts.split(' ') {
            foreigner
                .post(&site, &route.replace("ID", &id), json!({}))
                .assert_refused(403, "foreign");
        }
    }
}

#[test]
fn bad_terms_and_flags_are_refused_with_their_cause() {
    let site = Site::start(&[]);
    for (terms, cause) in [
        (json!({"game": "nosuch"}), "unknown game"),
        (json!({"pace": {"seconds": 0, "increment": 0}}), "seconds must be from 1"),
        (json!({"pace": {"seconds": 60, "increment": 181}}), "increment must be"),
        (json!({"pace": {"days": 15}}), "days must be from 1 to 14"),
        (json!({"pace": {"days": -1}}), "pace must have"),
        (json!({"side": "red"}), "`white` or `black`"),
        (json!({"level": 21}), "level must be"),
        (json!({"level": 1, "isRated": true}), "not rated"),
    ] {
        Person::default().try_challenge(&site, terms).assert_refused(400, cause);
    }
    Person::default().get(&site, "games/%ff").assert_refused(400, "{\"error\":");
    Person::default().get(&site, "history?before=x").assert_refused(400, "digit");
    for url in [
        "chess.test",
        "ftp://chess.test",
        "https://chess.test/play",
        "https://a@chess.test",
        "https://",
    ] {
        assert!(
            crate::common::fail(&["serve", "--public-url", url]).contains("with no path"),
            "{url}"
        );
    }
    let port = site.port.to_string();
    assert!(
        crate::common::fail(&["serve", "--port", &port]).contains("cannot listen on 127.0.0.1")
    );
}

#[test]
fn a_socket_takes_only_small_messages_and_not_too_many() {
    let site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({}));
    for text in ["{", "[]", r#"{"type": "chat", "turn": 0}"#, &" ".repeat(1024)] {
        duel.white.socket.send(text.into()).unwrap();
        duel.white.assert_refusal("bad JSON");
    }
    duel.white.socket.send(" ".repeat(1025).into()).unwrap();
    duel.white.until_closed();
    for _ in 0..1000 {
        let _ = duel.black.socket.write(Message::Pong(Default::default()));
    }
    let _ = duel.black.socket.flush();
    duel.black.until_closed();
    duel.rejoin(&site);
    duel.play("e4");
}

#[test]
fn an_address_has_its_share_and_is_forwarded_only_by_a_flag() {
    for flags in [&["--behind-proxy"][..], &[]] {
        let site = Site::start(flags);
        // A visitor can put anything before the address that the proxy adds.
        let from =
            |address: &str| Person::with("X-Forwarded-For", &format!("198.51.100.9, {address}"));
        let (near, far) = (from("2001:db8::1"), from("192.0.2.2"));
        let check = |attempt: &dyn Fn(Person) -> u16, full| {
            assert_eq!([attempt(near.clone()), attempt(from("2001:db8::2"))], [full; 2]);
            assert_eq!(attempt(far.clone()) == full, flags.is_empty());
        };

        let ids = [(); 30].map(|()| near.clone().challenge(&site, json!({})));
        check(&|mut person| person.try_challenge(&site, json!({})).status, 429);

        let sockets = [(); 40].map(|()| near.join(&site, &ids[0]));
        check(&|person| person.try_join(&site, &ids[0]).err().unwrap_or(101), 429);
        drop(sockets);

        for _ in 0..10 {
            near.clone().sign_in(&site, "Ann", "a guess").assert_refused(403, "is wrong");
        }
        check(&|mut person| person.sign_in(&site, "Ann", "a guess").status, 429);

        let search = |time| json!({"game": "chess", "time": time});
        let _running = [(); 2].map(|()| {
            let stream =
                site::send(site.port, "/api/search", &near.headers(), Some(&search(60_000)))
                    .unwrap();
            stream.peek(&mut [0]).map(|_| stream).unwrap()
        });
        check(&|mut person| person.post(&site, "/api/search", search(1)).status, 503);
    }
}

#[test]
fn one_address_cannot_use_up_the_places_for_games_from_files() {
    let site = Site::start(&["--behind-proxy"]);
    let game = |number: u32| json!({"game": format!("g{number}(1;chess;castling=false)")});
    let [mut near, mut far] =
        ["192.0.2.1", "192.0.2.2"].map(|it| Person::with("X-Forwarded-For", it));
    for number in 0..50 {
        near.post(&site, "/api/start", game(number)).json();
    }
    near.post(&site, "/api/start", game(50)).assert_refused(400, "try again in an hour");
    near.try_challenge(&site, game(50)).assert_refused(400, "try again in an hour");
    near.challenge(&site, game(49));
    // Release 0.2.0 took 750 in all, and then none from anybody.
    for number in 50..850 {
        let mut person = Person::with("X-Forwarded-For", &format!("192.0.2.{}", 2 + number / 50));
        person.post(&site, "/api/start", game(number)).json();
    }
    far.challenge(&site, game(850));
}

#[test]
fn a_game_that_is_over_at_its_start_is_refused() {
    let game = json!({"game": "dead(1;chess;startFen=4k3/8/8/8/8/8/8/4K3_w_-_-_0_1)"});
    Person::default()
        .try_challenge(&Site::start(&[]), game)
        .assert_refused(400, "over at its start");
}
