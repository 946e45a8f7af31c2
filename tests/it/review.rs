//! `steeplechase review`.

use std::fs;

use steeplechase::notation::pgn::{self, Node, Tree};
use steeplechase::notation::san;
use tempfile::TempDir;

use crate::common::{fail, steeplechase, succeed};

fn review(text: &str) -> String {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, text).unwrap();
    succeed(&["review", path.to_str().unwrap(), "--nodes", "5000"])
}

fn trees(text: &str) -> Vec<Tree> {
    pgn::Reader::from_text(text).map(|entry| entry.unwrap().tree().unwrap()).collect()
}

/// The node after `plies` of the main line.
fn after(tree: &Tree, plies: usize) -> &Node {
    &tree[tree.main_line().nth(plies).unwrap()]
}

/// The moves from `node`, the main one first.
fn choices(tree: &Tree, node: &Node) -> Vec<String> {
    node.children().iter().map(|&it| san::write(node.position(), tree[it].mv().unwrap())).collect()
}

const SCHOLARS_MATE: &str = "[White \"Réti\"]\n[Annotator \"me\"]\n\n{intro} 1. e4! {mine} \
    (1. d4 {closed} d5 (1... -- 2. e4)) e5 2. Qh5 Nc6 3. Bc4 Nf6 $18 {oops} (3... a6) 4. Qxf7# 1-0";

#[test]
fn a_blunder_gets_its_mark_and_a_better_line_and_the_rest_is_kept() {
    let text = review(SCHOLARS_MATE);
    let [tree] = &trees(&text)[..] else { panic!("{text}") };
    let blunder = after(tree, 6);
    assert_eq!((&blunder.marks[..], &*blunder.comments[0]), (&[18, 4][..], "oops"));
    let choices = choices(tree, after(tree, 5));
    let [played, own, better] = &choices[..] else { panic!("{text}") };
    assert_eq!([played, own], ["Nf6", "a6"]);
    let comment = &blunder.comments[1];
    assert!(comment.starts_with("Blunder (") && comment.contains(" to #1): "), "{comment}");
    assert!(comment.ends_with(&format!("3... {better} was best.")), "{comment}");

    let start = "{intro} 1. e4 $1 {mine} (1. d4 {closed} 1... d5 (1... -- 2. e4))";
    assert!(text.contains(start) && text.ends_with("1-0\n\n"), "{text}");
    assert_eq!((tree.tags.get("White"), tree.tags.get("Annotator")), (Some("Réti"), Some("me")));
    assert!(after(tree, 7).marks.is_empty());

    let summary = after(tree, 7).comments.concat();
    let percents = summary.split("accuracy ").skip(1).map(|it| it.split('%').next().unwrap());
    let [white, black] = percents.map(|it| it.parse::<u8>().unwrap()).collect::<Vec<_>>()[..]
    else {
        panic!("{summary}")
    };
    assert!(white > 70 && black < 60 && summary.ends_with(" 1 blunder."), "{summary}");
    assert_eq!(review(&text), text);
    let earlier = text
        .replace("Blunder (", "Mistake (")
        .replace("$4", "$2")
        .replace("1 blunder.", "7 blunders.");
    assert_eq!(review(&earlier), text);
}

#[test]
fn the_users_words_stay_however_like_a_reviews_they_are() {
    let own = "Mistake (in my opinion): the Petroff was best.";
    let last = "White: accuracy was fine, but for one blunder.";
    let first = review(&format!("1. e4 e5 2. Nf3 Nc6? {{{own}}} 3. Ba6 {{{last}}} *"));
    let edited = first
        .replace("{Blunder (", "{Ouch! Blunder (")
        .replace("was best.}\n{White", "was best. I saw it too.}\n{White")
        .replace("blunders.}", "blunders. Not bad.}");
    let second = review(&edited);
    let (before, tree) = (&trees(&first)[0], &trees(&second)[0]);
    assert_eq!((&after(tree, 4).marks, &after(tree, 4).comments), (&vec![2], &vec![own.into()]));
    let (kept, new) = after(tree, 5).comments.split_at(3);
    assert_eq!(kept, [last, "Ouch! I saw it too.", "Not bad."]);
    assert_eq!((new, &after(tree, 5).marks), (&after(before, 5).comments[1..], &vec![4]));
    assert_eq!(review(&second), second);
    let with_postscript = format!("{second}{{More games to come.}}\n\n");
    assert_eq!(review(&with_postscript), with_postscript);
}

#[test]
fn a_mark_of_the_users_stays_even_if_a_review_once_agreed_with_it() {
    let agreed = review("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6?? 4. Qxf7#");
    let added = review("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#").replace("Bc4 Nf6", "Bc4 Nf6??");
    assert_eq!([review(&agreed), review(&added)], [agreed.as_str(); 2]);
    // As if the first review had found a mere mistake, which the user had marked so.
    let milder = agreed.replace("Blunder (", "Mistake (").replace("$4", "$2");
    assert_eq!(after(&trees(&review(&milder))[0], 6).marks, [2, 4]);
}

