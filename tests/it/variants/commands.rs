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
    let desk = Desk::with(&format!("{CAMELS}[big:chess]\nmaxRank = 11\n"));
    desk.says("variants mine.ini", 0, "loads    camels\nrefused  big: mine.ini, line 5: maxRank");
    let drawn = desk.run("variants mine.ini --variant camels", 0);
    let camel = drawn.split("N: camel, C").nth(1).unwrap().split("\n\n").next().unwrap();
    assert!(
        camel.contains(" |   |   | * |   | * |   |   |   | 7") && camel.matches('*').count() == 8
    );
    desk.says("perft --variants mine.ini --variant big 1", 1, "big is refused: mine.ini, line 5");
    desk.says("perft @ 1", 0, "b1c4");
    desk.says(
        "perft --variants mine.ini --variant camel 1",
        1,
        "The file's games include camels, big",
    );
    desk.says("variants berolina", 1, "add --variant before berolina");
}

#[test]
fn a_file_is_never_ignored_or_overwritten() {
    let desk = Desk::with(CAMELS);
    for command in ["perft 1", "book", "selfplay", "study --out s", "datagen --out d --positions 1"]
    {
        desk.says(&format!("{command} --variants mine.ini"), 1, "--variant <GAME>");
    }
    desk.says("selfplay @ --movetime 1", 0, "Result: ");
    let flags = "match -variants mine.ini -engine cmd=self -engine cmd=self -each nodes=1";
    desk.says(&format!("{flags} -pgnout file=mine.ini append=false"), 1, "are the same file");
    assert_eq!(desk.read("mine.ini"), CAMELS.as_bytes());
}

#[test]
fn variants_says_what_differs_from_chess() {
    for (setting, sentence) in [
        ("archbishop = a", "The archbishop never reaches the board"),
        ("promotionRegionWhite = *6", "White promotes on rank 6."),
        ("doubleStep = false", "Black has no double step."),
        ("customPiece1 = p:fK", "No piece of White's promotes"),
        ("nMoveRule = 10", "applies after 10 moves"),
        ("customPiece1 = n:nNN", "A rider cannot be lame, so the nightrider ignores the n of nNN."),
        ("doubleStepRegionBlack = *6", "No pawn of Black's starts where it has a double step"),
        ("castlingQueensideFile = b", "A king that castles goes to the b-file or the g-file."),
        ("nFoldRule = 4", "This name needs no file: mine(1;chess;nFoldRule=4)"),
        ("nFoldRule = 0", "A repetition does not end the game."),
        ("startFen = rnbqkbnr/8/8/8/8/8/8/RNBQKBNR", "Nobody castles."),
    ] {
        Desk::with(&format!("[mine:chess]\n{setting}\n")).says("variants mine.ini", 0, sentence);
    }
}

#[test]
fn a_game_that_ends_at_once_or_never_stops_no_job() {
    let desk =
        Desk::with("[camels:chess]\nnMoveRule = 1\nstartFen = 7k/8/8/8/8/8/R7/K7 w - - 0 1\n");
    for command in ["datagen @ --positions 9 --out a.dat", "puzzles @ --games 1"] {
        desk.says(command, 1, "no opening can be drawn");
    }
    desk.write("mine.ini", "[camels:chess]\nflagRegion = e4\n");
    desk.run("study @ --games 2 --nodes 100 --out won", 0);
    assert_eq!(
        String::from_utf8(desk.read("won/camels.pgn")).unwrap().matches("\n1. e4").count(),
        2
    );
    let wall = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1";
    desk.write(
        "mine.ini",
        &format!("[camels:chess]\nnMoveRule = 0\nnFoldRule = 0\nstartFen = {wall}\n"),
    );
    desk.run("study @ --games 1 --nodes 1 --out endless", 0);
    assert!(desk.read("endless/camels.pgn").ends_with(b"1/2-1/2\n\n"));
}

#[test]
fn a_book_line_ends_where_its_game_does() {
    let desk = Desk::with("[camels:chess]\nnFoldRule = 2\n");
    desk.write("book.pgn", "1. Nf3 Nf6 2. Ng1 Ng8 3. e4 e5 *\n");
    desk.says("study @ --book book.pgn --out s", 1, "over in every line");
}

