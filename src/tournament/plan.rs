//! All that a match's flags say.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use log::Level;

use crate::board::{Move, Position, Rules};
use crate::players::adjudication::Adjudication;
use crate::players::book::Format;
use crate::players::syzygy::SyzygyRule;
use crate::players::{Details, Launch, Terms};
use crate::stats::{Anchor, Sprt, Unit};

pub(super) struct Plan {
    pub(super) rules: Rules,
    pub(super) entrants: Vec<Entrant>,
    pub(super) tournament: Tournament,
    pub(super) openings: Option<Openings>,
    pub(super) seed: Option<u64>,
    pub(super) adjudication: Adjudication,
    /// It is in force if it has folders.
    pub(super) syzygy: SyzygyRule,
    pub(super) sprt: Option<Sprt>,
    pub(super) anchor: Option<Anchor>,
    pub(super) concurrency: usize,
    /// The CPUs of each game that is played at once. Empty if engines are not bound.
    pub(super) cpus: Vec<Vec<usize>>,
    /// Whether Polyglot books are read as they are needed.
    pub(super) books_on_disk: bool,
    pub(super) recover: bool,
    pub(super) pause: Duration,
    pub(super) reporting: Reporting,
    pub(super) pgn: Option<PgnFile>,
    pub(super) epd: Option<EpdFile>,
    pub(super) event: String,
    pub(super) site: String,
    pub(super) log: Option<LogFile>,
    pub(super) watch: Option<Watch>,
    pub(super) autosave_interval: u64,
    /// What the flags say that is allowed, but may not be meant.
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Default)]
pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) launch: Launch,
    pub(super) terms: Terms,
    /// Whether each game gets a new process.
    pub(super) restart: bool,
    /// A Polyglot book, and for how many moves of a game it is used.
    pub(super) book: Option<PathBuf>,
    pub(super) book_depth: Option<u32>,
}

/// Who meets whom, how often, and with which colours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tournament {
    pub(super) rounds: u64,
    /// The games of one encounter: 2 for a pair, or 1.
    pub(super) games: u64,
    pub(super) kind: Kind,
    pub(super) seeds: usize,
    pub(super) swap_colors: bool,
    pub(super) reverse_colors: bool,
    pub(super) rounds_per_opening: u64,
    /// Whether each pairing of a round has an opening of its own.
    pub(super) opening_per_pairing: bool,
    pub(super) shard: Shard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    RoundRobin,
    Gauntlet,
    Pyramid,
    Knockout,
}

/// Of each `count` encounters, the one that this run plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shard {
    /// From 0.
    pub(super) index: u64,
    pub(super) count: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Openings {
    pub(super) path: PathBuf,
    pub(super) format: Option<Format>,
    pub(super) shuffled: bool,
    pub(super) plies: Option<usize>,
    /// From 0.
    pub(super) start: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Reporting {
    /// Whether to print Cute Chess's lines in place of fastchess's.
    pub(super) cutechess: bool,
    pub(super) unit: Unit,
    pub(super) rating_interval: u64,
    pub(super) score_interval: u64,
    /// The games between lists of how games ended, if they are wanted.
    pub(super) outcome_interval: Option<u64>,
    pub(super) latency: bool,
    /// Whether the PGN file's checksum follows each game.
    pub(super) checksum: bool,
    /// Whether every line to and from the engines is printed.
    pub(super) debug: bool,
    /// Whether a program reads the warnings, and needs each on one line.
    pub(super) test_env: bool,
    /// Whether a warning ends the match.
    pub(super) strict: bool,
}

#[derive(Clone, Debug)]
pub(super) struct PgnFile {
    pub(super) path: PathBuf,
    pub(super) append: bool,
    /// `None` for no comments at all.
    pub(super) details: Option<Details>,
    /// `None` if the user has not chosen.
    pub(super) notation: Option<fn(&Position, Move) -> String>,
}

/// The file of the games' last positions.
#[derive(Clone, Debug)]
pub(super) struct EpdFile {
    pub(super) path: PathBuf,
    pub(super) append: bool,
    pub(super) notation: fn(&Position) -> String,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan {
            rules: Rules::CHESS,
            entrants: Vec::new(),
            tournament: Tournament {
                rounds: 2,
                games: 2,
                kind: Kind::RoundRobin,
                seeds: 1,
                swap_colors: true,
                reverse_colors: false,
                rounds_per_opening: 1,
                opening_per_pairing: false,
                shard: Shard { index: 0, count: 1 },
            },
            openings: None,
            seed: None,
            adjudication: Adjudication::default(),
            syzygy: SyzygyRule::default(),
            sprt: None,
            anchor: None,
            concurrency: 1,
            cpus: Vec::new(),
            books_on_disk: false,
            recover: false,
            pause: Duration::ZERO,
            reporting: Reporting {
                cutechess: false,
                unit: Unit::Pairs,
                rating_interval: 10,
                score_interval: 1,
                outcome_interval: None,
                latency: false,
                checksum: false,
                debug: false,
                test_env: false,
                strict: false,
            },
            pgn: None,
            epd: None,
            event: "Steeplechase match".into(),
            site: "?".into(),
            log: None,
            watch: None,
            autosave_interval: 20,
            warnings: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct LogFile {
    pub(super) path: PathBuf,
    pub(super) level: Level,
    pub(super) append: bool,
    /// Whether it gets every line to and from the engines.
    pub(super) engines: bool,
    /// Whether each line is written at once.
    pub(super) realtime: bool,
    /// Whether it is gzipped, under a name with the time in it.
    pub(super) compress: bool,
}

/// What `-watch` says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch {
    /// 0 for any that is free.
    pub(crate) port: u16,
    pub(crate) opens_browser: bool,
    /// Whether the page is served on after the match, until Ctrl-C.
    pub(super) stays: bool,
}

impl Default for Watch {
    fn default() -> Watch {
        let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal();
        Watch { port: 0, opens_browser: is_attended, stays: is_attended }
    }
}

/// How the perturbations and the steps of a tuning run shrink.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gains {
    /// The pairs of games in an iteration.
    pub(super) pairs: u64,
    pub(super) alpha: f64,
    pub(super) gamma: f64,
    /// The share of the run by which the steps' clock is ahead, which tames the first ones.
    pub(super) a_ratio: f64,
}

impl Default for Gains {
    fn default() -> Gains {
        Gains { pairs: 8, alpha: 0.602, gamma: 0.101, a_ratio: 0.1 }
    }
}