#[test]
fn the_variant_tag_stays_and_a_game_of_an_unknown_one_is_copied() {
    let folder = TempDir::new().unwrap();
    let unknown =
        "[Event \"x\"] [Variant \"Duck\"]\n\n1.e4,d5!  {a\nb} e5,d4\n% mine\n2.@@ 1-0 {c}";
    let known = ["King of the Hill", "3-check", "File Sharing Chess", "Standard"];
    let games = known.map(|name| format!("[Variant \"{name}\"]\n1. e4 *\n"));
    fs::write(folder.path().join("a.pgn"), games.join(&format!("{unknown}\n"))).unwrap();
    let run = |command| {
        let mut command = steeplechase(&[command, "a.pgn", "--nodes", "50"]);
        let output = command.current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
    };
    let [text, warnings] = run("review");
    let reviewed: Vec<_> = text.split(&format!("{unknown}\n\n")).flat_map(trees).collect();
    assert!(reviewed.iter().map(|tree| tree.tags.get("Variant").unwrap()).eq(known), "{text}");
    assert_eq!(text.matches("White: accuracy").count(), known.len());
    assert!(
        warnings.contains("copied as it is: a.pgn, line 3: the Variant tag: unknown game \"Duck\"")
    );
    assert_eq!(run("puzzles")[1].matches("a game is left out").count(), 3);
}

#[test]
fn it_says_when_a_new_rule_was_the_point() {
    let fork = "8/5ppk/2r1r2p/1p6/1P6/7P/R4PPK/R7";
    for (game, fen, moves, point) in [
        ("dynamic", &*format!("{fork} w"), "h4", "The point is the pawn jump 1. bd5."),
        ("dynamic", "8/5ppk/2r4p/1p2r3/1P6/7P/R4PPK/R7 b", "Ree6", "the pawn jump 2. bd5."),
        (
            "filesharing+nimble",
            "8/5ppk/2r1r2p/3p4/3P4/7P/R4PPK/R7 w",
            "h4",
            "The point is the pawn swap 1. d5/s.",
        ),
        (
            "nimble",
            "1nr5/3r1ppk/7p/8/8/7P/5PPK/R2R4 w",
            "Rdb1",
            "1... Nxd7, which Jack-be-Nimble Chess forbids. This knight needs 3 jumps to clear a rook.",
        ),
    ] {
        let text = review(&format!("[Variant \"{game}\"]\n[FEN \"{fen} - - 0 1\"]\n{moves} *"));
        let tree = &trees(&text)[0];
        assert!(
            after(tree, 1).marks == [4] && after(tree, 1).comments[0].contains(point),
            "{text}"
        );
        assert_eq!(review(&text), text);
    }
    let text = review(&format!("[Variant \"dynamic\"]\n{SCHOLARS_MATE}"));
    assert!(text.contains("Blunder") && !text.contains("chess"), "{text}");
}

#[test]
fn a_set_up_is_not_judged_and_a_game_may_have_no_moves() {
    let text = review("[Placement \"queenswap Q@g8\"]\n1. e4 *\n[Placement \"jockey B@a1\"]\n*");
    assert!(text.contains("[Placement \"queenswap Q@g8\"]") && text.contains("White: accuracy"));
    assert!(!text.contains("Black: ") && text.ends_with("[Placement \"jockey B@a1\"]\n\n*\n\n"));
}

#[test]
fn a_review_into_a_file_goes_on_where_it_stopped() {
    let folder = TempDir::new().unwrap();
    let [games, out] = ["a.pgn", "out.pgn"].map(|name| folder.path().join(name));
    let [games, out] = [games.to_str().unwrap(), out.to_str().unwrap()];
    let text = format!("{SCHOLARS_MATE}\n1. d4 d5 *\n1. f3 e5 2. g4 *");
    fs::write(games, &text).unwrap();
    let (args, whole) = (["review", games, "--out", out, "--nodes", "5000"], review(&text));
    succeed(&args);
    assert_eq!(fs::read_to_string(out).unwrap(), whole);

    // As a crash leaves them while the last game goes into the journal.
    let journal = fs::read(format!("{out}.journal")).unwrap();
    fs::write(format!("{out}.journal"), &journal[..journal.len() - 30]).unwrap();
    fs::write(out, &whole[..whole.rfind("[Event").unwrap()]).unwrap();
    succeed(&args);
    assert_eq!(fs::read_to_string(out).unwrap(), whole);

    assert!(fail(&args[..4]).contains("it was made with --nodes 5000"));
    assert!(fail(&["review", games, "--out", games]).contains("are the same file"));
    assert_eq!(fs::read_to_string(games).unwrap(), text);
}

#[test]
fn every_game_is_checked_before_any_search() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.pgn");
    for (text, cause) in [
        ("1. e4 e5 *\n\n1. e4 e4 *", "a.pgn, line 3: black's move 1 in chess: e4 is not legal"),
        ("[Variant \"Duck\"] 1. e4 *", "unknown game \"Duck\""),
        ("{nothing}", "a.pgn: there is no game in it"),
    ] {
        fs::write(&path, text).unwrap();
        let error = fail(&["review", path.to_str().unwrap(), "--nodes", "999999999999"]);
        assert!(error.contains(cause), "{error}");
    }
}
