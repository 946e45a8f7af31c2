//! What must hold for any input to each reader. The fuzz targets call these too.

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use std::io::Read;
use steeplechase::board::{Game, Position, Rules, RulesError};
use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::notation::variants::Variants;
use steeplechase::notation::{epd, fen, pgn, san};
use steeplechase::search::{Control, Limits, NetworkError, Searcher};
use steeplechase::unstable;

use super::lines::check_report;

/// An input that starts with the name of a game and a line end, as the game and the rest.
fn named(input: &[u8]) -> Option<(Rules, &[u8])> {
    let (name, rest) = input.split_at(input.iter().position(|&byte| byte == b'\n')?);
    Some((str::from_utf8(name).ok()?.parse().ok()?, &rest[1..]))
}

/// An input that starts with a game's name and a FEN, a line for each, as the position and the rest.
fn placed(input: &[u8]) -> Option<(Position, &str)> {
    let (rules, rest) = named(input)?;
    let (start, rest) = str::from_utf8(rest).ok()?.split_once('\n')?;
    Some((fen::read(rules, start).ok()?, rest))
}

/// Whatever is understood, in either direction, is written as one line that is understood too.
pub fn uci(input: &[u8]) {
    fn rewrite<T: std::str::FromStr + ToString>(text: &str) {
        if let Ok(written) = text.parse::<T>().map(|parsed| parsed.to_string()) {
            assert!(!written.contains(['\n', '\r']), "{written:?}");
            let is_garbled = text.contains(|letter: char| letter.is_control() && letter != '\t');
            assert!(is_garbled || written.parse::<T>().is_ok(), "{written:?}");
        }
    }
    for line in uci::LineReader::new(input) {
        if let uci::Line::Text(text) = line.unwrap() {
            rewrite::<uci::Command>(&text);
            rewrite::<uci::Message>(&text);
        }
    }
    for fen in unstable::follow_uci(input) {
        assert_eq!(fen.matches('/').count(), 7, "{fen}");
    }
}

pub fn fen(input: &[u8]) {
    let Some((position, _)) = placed(input) else { return };
    assert_eq!(fen::read(position.rules(), &fen::write(&position)), Ok(position));
}

pub fn san(input: &[u8]) {
    let Some((mut position, moves)) = placed(input) else { return };
    for text in moves.lines() {
        let Ok(mv) = san::read(&position, text).or(coordinate::read(&position, text)) else {
            continue;
        };
        assert_eq!(san::read(&position, &san::write(&position, mv)), Ok(mv));
        for castling in [Castling::Usual, Castling::KingTakesRook] {
            assert_eq!(
                coordinate::read(&position, &coordinate::write(&position, mv, castling)),
                Ok(mv)
            );
        }
        position = position.play(mv).unwrap();
    }
}

pub fn epd(input: &[u8]) {
    let Some((rules, file)) = named(input) else { return };
    for record in epd::Reader::new(file, rules).into_iter().flatten().flatten() {
        assert_eq!(
            epd::read(rules, &epd::write(&record.position)).unwrap().position,
            record.position
        );
        assert!(record.game().ok().is_none_or(|game| *game.start() == record.position));
    }
}

pub fn pgn(input: &[u8]) {
    let entries = pgn::Reader::new(input).into_iter().flatten().flatten();
    for entry in entries {
        let Ok(record) = entry.record() else { continue };
        let tree = entry.tree().unwrap();
        assert_eq!(tree.game(), record.game);
        let text = pgn::write_tree(&tree);
        let again: Vec<_> = pgn::Reader::from_text(&text).map(|entry| entry?.tree()).collect();
        let [Ok(again)] = &again[..] else { panic!("{text}\nreads as {again:?}") };
        let is_whole = again.nodes().len() >= tree.nodes().len() && again.outcome == tree.outcome;
        assert!(is_whole, "{text}");

        let text = pgn::write(&record);
        let again: Vec<_> = pgn::Reader::from_text(&text).map(|entry| entry?.record()).collect();
        let [Ok(again)] = &again[..] else { panic!("{text}\nreads as {again:?}") };
        // Orthodox play is written as chess, for other programs' sake.
        let describe = |position: &Position| {
            (fen::write(position), Some(position.rules()).filter(|rules| !rules.play_is_orthodox()))
        };
        assert_eq!(describe(again.game.position()), describe(record.game.position()), "{text}");
        assert_eq!(again.outcome, record.outcome, "{text}");
    }
}