#[test]
fn a_hobbled_king_does_not_win_by_a_leap_that_it_lacks() {
    let desk = Desk::with("[camels:chess]\nking = k:N\nflagPiece = k\nflagRegion = d4 f4\n");
    let value = |game: &str| -> f64 {
        let text = desk.run(
            &format!(
                "setoption name VariantPath value mine.ini setoption name UCI_Variant value {game} \
             position fen k7/pp6/8/8/8/4B3/4K3/8 w - - 0 1 eval"
            ),
            0,
        );
        text.split("Final evaluation: ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
    };
    assert!(value("camels") > 30.0 && value("camels+nimble") < 20.0);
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
fn a_match_reads_the_game_from_its_engines_file() {
    let desk = Desk::with(CAMELS);
    let engines = "match -engine cmd=self -engine cmd=self";
    let flags = format!("{engines} -each nodes=9 option.variantpath=mine.ini");
    for game in ["-variant camels", "-each option.UCI_Variant=camels"] {
        desk.run(&format!("{flags} {game} -rounds 1 -strict -pgnout file=a.pgn append=false"), 0);
        assert!(String::from_utf8(desk.read("a.pgn")).unwrap().contains("\"camels(1;chess;"));
    }
    desk.says(&format!("{} -variant camels", flags.replace("mine", "gone")), 1, "gone.ini: ");
    desk.write("other.ini", "[camels:chess]\n");
    let two = "match -engine cmd=self option.VariantPath=mine.ini \
               -engine cmd=self option.VariantPath=other.ini -each nodes=9 -variant camels";
    desk.says(two, 1, "define camels in different ways");
}

#[test]
fn the_tags_of_a_game_may_name_one_of_the_files() {
    let desk = Desk::with(&format!("{CAMELS}title = Camel Chess\n"));
    desk.write("a.pgn", "[Variant \"camels\"] 1. Nc4 *\n[Variant \"Camel Chess\"] 1. Nf4 *");
    let reviewed = desk.run("review a.pgn --variants mine.ini --nodes 50", 0);
    assert_eq!(reviewed.matches("White: accuracy").count(), 2);
    assert!(reviewed.contains("[Variant \"Camel Chess\"]"), "{reviewed}");
    assert!(!desk.run("puzzles a.pgn --variants mine.ini --nodes 50", 0).contains("warning"));
    desk.says("review a.pgn", 1, "needs --variants FILE");
    desk.says("puzzles --variants mine.ini", 1, "--variant GAME");
}

#[test]
fn the_command_at_the_top_of_the_example_file_runs() {
    let mut lines = include_str!("../../../examples/jumpers.ini").lines();
    let words = lines.find_map(|line| line.split_once(" steeplechase ")).unwrap().1;
    let mut command = steeplechase(&words.split(' ').collect::<Vec<_>>());
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.stdout.starts_with(b"Menagerie + Jack-be-Nimble Chess\n"), "{output:?}");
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
    assert!(first.contains("has gained nothing yet"), "{first}");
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
fn learn_leaves_the_network_untouched_when_it_keeps_no_round() {
    let (desk, old) = (Desk::with(CAMELS), include_bytes!("../../data/network-1.nnue"));
    let path = desk.0.path().join("old.nnue");
    fs::write(&path, old).unwrap();
    let modified = || path.metadata().unwrap().modified().unwrap();
    let before = modified();
    desk.says("learn @ --minutes 0.0001 --out old.nnue", 0, ": dropped\n");
    assert!(desk.read("old.nnue") == old && modified() == before);
    assert!(desk.read("old.nnue.learning/latest.nnue") != old);
}

/// The games are drawn from a seed, so this does not depend on how fast the machine is.
#[test]
fn a_network_that_has_learnt_a_small_game_beats_the_untrained_evaluation() {
    let desk = Desk::with(include_str!("../../data/learning-2/tiny.ini"));
    let game = "--variants mine.ini --variant tiny";
    desk.run(&format!("datagen {game} --nodes 20 --positions 40000 --out small.dat"), 0);
    let flags = "--hindsight 0.8 --batch 512 --epochs 3 --threads 2 --out small.nnue";
    desk.run(&format!("train small.dat {game} {flags}"), 0);
    desk.write("book.epd", &desk.run(&format!("book {game} --count 40 --plies 4"), 0));
    let flags = "match -variant tiny -variants mine.ini -openings file=book.epd -rounds 40 \
                 -each nodes=100 option.Hash=1 -engine cmd=self name=new option.EvalFile=small.nnue \
                 -engine cmd=self name=old";
    let log = desk.run(flags, 0);
    let wins = log.rsplit_once("Games: 80, Wins: ").unwrap().1.split(',').next().unwrap();
    assert!(wins.parse::<u32>().unwrap() >= 52, "{log}");
}

#[test]
fn learn_starts_from_a_built_in_network_and_refuses_another_games() {
    let desk = Desk::with("[bombs:atomic]\ncapturesToHand = true\npieceDrops = true");
    let atomic = include_bytes!("../../../networks/atomic.nnue");
    desk.run("learn --variant nocheckatomic --minutes 0.0001 --out a.nnue", 0);
    assert!(desk.read("a.nnue") == atomic);
    assert!(desk.read("a.nnue.learning/progress.svg").starts_with(b"<svg"));
    desk.run("learn --variant atomic --from-scratch --minutes 0.0001 --out b.nnue", 0);
    let is_inherited = |name| {
        let state = desk.read(&format!("{name}.nnue.learning/progress.json"));
        serde_json::from_slice::<serde_json::Value>(&state).unwrap()["is_inherited"] == true
    };
    assert_eq!(["a", "b"].map(is_inherited), [true, false]);
    assert!(desk.read("b.nnue") != atomic);
    desk.run("learn --variant minishogi --minutes 0.0001 --out d.nnue", 0);
    assert!(
        desk.read("d.nnue") == include_bytes!("../../../networks/general.nnue")
            && !is_inherited("d")
    );
    for is_cut_short in [false, true, false] {
        desk.run("learn --variant losers --minutes 0.0001 --out e.nnue", 0);
        let antichess = include_bytes!("../../../networks/antichess.nnue");
        assert!(desk.read("e.nnue") == antichess && !is_inherited("e"));
        if is_cut_short {
            // As if it had been killed between its first two files.
            let folder = desk.0.path().join("e.nnue.learning");
            fs::remove_dir_all(&folder).and_then(|()| fs::create_dir(&folder)).unwrap();
        }
    }
    desk.says("learn --variant nocheckatomic --from-scratch --out a.nnue", 1, "did not start from");
    fs::remove_file(desk.0.path().join("b.nnue")).unwrap();
    desk.says("learn --variant atomic --out b.nnue", 1, "b.nnue is missing");
    fs::write(desk.0.path().join("c.nnue"), atomic).unwrap();
    for game in ["horde", "nimble", "bombs --variants mine.ini"] {
        desk.says(&format!("learn --variant {game} --out c.nnue"), 1, "has learnt another game");
    }
}

#[test]
fn a_network_for_another_game_leaves_the_play_as_it_was() {
    let desk = Desk::with("");
    fs::write(desk.0.path().join("a.nnue"), include_bytes!("../../../networks/atomic.nnue"))
        .unwrap();
    for game in ["chess", "horde", "berolina", "shogi"] {
        let commands = format!("setoption name UCI_Variant value {game} eval");
        let with_it = desk.run(&format!("setoption name EvalFile value a.nnue {commands}"), 0);
        assert_eq!(with_it.lines().last(), desk.run(&commands, 0).lines().last());
    }
    for (game, warnings) in [("chess", 1), ("horde", 1), ("minishogi", 1), ("nocheckatomic", 0)] {
        let output = desk.run(&format!("selfplay {game} --depth 1 --network a.nnue"), 0);
        assert_eq!(output.matches(&format!("does not fit {game}")).count(), warnings);
    }
}

#[test]
fn the_commands_that_search_take_another_network() {
    let desk = Desk::with(CAMELS);
    desk.write("game.pgn", "1. e4 e5 2. Qh5 g6 3. a3 *");
    desk.write("suite.epd", "4k3/pp6/8/8/8/8/PPP5/4K3 w - - bm c4;");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/network-1.nnue");
    fs::copy(sample, desk.0.path().join("small.nnue")).unwrap();
    for command in ["review game.pgn --nodes 500", "suite suite.epd --nodes 500"] {
        assert_ne!(desk.run(command, 0), desk.run(&format!("{command} --network small.nnue"), 0));
    }
    let puzzles = "puzzles @ --games 1 --out puzzles.jsonl --nodes 500";
    desk.run(&format!("{puzzles} --network small.nnue"), 0);
    desk.says(puzzles, 1, "it was made with --nodes 500, network ");
    desk.says("review game.pgn --network small.nnue --out small.nnue", 1, "are the same file");
    desk.says("selfplay @ --network mine.ini", 1, "mine.ini: it is not a Steeplechase network");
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
    // Only the version changes, in the twelve bytes of the header.
    assert!(desk.read("camels.nnue.learning/games.dat")[12..].starts_with(&kept[12..]));
}

#[test]
fn a_variants_network_and_its_folder_of_version_2_open() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/learning-2");
    let desk = Desk::with(&fs::read_to_string(data.join("tiny.ini")).unwrap());
    let folder = desk.0.path().join("tiny.nnue.learning");
    fs::create_dir(&folder).unwrap();
    fs::copy(data.join("network-4.nnue"), desk.0.path().join("tiny.nnue")).unwrap();
    fs::copy(data.join("progress.json"), folder.join("progress.json")).unwrap();
    let commands = "setoption name EvalFile value tiny.nnue setoption name VariantPath value mine.ini \
                    setoption name UCI_Variant value tiny eval";
    desk.says(commands, 0, "Final evaluation: +0.64 ");
    let learn = "learn --variants mine.ini --variant tiny --out tiny.nnue --minutes";
    desk.says(&format!("{learn} 0.3"), 0, "tiny.nnue has gained 203 ± 108");
    desk.says(&format!("{learn} 0.3001"), 0, "round 2: ");
}

/// Release 0.2.0 made these files, and printed these figures.
#[test]
fn stored_games_and_learnt_networks_of_games_from_files_keep_their_values() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release-0.2/variants");
    let read = |name: &str| fs::read_to_string(data.join(name)).unwrap();
    let jumpers = include_str!("../../../examples/jumpers.ini");
    let desk = Desk::with(&[super::SAMPLER, jumpers, &read("learnt.ini")].concat());
    let mut packed = GzDecoder::new(File::open(data.join("learnt.nnue.gz")).unwrap());
    io::copy(&mut packed, &mut File::create(desk.0.path().join("learnt.nnue")).unwrap()).unwrap();

    let files = ["kingofthehill", "menagerie", "mixedpawns", "uneven"];
    let files = files.map(|name| format!("{name}.dat"));
    files.iter().for_each(|name| _ = fs::copy(data.join(name), desk.0.path().join(name)).unwrap());
    let flags = "--from learnt.nnue --epochs 1 --rate 0 --threads 1 --out copy.nnue";
    let log = desk.run(&format!("train {} {flags}", files.join(" ")), 0);
    for figure in ["held-out loss 0.0268", "1512 positions", "training loss 0.0476"] {
        assert!(log.contains(figure), "{log}");
    }

    // Release 0.2.0 used only the 231 of these that have at most 32 pieces.
    fs::copy(data.join("thirteen.dat"), desk.0.path().join("thirteen.dat")).unwrap();
    desk.says(&format!("train thirteen.dat {flags}"), 0, "343 positions to train on, 41 held out");

    let values = read("values.txt");
    let rows = values.lines().skip(1).map(|line| line.split(" | ").collect::<Vec<_>>());
    let mut commands =
        "setoption name EvalFile value learnt.nnue setoption name VariantPath value \
                        mine.ini"
            .to_owned();
    let mut expected = Vec::new();
    for row in rows {
        commands += &format!(" setoption name UCI_Variant value {}", row[0]);
        commands += &format!(" position fen {} eval", row[2]);
        expected.push(row[1]);
    }
    let said = desk.run(&commands, 0);
    let shown = said.lines().filter_map(|line| line.strip_prefix("Final evaluation: "));
    assert_eq!(shown.map(|it| it.split(' ').next().unwrap()).collect::<Vec<_>>(), expected);
}

