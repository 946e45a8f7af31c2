//! All that a match's flags say.

use std::path::PathBuf;
use std::time::Duration;

use super::logbook::LogFile;
use super::stats::{Anchor, Sprt, Unit};
use crate::board::Rules;
use crate::players::adjudication::{Adjudication, DrawRule, ResignRule};
use crate::players::book::Format;
use crate::players::{Details, Launch, Terms};

pub(super) struct Plan {
    pub(super) rules: Rules,
    pub(super) entrants: Vec<Entrant>,
    pub(super) tournament: Tournament,
    pub(super) openings: Option<Openings>,
    pub(super) seed: Option<u64>,
    pub(super) adjudication: Adjudication,
    pub(super) sprt: Option<Sprt>,
    pub(super) anchor: Option<Anchor>,
    pub(super) concurrency: usize,
    /// Whether the user knows that there are more games at once than cores.
    pub(super) force_concurrency: bool,
    pub(super) recover: bool,
    pub(super) pause: Duration,
    pub(super) reporting: Reporting,
    pub(super) pgn: Option<PgnFile>,
    pub(super) event: String,
    pub(super) site: String,
    pub(super) log: Option<LogFile>,
    pub(super) autosave_interval: u64,
}

#[derive(Clone, Default)]
pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) launch: Launch,
    pub(super) terms: Terms,
    /// Whether each game gets a new process.
    pub(super) restart: bool,
}

/// Who meets whom, how often, and with which colours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tournament {
    pub(super) rounds: u64,
    /// The games of one encounter: 2 for a pair, or 1.
    pub(super) games: u64,
    pub(super) gauntlet: bool,
    pub(super) seeds: usize,
    pub(super) swap_colors: bool,
    pub(super) reverse_colors: bool,
    pub(super) shard: Shard,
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
}

#[derive(Clone, Debug)]
pub(super) struct PgnFile {
    pub(super) path: PathBuf,
    pub(super) append: bool,
    /// `None` for no comments at all.
    pub(super) details: Option<Details>,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan {
            rules: Rules::CHESS,
            entrants: Vec::new(),
            tournament: Tournament {
                rounds: 2,
                games: 2,
                gauntlet: false,
                seeds: 1,
                swap_colors: true,
                reverse_colors: false,
                shard: Shard { index: 0, count: 1 },
            },
            openings: None,
            seed: None,
            adjudication: Adjudication::default(),
            sprt: None,
            anchor: None,
            concurrency: 1,
            force_concurrency: false,
            recover: false,
            pause: Duration::ZERO,
            reporting: Reporting {
                cutechess: false,
                unit: Unit::Pairs,
                rating_interval: 10,
                score_interval: 1,
            },
            pgn: None,
            event: "Steeplechase match".into(),
            site: "?".into(),
            log: None,
            autosave_interval: 20,
        }
    }
}

impl Plan {
    /// What must stay the same for saved results to belong to this match, each under its flag.
    pub(super) fn identity(&self) -> Vec<(String, String)> {
        let Tournament { games, gauntlet, seeds, swap_colors, reverse_colors, shard, .. } =
            self.tournament;
        let each = |describe: fn(&Entrant) -> String| {
            self.entrants.iter().map(describe).collect::<Vec<_>>().join(", ")
        };
        let folder = |own: &Entrant| {
            own.launch.directory.clone().unwrap_or(".".into()).display().to_string()
        };
        let Adjudication { draw, resign, max_moves } = self.adjudication;
        let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".into());
        let identity = [
            ("-variant", self.rules.to_string()),
            ("-engine", each(describe_entrant)),
            ("-games", games.to_string()),
            (
                "-tournament",
                if gauntlet { format!("gauntlet {seeds}") } else { "roundrobin".into() },
            ),
            ("-noswap", (!swap_colors).to_string()),
            ("-reverse", reverse_colors.to_string()),
            ("-shard", format!("{}/{}", shard.index + 1, shard.count)),
            ("-openings", or_none(self.openings.as_ref().map(describe_openings))),
            ("-draw", or_none(draw.map(describe_draw))),
            ("-resign", or_none(resign.map(describe_resign))),
            ("-maxmoves", or_none(max_moves.map(|moves| moves.to_string()))),
            ("cmd=", each(|own| own.launch.command.clone())),
            ("args=", each(|own| format!("\"{}\"", own.launch.arguments.join(" ")))),
            ("dir=", each(folder)),
            ("timemargin=", each(|own| own.terms.margin.as_millis().to_string())),
        ];
        identity.into_iter().map(|(flag, value)| (flag.to_owned(), value)).collect()
    }
}

fn describe_entrant(Entrant { name, launch, terms, .. }: &Entrant) -> String {
    let options = launch.options.iter().map(|(name, value)| format!(" {name}={value}"));
    let blind = if launch.blind { " blind" } else { "" };
    format!("{name} ({terms}{blind}{})", options.collect::<String>())
}

fn describe_openings(Openings { shuffled, plies, start, .. }: &Openings) -> String {
    let plies = plies.map_or("all".into(), |plies| plies.to_string());
    format!("random={shuffled} plies={plies} start={}", start + 1)
}

fn describe_draw(DrawRule { after_move, moves, score }: DrawRule) -> String {
    format!("movenumber={after_move} movecount={moves} score={score}")
}

fn describe_resign(ResignRule { moves, score, two_sided }: ResignRule) -> String {
    format!("movecount={moves} score={score} twosided={two_sided}")
}