/// The input is tried as a file, and then as the weights of a sound one, which must play.
pub fn network(input: &[u8]) {
    const SMALLEST: &[u8] = include_bytes!("../../data/network-1.nnue");
    /// For each version, the words that give a narrow shape.
    const HEADERS: [&[u32]; 3] = [&[1, 128], &[2, 128, 4, 1, 1], &[3, 128, 1, 1, 0, 1]];
    let (mut searcher, file) = (small_searcher(), tempfile::NamedTempFile::new().unwrap());
    let mut load = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        searcher.set_network(Some(file.path()))
    };
    assert!(load(input).is_err() || input.len() >= SMALLEST.len() || input[8] == 4);
    // The narrowest teacher has a byte for each of nearly three million weights.
    assert!(!unstable::is_teacher(input) || input.len() > 2_800_000);

    let header = HEADERS[input.len() % HEADERS.len()].iter().flat_map(|word| word.to_le_bytes());
    let mut bytes: Vec<u8> = b"STEEPNET".iter().copied().chain(header).collect();
    let Err(NetworkError::Length(length)) = load(&bytes) else { panic!("{bytes:?}") };
    bytes.extend(input.repeat(length / input.len().max(1) + 1));
    bytes.resize(length - 4, 0);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    load(&bytes).unwrap();
    let start = "rhbqkbnr/1pp2pp1/8/p2pp2p/P2PP2P/8/1PP2PP1/RNBQKBCR w KQkq -";
    search(&mut searcher, fen::read("dynamic+filesharing+nimble".parse().unwrap(), start).unwrap());
    variant_network(input, &mut searcher, file.path());
}

/// The input is tried as the end of a variant network's header, and then as its weights.
fn variant_network(input: &[u8], searcher: &mut Searcher, file: &std::path::Path) {
    const SAMPLE: &[u8] = include_bytes!("../../data/learning-2/network-4.nnue");
    let (header, deflated) = SAMPLE.split_at(136);
    let length = std::io::copy(&mut DeflateDecoder::new(deflated), &mut std::io::sink()).unwrap();
    let mut weights = input.repeat(length as usize / input.len().max(1) + 1);
    weights.resize(length as usize, 0);
    let mut load = |header: &[u8]| {
        let mut bytes = header.to_vec();
        DeflateEncoder::new(&weights[..], Compression::none()).read_to_end(&mut bytes).unwrap();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        std::fs::write(file, bytes).unwrap();
        let is_read = searcher.set_network(Some(file)).is_ok();
        let games = Variants::read(include_str!("../../data/learning-2/tiny.ini")).unwrap();
        search(searcher, Position::start(games.rules("tiny").unwrap()));
        is_read
    };
    let mut other = header.to_vec();
    other[16..].iter_mut().step_by(4).zip(input).for_each(|(byte, change)| *byte ^= change % 32);
    load(&other);
    assert!(load(header));
}

/// The input is tried as a file, as the body of a record whose checksum is right, and as a block of
/// a binpack.
pub fn games(input: &[u8]) {
    let head = [input.len() as u32, crc32fast::hash(input)].map(u32::to_le_bytes);
    let sealed = [b"STEEPDAT\x01\0\0\0", head.as_flattened(), input].concat();
    let block = [b"BINP", &head[0], input].concat();
    let file = tempfile::NamedTempFile::new().unwrap();
    // A ply of ours takes four bytes, and one of a binpack at least five bits.
    for (bytes, bits) in [(input, 5), (&sealed, 32), (&block, 5)] {
        std::fs::write(&file, bytes).unwrap();
        let count = unstable::count_samples(file.path());
        assert!(count.is_none_or(|count| bits * count <= 8 * input.len()));
    }
}

/// A file of options to tune reads the same after it is written again.
pub fn parameters(input: &[u8]) {
    if let Some(text) = unstable::reread_parameters(input) {
        assert_eq!(unstable::reread_parameters(text.as_bytes()), Some(text));
    }
}

