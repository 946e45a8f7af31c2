//! Who may search what, and how searches share the server.

use std::net::TcpStream;

use super::*;

const RUY_LOPEZ: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5";

/// The status of a search of the line, which is also that of its review.
#[track_caller]
fn status(site: &Site, person: &Person, game: &str, moves: &str) -> u16 {
    let moves: Vec<_> = moves.split_whitespace().collect();
    let body = json!({"game": game, "moves": moves, "time": 1, "nodes": 1});
    let [search, review] =
        ["/api/search", "/api/review"].map(|route| person.clone().post(site, route, body.clone()));
    assert_eq!(search.status, review.status, "{search:?} {review:?}");
    search.status
}

#[test]
fn a_casual_game_keeps_nobody_from_analysis() {
    let site = Site::start(&[]);
    let mut duel =
        Duel::between(&site, ["Ann", "Bob"].map(|name| Person::registered(&site, name)), json!({}));
    duel.play(RUY_LOPEZ);
    for person in [&duel.people[0], &Person::default()] {
        assert_eq!(status(&site, person, "chess", RUY_LOPEZ), 200);
    }
}

#[test]
fn a_rated_game_is_kept_only_from_its_players_and_only_until_it_is_over() {
    let site = Site::start(&[]);
    let [ann, bob, cyd] = ["Ann", "Bob", "Cyd"].map(|name| Person::registered(&site, name));
    let mut duel = Duel::between(&site, [ann.clone(), bob.clone()], json!({"isRated": true}));
    let _watching = cyd.join(&site, &duel.id);
    let check = |moves: &str, for_players| {
        let statuses =
            [&ann, &bob, &cyd, &Person::default()].map(|it| status(&site, it, "chess", moves));
        assert_eq!(statuses, [for_players, for_players, 200, 200], "{moves}");
    };
    duel.play("e4");
    check("e4", 403);
    check("e4 c5", 403);
    check("e4 c5 Nf3 d6", 200);
    assert_eq!(status(&site, &ann, "dynamic", "e4"), 200);

    duel.play(&RUY_LOPEZ[3..]);
    check(RUY_LOPEZ, 403);
    check(&RUY_LOPEZ.replacen("e4 e5 Nf3 Nc6", "Nf3 Nc6 e4 e5", 1), 403);
    check(RUY_LOPEZ.trim_end_matches(" b5"), 403);
    check(&format!("{RUY_LOPEZ} Bb3 d6 c3 O-O"), 403);
    check(&RUY_LOPEZ.replace(" b5", " d6"), 200);
    check("e4", 200);
    duel.white.act("resign");
    duel.white.ending();
    check(RUY_LOPEZ, 200);
}

/// Asks from an address of its own, and returns once the answer has begun.
fn begin(site: &Site, address: u8, route: &str, body: Value) -> TcpStream {
    let from = format!("192.0.2.{address}");
    let stream = site::send(site.port, route, &[("X-Forwarded-For", &from)], Some(&body)).unwrap();
    let mut status = [0; 12];
    while stream.peek(&mut status).is_err_and(|it| it.kind() == io::ErrorKind::Interrupted) {}
    assert!(status.ends_with(b"200"), "{}", String::from_utf8_lossy(&status));
    stream
}

#[test]
fn the_oldest_search_makes_way_for_one_that_waits() {
    let site = Site::start(&["--behind-proxy"]);
    let long =
        |address| begin(&site, address, "/api/search", json!({"game": "chess", "time": 60_000}));
    let start = std::time::Instant::now();
    let [oldest, second, _rest @ ..] = [1, 1, 2, 2, 3, 3, 4, 4].map(long);
    assert_eq!(status(&site, &Person::default(), "chess", "e4"), 200);
    let answer = io::read_to_string(oldest).unwrap();
    assert!(answer.lines().last().unwrap().starts_with(r#"{"best":{"#), "{answer}");
    assert!(start.elapsed().as_secs() < 60, "it ran to its end");

    // With nobody waiting, the others go on.
    second.set_nonblocking(true).unwrap();
    assert_eq!(io::read_to_string(second).unwrap_err().kind(), io::ErrorKind::WouldBlock);
}

#[test]
fn long_reviews_leave_room_for_others() {
    let site = Site::start(&["--behind-proxy"]);
    let review = json!({"game": "chess", "moves": ["e4", "e5", "Nf3", "Nc6"], "nodes": 10_000_000});
    let _running =
        [1, 2, 3, 4, 5, 6, 7, 8].map(|it| begin(&site, it, "/api/review", review.clone()));
    Person::with("X-Forwarded-For", "192.0.2.1")
        .post(&site, "/api/review", review)
        .assert_refused(503, "reviews");
    assert_eq!(status(&site, &Person::default(), "chess", "e4"), 200);
}

#[test]
fn a_review_stops_when_its_client_goes() {
    let site = Site::start(&[]);
    let review = json!({"game": "chess", "moves": ["e4", "e5"], "nodes": 10_000_000});
    let stream = site::send(site.port, "/api/review", &[], Some(&review)).unwrap();
    stream.peek(&mut [0]).unwrap();
    stream.shutdown(std::net::Shutdown::Write).unwrap();
    let answer = std::io::read_to_string(stream).unwrap();
    assert!(answer.contains(" 200 ") && !answer.contains("accuracy"), "{answer}");
}