#[test]
fn the_rule_for_a_stalemate_is_told_in_one_sentence() {
    let rule = "A stalemated side wins if it has fewer pieces, and loses if it has more.";
    Desk::with("").says("variants --variant suicide", 0, rule);
}

#[test]
fn every_command_plays_on_any_board() {
    let desk = Desk::with(super::SAMPLER);
    for name in ["losalamos", "capablanca", "vast"] {
        let game = format!("--variants mine.ini --variant {name}");
        desk.says(&format!("variants mine.ini --variant {name}"), 0, "K: king");
        desk.says(&format!("selfplay {game} --nodes 30"), 0, "Result: ");
        desk.write("book.epd", &desk.run(&format!("book {game} --count 2 --plies 4"), 0));
        let flags = format!(
            "match -variant {name} -variants mine.ini -engine cmd=self -engine cmd=self -strict \
             -each nodes=50 -rounds 1 -maxmoves 30 -openings file=book.epd -pgnout file={name}.pgn"
        );
        desk.says(&flags, 0, "Games: 2");
        desk.says(&format!("review {name}.pgn --nodes 30"), 0, "White: accuracy");
        desk.run(&format!("puzzles {name}.pgn --nodes 30"), 0);
        desk.run(&format!("stats {name}.pgn"), 0);
        desk.run(&format!("study {game} --games 2 --nodes 30 --out {name}"), 0);
        desk.run(&format!("datagen {game} --positions 200 --nodes 10 --out {name}.dat"), 0);
        let train = format!("train {name}.dat --epochs 1 --out {name}.nnue");
        desk.says(&train, 1, "train one of its own with --variant");
        desk.says(&format!("{train} --variant atomic"), 1, "the network is for another game");
        desk.says(&format!("{train} {game} --threats"), 1, "takes no --king-buckets, --threats");
        desk.says(&format!("{train} {game}"), 0, "wrote");
        desk.says(&format!("selfplay {game} --nodes 30 --network {name}.nnue"), 0, "Result: ");
        desk.says(&format!("learn {game} --minutes 0.001 --out {name}.nnue"), 0, "round 1: ");
    }
    let mate = "6k5/R11/12/12/12/12/12/12/12/K10R w - - bm Rl10#;";
    desk.write("suite.epd", mate);
    desk.says("suite suite.epd --variants mine.ini --variant vast --nodes 999", 0, "1 of 1");
}
