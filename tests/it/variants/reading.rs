//! What a file may say, and how the rest is refused.

use steeplechase::board::{Position, Rules};
use steeplechase::notation::variants::Variants;
use steeplechase::notation::{fen, san};

use super::{SAMPLER, chess_with};

fn refusal(text: &str) -> String {
    let variants = Variants::read(text).unwrap();
    let (name, cause) = variants.games().last().unwrap();
    assert!(variants.rules(name).is_err());
    cause.unwrap_or_else(|| panic!("{text} loads")).to_string()
}

#[test]
fn a_game_that_needs_more_is_refused_with_the_key_and_the_line() {
    for (setting, cause) in [
        ("maxFile = m", "from a to l"),
        ("twoBoards = true", "not supported"),
        ("wallingRule = duck", "not supported"),
        ("extinctionValue = lose", "expected win, draw, loss or none"),
        ("materialCounting = points", "expected one of none, unweighted"),
        ("promotedPieceType = p:z", "no piece 'z'"),
        ("promotionPieceTypes = qk", "make them commoners"),
        ("startFen = 4k3/8/8/8/3*4/8/8/4K3 w - - 0 1", "is a wall"),
        ("checkcounting = true", "no such key: did you mean checkCounting?"),
        ("promotionRegion = *7", "write promotionRegionWhite and promotionRegionBlack"),
        ("customPeice1 = g:CN\npromotionPieceTypes = g", "no such key"),
        ("startFen = 4k3/8/8/8/8/7/8/4K3 w - - 0 1", "rank 3 has 7 squares"),
        ("startFen = 4k3/8/4K3 w - - 0 1", "it has 3 ranks"),
        ("customPiece = x:W", "did you mean customPiece1?"),
        ("customPiece1 = n:C # camel", "a comment needs a line of its own"),
        ("startFen = 4k3/8/8/8/8/8/8/A3K3 w - - 0 1", "it has 'A', and the game has no such piece"),
        ("castling = no", "expected true or false"),
        ("customPiece1 = x:CC", "only W, F, K and N can ride"),
        ("customPiece1 = x:mpN", "only R, B and Q can hop"),
        ("customPiece1 = x:Wf", "a capital must follow"),
        ("customPiece1 = x:yR", "'y' is not supported"),
        ("promotionPieceTypes = qz", "no piece 'z'"),
        ("flagRegion = d11", "expected squares"),
        ("startFen = 8/8/8/8/8/8/8/KK5k w - - 0 1", "2 kings"),
        ("startFen = k7/8/8/8/8/8/8/K7[Q] w - - 0 1", "in hand"),
        ("jumpsForHeight = 0 1 3", "each height"),
        ("extraRules = jockey+chess960", "do not combine"),
    ] {
        let refusal = refusal(&format!("[fine:chess]\n[mine:chess]\n{setting}\n"));
        let key = setting.split(' ').next().unwrap();
        assert!(refusal.starts_with(&format!("line 3: {key} = ")), "{refusal}");
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_other_games_of_a_file_load_and_a_child_may_mend_its_parent() {
    let text = "[big:chess]\nmaxRank = 10\n[small:big]\nmaxRank = 8\n[cut:chess\n[last:3check]\n";
    let variants = Variants::read(text).unwrap();
    let loads: Vec<_> = variants.games().map(|(name, refusal)| (name, refusal.is_none())).collect();
    assert_eq!(loads, [("big", false), ("small", true), ("cut", false), ("last", true)]);
}

#[test]
fn loops_and_taken_names_are_refused() {
    assert!(refusal("[a:a]\n").contains("cannot loop"));
    assert!(refusal("[a:b]\n[b:a]\n").contains("which is refused"));
    assert!(refusal("[a:chess]\n[a:chess]\n").contains("defined above"));
    assert!(refusal("[chess]\n").contains("is built in"));
    assert!(refusal("[mine]\n").contains("write [mine:chess]"));
    assert!(
        "chess(1;chess;king=k:N)".parse::<Rules>().unwrap_err().to_string().contains("built in")
    );
    assert!(refusal("[a b\x1b:chess]\n").contains("a name has"));
}

#[test]
fn limits_are_stated() {
    let many: String = (0..1001).map(|number| format!("[g{number}:chess]\n")).collect();
    let large = format!("[a:chess]\n{}", "# a comment\n".repeat(100_000));
    for (text, cause) in [(&*many, "at most 1000 games"), (&large, "1 MiB"), ("", "no game")] {
        assert!(Variants::read(text).unwrap_err().to_string().contains(cause));
    }
    let child = |number| format!("[g{}:g{number}]\nnMoveRule = {number}\n", number + 1);
    let deep = "[g0:chess]\n".to_owned() + &(0..900).map(child).collect::<String>();
    let deep = Variants::read(&deep).unwrap();
    assert!(deep.games().find_map(|it| it.1).unwrap().to_string().contains("6000 bytes"));
    let pieces =
        "acdefghijl".chars().zip(1..).map(|(letter, n)| format!("customPiece{n} = {letter}:W\n"));
    let many = pieces.collect::<String>();
    let all_in_play = "startFen = rnbqkbnr/acdefghi/jlp5/8/8/8/8/4K3 w - -";
    assert_eq!(Position::start(chess_with(&format!("{many}{all_in_play}"))).perft(1), 5);
    let one_in_play = chess_with(&format!("{many}startFen = 4k3/8/8/8/8/8/8/L3K3 w - -"));
    assert_eq!(Position::start(one_in_play).perft(1), 5 + 2);
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let clean = chess_with("title = Échecs\nking = k:KN");
    let text = "\u{feff}; mine\r\n [ mine : chess ] \r\ntitle=Échecs\r\n\tking =\tk:KN \r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, b"[mine:chess]\ntitle = \xc9checs\nking = k:KN"] {
        assert_eq!(Variants::from_bytes(bytes).unwrap().rules("Mine"), Ok(clean));
    }
}

#[test]
fn a_portable_name_needs_no_file() {
    let variants = Variants::read(SAMPLER).unwrap();
    for (name, _) in variants.games() {
        let rules = variants.rules(name).unwrap();
        assert_eq!((rules.to_string(), rules.portable().parse()), (name.into(), Ok(rules)));
        assert!(name.parse::<Rules>().is_err());
    }
    // Version 1, as games, links and training data hold it.
    let stored = "mine(1;chess;king=k:KN|promotionRegionWhite=*7_*8)+filesharing";
    assert_eq!(Position::start(stored.parse().unwrap()).legal_moves().len(), 22);
    let error = |name: &str| name.parse::<Rules>().unwrap_err().to_string();
    assert!(
        error("mine(2;chess;)").contains("version") && error("mine(1;chess;ki").contains("cut off")
    );
}

#[test]
fn a_file_may_take_the_name_of_a_game_that_no_list_shows() {
    let variants = Variants::read("[amazon:chess]\nking = k:KN\n[child:amazon]\n").unwrap();
    let moves = |rules| Position::start(rules).legal_moves().len();
    assert_eq!(["amazon", "child"].map(|name| variants.rules(name).unwrap()).map(moves), [22; 2]);
    assert_eq!(variants.rules("amazon").unwrap().portable(), "amazon(1;chess;king=k:KN)");
}

#[test]
fn a_rule_that_would_spoil_the_start_is_refused() {
    let game = "h(1;chess;extraRules=nimble;startFen=4k3/3N4/3N4/8/8/8/P7/4K3_w_-_-_0_1)";
    assert!(game.parse::<Rules>().is_ok());
    let error = format!("{game}+nimble-duck").parse::<Rules>().unwrap_err().to_string();
    assert!(error.contains("the side not to move in check"), "{error}");
}

#[test]
fn a_pawns_jump_is_told_from_another_pawns_step() {
    let rules = "pawnsideways+dynamic".parse().unwrap();
    let position = fen::read(rules, "4k3/8/8/8/1p6/1P1P4/8/4K3 w - -").unwrap();
    for mv in position.legal_moves() {
        assert_eq!(san::read(&position, &san::write(&position, mv)), Ok(mv));
    }
}
