//! The page's questions to the referee, and about whole games, typed moves and edited positions.

use serde_json::{Value, json};

use crate::web::Server;

fn sans(plies: &Value) -> Vec<&str> {
    plies.as_array().unwrap().iter().map(|ply| ply["san"].as_str().unwrap()).collect()
}

#[test]
fn the_referee_keeps_the_clocks_and_ends_the_game() {
    let server = Server::start();
    let ask = |moves: &[&str], spent: u32, events: Value| {
        let (clock, left) =
            (json!({"time": 9000, "increment": 500}), json!({"white": 4000, "black": 3000}));
        let turn = json!({"game": "chess", "moves": moves, "clock": clock, "left": left, "spent": spent, "events": events});
        server.post("referee", turn)
    };
    let first = ask(&[], 60_000, json!([{"move": "e4"}])).json();
    assert_eq!((&first["clocks"]["white"], &first["ticking"]), (&json!(4000), &json!("black")));
    let reply = ask(&["e4"], 1000, json!([{"move": "e7e5"}])).json();
    assert_eq!(reply["clocks"], json!({"white": 4000, "black": 2500}));
    assert_eq!((sans(&reply["played"]), &reply["position"]["turn"]), (vec!["e5"], &json!("white")));

    let late = ask(&["e4"], 3001, json!([{"move": "e5"}, {"resign": "white"}])).json();
    assert_eq!((&late["played"], &late["clocks"]["black"]), (&json!([]), &json!(0)));
    assert_eq!(late["ending"]["reason"], "White wins on time");
    ask(&["e4"], 3000, json!(["flag"])).assert_refused(400, "there is time left");

    let reason = |events| ask(&["e4"], 0, events).json()["ending"]["reason"].clone();
    assert_eq!(reason(json!([{"resign": "white"}])), "Black wins by resignation");
    assert_eq!(reason(json!([{"offerDraw": "white"}])), Value::Null);
    assert_eq!(
        reason(json!([{"offerDraw": "white"}, {"acceptDraw": "black"}])),
        "Draw by agreement"
    );
    ask(&["e4"], 0, json!([{"acceptDraw": "black"}])).assert_refused(400, "does not stand");
    ask(&["e4"], 0, json!(vec!["flag"; 17])).assert_refused(400, "over 16 events");
}

#[test]
fn the_referee_plays_the_forced_ply_and_tosses_the_coin() {
    let server = Server::start();
    let setup = ["B@a1", "B@f8", "B@f1", "N@b8", "N@g1", "R@c8", "R@h1"];
    let after = |plies: usize, event: Value| {
        server
            .post("referee", json!({"game": "jockey", "moves": setup[..plies], "events": [event]}))
    };
    assert_eq!(sans(&after(2, json!("automatic")).json()["played"]), ["B@f1"]);
    after(3, json!("automatic")).assert_refused(400, "a player chooses");
    after(7, json!({"move": "Q@e8"})).assert_refused(400, "not your turn");
    let toss = |_| sans(&after(7, json!("automatic")).json()["played"])[0].to_owned();
    let faces: std::collections::BTreeSet<String> = (0..64).map(toss).collect();
    assert_eq!(Vec::from_iter(faces), ["Q@d8", "Q@e8"]);
}