/// The input is tried as a request, and then as a route and a body under sound headers.
pub fn http(input: &[u8]) {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let (route, body) = (parts.next().unwrap(), parts.next().unwrap_or_default());
    let headers = format!(" HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n", body.len());
    for request in [input, &[b"POST /api/", route, headers.as_bytes(), body].concat()] {
        assert!(matches!(unstable::status_of(request), 200 | 400..500));
    }
}

/// After a game's name, each line is a message from White, Black or a watcher, by its first letter.
/// What the server shows is what it has stored, and a watcher changes nothing.
pub fn socket(input: &[u8]) {
    let Some((rules, rest)) = named(input) else { return };
    let sender = |letter| b"wb".iter().position(|&side| side == letter).unwrap_or(2);
    let lines = rest.split(|&byte| byte == b'\n').take(200).filter_map(<[u8]>::split_first);
    let messages: Vec<_> = lines.map(|(&letter, text)| (sender(letter), text)).collect();
    let states = unstable::play_online(rules, &messages).unwrap();
    for ((sender, _), [[before, _], [shown, stored]]) in messages.iter().zip(states.array_windows())
    {
        assert_eq!(shown, stored);
        assert!(*sender < 2 || shown == before);
    }
}

/// Any position that is accepted has moves that lead to others, and can be searched.
pub fn play(input: &[u8]) {
    placed(input).into_iter().for_each(|(position, _)| try_out(position));
}

fn try_out(position: Position) {
    let mut replies = 0;
    for mv in position.legal_moves() {
        let next = position.play(mv).unwrap();
        assert_eq!(
            fen::read(next.rules(), &fen::write(&next)).map(|read| read.key()),
            Ok(next.key())
        );
        replies += next.legal_moves().len() as u64;
    }
    assert_eq!(position.perft(2), replies);
    search(&mut small_searcher(), position);
}

/// Each game of a file is refused, or can be played and named without the file.
pub fn variants(input: &[u8]) {
    let Ok(file) = Variants::from_bytes(input) else { return };
    for (name, _) in file.games().filter(|(_, refusal)| refusal.is_none()).take(2) {
        let rules = match file.rules(name) {
            // A fuzzer's process soon has this many, and goes on with the reader alone.
            Err(RulesError::TooManyGames) => return,
            rules => rules.unwrap(),
        };
        assert_eq!(rules.portable().parse(), Ok(rules));
        let mut position = Position::start(rules);
        for turn in input.iter().cycle().take(40) {
            let moves = position.legal_moves();
            let Some(&mv) = moves.get(usize::from(*turn) % moves.len().max(1)) else { break };
            assert_eq!(san::read(&position, &san::write(&position, mv)), Ok(mv));
            position = position.play(mv).unwrap();
        }
        try_out(position);
    }
}

/// The input is the moves of the knights.
pub fn betza(input: &[u8]) {
    variants(&[b"[mine:chess]\ncustomPiece1 = n:", input].concat());
}

/// Each entry of an `engines.json` becomes keys that `-engine` has.
pub fn engines(input: &[u8]) {
    let keys =
        "name= cmd= proto= dir= stderr= restart= tscale= initstr= whitepov ponder debug option.";
    for word in unstable::configured_engines(input).into_iter().flatten().flatten() {
        assert!(keys.split(' ').any(|key| word.starts_with(key)), "{word}");
    }
}

/// A Polyglot book gives legal moves only.
pub fn polyglot(input: &[u8]) {
    let start = Position::start(Rules::CHESS);
    for mv in unstable::book_moves(input, &start).into_iter().flatten() {
        start.play(mv).unwrap();
    }
}

fn small_searcher() -> Searcher {
    let mut searcher = Searcher::new();
    searcher.set_hash(1).unwrap();
    searcher
}

fn search(searcher: &mut Searcher, position: Position) {
    let (game, mut limits) = (Game::new(position), Limits::default());
    limits.nodes = Some(500);
    let decision =
        searcher.search(&game, &limits, &Control::new(), |report| check_report(&game, report));
    assert_eq!(decision.best.is_none(), position.legal_moves().is_empty());
}
