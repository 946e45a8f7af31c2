//! The commands, with a game from a file.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Output;

use flate2::read::GzDecoder;
use steeplechase::notation::pgn::Reader;
use tempfile::TempDir;

use crate::common::steeplechase;

const CAMELS: &str = "[camels:chess]\ncustomPiece1 = n:C\npromotionPieceTypes = nbrq\n";

/// A folder with `mine.ini` in it.
struct Desk(TempDir);

impl Desk {
    fn with(games: &str) -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        desk.write("mine.ini", games);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The output and errors of a command that must exit with `code`. `@` picks the game `camels`.
    fn run(&self, words: &str, code: i32) -> String {
        let words = words.replace('@', "--variants mine.ini --variant camels");
        let mut command = steeplechase(&words.split(' ').collect::<Vec<_>>());
        let Output { status, stdout, stderr } = command.current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert_eq!(status.code(), Some(code), "{words}\n{text}");
        text
    }

    #[track_caller]
    fn says(&self, words: &str, code: i32, part: &str) {
        let text = self.run(words, code);
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn variants_lists_a_file_and_draws_a_game() {
    let desk = Desk::with(&format!("{CAMELS}[big:chess]\nmaxRank = 10\n"));
    desk.says("variants mine.ini", 0, "loads    camels\nrefused  big: mine.ini, line 5: maxRank");
    let drawn = desk.run("variants mine.ini camels", 0);
    let camel = drawn.split("N: camel, C").nth(1).unwrap().split("\n\n").next().unwrap();
    assert!(
        camel.contains(" |   |   | * |   | * |   |   |   | 7") && camel.matches('*').count() == 8
    );
    desk.says("perft --variants mine.ini --variant big 1", 1, "big is refused: mine.ini, line 5");
    desk.says("perft @ 1", 0, "b1c4");
}

#[test]
fn a_match_from_a_book_gives_games_that_open_without_the_file() {
    let desk = Desk::with(CAMELS);
    desk.write("book.epd", &desk.run("book @ --count 2 --plies 4", 0));
    let flags = "match -variant camels+filesharing -variants mine.ini -engine cmd=self -engine cmd=self \
                 -each nodes=100 -rounds 2 -openings file=book.epd -pgnout file=games.pgn";
    desk.says(flags, 0, "Games: 4");
    desk.write("mine.ini", "");
    let file = desk.read("games.pgn");
    let games = Reader::new(&file[..]).unwrap().map(|entry| entry.unwrap().record().unwrap().game);
    assert_eq!(games.filter(|game| game.ending().is_some()).count(), 4);
    desk.says("review games.pgn --nodes 50", 0, "[VariantDefinition \"camels(1;chess;");
}

#[test]
fn training_data_opens_without_the_file() {
    let desk = Desk::with(CAMELS);
    desk.run("datagen @ --positions 500 --nodes 50 --out games.dat", 0);
    desk.write("mine.ini", "");
    desk.says("train games.dat --from built-in --epochs 1 --out new.nnue", 0, "wrote new.nnue");
}

#[test]
fn a_study_opens_with_its_verdict_and_never_pools_two_definitions() {
    let desk = Desk::with(
        "[camels:chess]\nstartFen = rnb1kbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQq -\n",
    );
    let study = "study @ --games 30 --nodes 200 --out study";
    desk.run(study, 0);
    assert!(desk.read("study/report.md").starts_with(b"# Study\n\n- `camels` **favours White**"));
    desk.write("mine.ini", CAMELS);
    desk.says(study, 1, "name another folder");
}

#[test]
fn learn_goes_on_where_it_stopped_and_keeps_only_a_winner() {
    let desk = Desk::with(CAMELS);
    let first = desk.run("learn @ --minutes 0.0001 --out camels.nnue", 0);
    assert!(first.starts_with("round 1: ") && first.contains(": dropped\n"), "{first}");
    desk.run("datagen --positions 300 --nodes 10 --out chess.dat", 0);
    desk.run("train chess.dat --from built-in --epochs 0 --out built-in.nnue", 0);
    assert!(desk.read("camels.nnue") == desk.read("built-in.nnue"));
    desk.says("learn @ --minutes 0.03 --out camels.nnue", 0, "round 2: ");
    assert!(!desk.run("learn @ --minutes 0.03 --out camels.nnue", 0).contains("round"));
    desk.says("learn --variant 3check --out camels.nnue", 1, "is learning other rules");
    desk.says("learn @ --out mine.ini", 1, "will not write to mine.ini");
    desk.says("learn --variant jockey --out other.nnue", 1, "is played as chess");
    desk.says("study @ --games 1 --nodes 50 --network camels.nnue --out study", 0, "wrote");
}

#[test]
fn the_stored_samples_of_networks_and_of_a_course_open() {
    let (desk, data) =
        (Desk::with(CAMELS), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data"));
    let [network, course] =
        ["camels.nnue", "camels.nnue.learning"].map(|it| desk.0.path().join(it));
    for (version, game, mv, value) in
        [(2, "dynamic", "g1f3", "-0.09"), (3, "camels", "b1c4", "-0.14")]
    {
        let packed = File::open(data.join(format!("network-{version}.nnue.gz"))).unwrap();
        io::copy(&mut GzDecoder::new(packed), &mut File::create(&network).unwrap()).unwrap();
        let commands = format!(
            "setoption name EvalFile value camels.nnue setoption name VariantPath value mine.ini \
             setoption name UCI_Variant value {game} position startpos moves {mv} eval"
        );
        desk.says(&commands, 0, &format!("Final evaluation: {value} "));
    }
    fs::create_dir(&course).unwrap();
    for name in ["games.dat", "progress.json"] {
        fs::copy(data.join("learning-1").join(name), course.join(name)).unwrap();
    }
    desk.says("learn @ --minutes 0.0101 --out camels.nnue", 0, "round 2: ");
    let kept = fs::read(data.join("learning-1/games.dat")).unwrap();
    assert!(desk.read("camels.nnue.learning/games.dat").starts_with(&kept));
}