#[test]
fn a_game_keeps_its_variations_comments_and_marks() {
    let server = Server::start();
    let moves = "{a} 1. e4 $1 {b} ({c} 1. d4 d5 $2 (1... f5 {d})) 1... e5 2. e5/s 1-0";
    let read = server
        .post("read?steps=true&variant=filesharing", format!("[White \"A\"]\n\n{moves}"))
        .json();
    assert_eq!((&read["game"], &read["outcome"]["result"]), (&json!("filesharing"), &json!("1-0")));
    let mut steps = read["steps"].clone();
    for step in &mut steps.as_array_mut().unwrap()[1..] {
        step["ply"] = step["ply"]["uci"].take();
    }
    let game = json!({"game": "filesharing", "steps": steps, "result": "1-0"});
    let pgn = server.post("pgn", game).json()["pgn"].take();
    assert!(pgn.as_str().unwrap().contains(moves), "{pgn}");

    let named = server
        .post("read?steps=true&variant=nimble", "[Variant \"dynamic\"]\n1. e4 (1. -- e5 {x}) *")
        .json();
    assert_eq!(
        (&named["game"], &named["steps"][0]["comment"]),
        (&json!("dynamic"), &json!("(1. -- e5 x)"))
    );
    assert_eq!(named["notes"], json!(["a line with a null or illegal move is kept as a comment"]));
    let write = |step| server.post("pgn", json!({"game": "chess", "steps": [{}, step]}));
    write(json!({"parent": 1, "ply": "e4"})).assert_refused(400, "step 1 needs");
    write(json!({"parent": 0, "ply": "e5"})).assert_refused(400, "step 1: e5 is not legal");
    let wide = format!("1. e4 {} *", "(1. d4) ".repeat(20_000));
    server.post("read?steps=true", &wide).assert_refused(400, "the board takes 20000");
    assert_eq!(sans(&server.post("read", wide).json()["plies"]), ["e4"]);
}

#[test]
fn every_book_opens() {
    let server = Server::start();
    let locked = include_str!("../../books/locked.epd");
    let list = server.post("list", locked).json();
    assert_eq!(
        (list["games"].as_array().unwrap().len(), &list["games"][0]["Event"]),
        (16, &json!("Czech Benoni"))
    );
    for book in
        [locked, include_str!("../../books/jockey.epd"), include_str!("../../books/queenswap.pgn")]
    {
        for route in ["read?index=3", "read?steps=true&index=3"] {
            let fen = server.post(route, book).json()["fen"].take();
            assert!(book.contains(fen.as_str().unwrap().split(' ').next().unwrap()), "{fen}");
        }
    }
    let line = "4k3/8/8/8/8/8/8/4K1N1 w - - fmvn 9; jumps \"g1:2\"; bm Nf3;";
    let read = server.post("read?steps=true&variant=nimble", line).json();
    assert_eq!(read["fen"], "4k3/8/8/8/8/8/8/4K1N1 w - - 0 9 g1:2");
    assert_eq!(read["steps"][0]["comment"], "bm Nf3;");
}

#[test]
fn a_typed_move_may_leave_out_its_ending() {
    let server = Server::start();
    let fen = "4k2r/6P1/8/4p3/4P3/8/8/4K3 w - -";
    let ask = |any: bool, text| {
        let question =
            json!({"game": "filesharing", "fen": fen, "text": text, "anyPromotion": any});
        server.post("move", question)
    };
    for (text, count) in [("g8", 4), ("g7g8", 4), ("gxh8+", 4), ("g8N", 1)] {
        assert_eq!(sans(&ask(true, text).json()["choices"]).len(), count, "{text}");
    }
    assert_eq!(ask(true, "g8").json()["uci"], "g7g8q");
    assert_eq!(sans(&ask(true, "e5").json()["choices"]), ["e5/s"]);
    assert_eq!(ask(false, "e5").json()["san"], "e5/s");
    ask(false, "g8").assert_refused(400, "as in g8=Q");
    ask(true, "f8").assert_refused(400, "f8 is not legal");
}

#[test]
fn a_pawn_that_need_not_promote_may_be_typed_as_it_is() {
    let server = Server::start();
    let file = "[late:chess]\npromotionRank = 7\nmandatoryPawnPromotion = false\n";
    let game = server.post("variants", file).json()["games"][0]["game"].take();
    let ask = |any: bool| {
        let fen = "7k/8/P7/8/8/8/8/K7 w - - 0 1";
        server
            .post("move", json!({"game": game, "fen": fen, "text": "a7", "anyPromotion": any}))
            .json()
    };
    assert_eq!(ask(false)["san"], "a7");
    assert_eq!(sans(&ask(true)["choices"]), ["a7", "a7=N", "a7=B", "a7=R", "a7=Q"]);
}

#[test]
fn only_variant_names_the_rules_of_a_game_with_tags() {
    let server = Server::start();
    let game = |route| server.post(route, "[White \"A\"]\n\n1. e4 *").json()["game"].take();
    assert_eq!([game("read?game=nimble"), game("read?variant=nimble")], ["chess", "nimble"]);
}

#[test]
fn every_answer_with_a_board_gives_its_size() {
    let server = Server::start();
    for route in ["position", "draft", "rulebook"] {
        let answer = server.post(route, json!({"game": "berolina"})).json();
        assert_eq!([&answer["files"], &answer["ranks"]], [8, 8], "{route}");
    }
}

#[test]
fn the_editor_hears_why_a_position_is_refused() {
    let server = Server::start();
    let fen = "4k3/8/8/3pP3/8/8/8/C3K2R w K - 0 1 a1:3";
    let judged = server.post("draft", json!({"game": "nimble", "fen": fen})).json();
    assert_eq!((&judged["fault"], &judged["enPassants"]), (&Value::Null, &json!(["d6"])));
    let mut arrangement = judged["arrangement"].clone();
    let judge = |game, it: &Value| server.post("draft", json!({"game": game, "arrangement": it}));
    assert_eq!(judge("nimble", &arrangement).json()["fen"], fen);
    let fault = judge("chess", &arrangement).json()["fault"].take();
    assert_eq!(fault, "the cannon on a1 exists only in the nimble games");
    arrangement["castling"] = json!("Kq");
    let notes = judge("nimble", &arrangement).json()["notes"].take();
    assert_eq!(notes, json!(["dropped a castling right of black, which has no rook for it"]));
    let short = json!({"game": "crazyhouse", "fen": "4k3/8/8/8/8/8/8/4K3[] w 0 1"});
    let mut short = server.post("draft", short).json();
    assert_eq!(judge("crazyhouse", &short["arrangement"].take()).json()["fen"], short["fen"]);
    arrangement["men"]["a1"]["role"] = json!("dragon");
    judge("nimble", &arrangement).assert_refused(400, "there is no piece");
}

#[test]
fn every_built_in_game_can_be_chosen_on_the_board_and_kept_by_the_editor() {
    let server = Server::start();
    let catalogue = server.get("/api/games").json();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let games: Vec<Value> =
        list(&catalogue["families"]).iter().flat_map(|it| list(&it["games"])).collect();
    assert_eq!(games.len(), list(&catalogue["others"]).len());
    for game in games {
        assert_eq!(server.post("rulebook", json!({"game": game})).json()["game"], game);
        let (mut moves, mut fen) = (Vec::new(), Value::Null);
        for ply in 0..24 {
            let mut position =
                server.post("position", json!({"game": game, "moves": moves})).json();
            let options = list(&position["moves"]);
            fen = position["fen"].take();
            let mut clicks = std::collections::HashSet::new();
            for option in &options {
                for target in list(&option["targets"]) {
                    let click = json!([option["ply"]["from"], target, option["choice"]["words"]]);
                    assert!(
                        clicks.insert(click.to_string()),
                        "{game} {fen}: {click} is not one move"
                    );
                }
            }
            if !position["ending"].is_null() {
                break;
            }
            let is_capture = |it: &&Value| it["ply"]["san"].as_str().unwrap().contains('x');
            let option =
                options.iter().rfind(is_capture).unwrap_or(&options[ply * 37 % options.len()]);
            moves.push(option["ply"]["uci"].clone());
        }
        let read = server.post("draft", json!({"game": game, "fen": fen})).json();
        let written =
            server.post("draft", json!({"game": game, "arrangement": read["arrangement"]}));
        assert_eq!(written.json()["fen"], fen, "{game}");
    }
}
