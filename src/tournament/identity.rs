//! What makes a match the one that was saved. The texts are stored, so they must not change.

use super::plan::{Entrant, Kind, Openings, Plan, Tournament};
use crate::players::adjudication::{Adjudication, DrawRule, ResignRule};
use crate::players::syzygy::SyzygyRule;

impl Plan {
    /// What must stay the same for saved results to belong to this match, each under its flag.
    pub(super) fn identity(&self) -> Vec<(String, String)> {
        let Tournament { games, kind, seeds, swap_colors, reverse_colors, shard, .. } =
            self.tournament;
        let kind = match kind {
            Kind::RoundRobin => "roundrobin".into(),
            Kind::Gauntlet => format!("gauntlet {seeds}"),
            Kind::Pyramid => "pyramid".into(),
            Kind::Knockout => format!("knockout {seeds} of {} rounds", self.tournament.rounds),
        };
        let tables = Some(&self.syzygy).filter(|rule| !rule.folders.is_empty());
        let each = |describe: fn(&Entrant) -> String| {
            self.entrants.iter().map(describe).collect::<Vec<_>>().join(", ")
        };
        let folder = |own: &Entrant| {
            own.launch.directory.clone().unwrap_or(".".into()).display().to_string()
        };
        let Adjudication { draw, resign, max_moves } = self.adjudication;
        let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".into());
        let identity = [
            ("-variant", self.rules.portable()),
            ("-engine", each(describe_entrant)),
            ("-games", games.to_string()),
            ("-tournament", kind),
            ("the rounds of one opening", self.tournament.rounds_per_opening.to_string()),
            ("an opening for each pairing", self.tournament.opening_per_pairing.to_string()),
            ("-noswap", (!swap_colors).to_string()),
            ("-reverse", reverse_colors.to_string()),
            ("-shard", format!("{}/{}", shard.index + 1, shard.count)),
            ("-openings", or_none(self.openings.as_ref().map(describe_openings))),
            ("-draw", or_none(draw.map(describe_draw))),
            ("-resign", or_none(resign.map(describe_resign))),
            ("-maxmoves", or_none(max_moves.map(|moves| moves.to_string()))),
            ("-tb", or_none(tables.map(describe_tables))),
            ("book=", each(describe_book)),
            ("ponder", each(|own| own.launch.ponders.to_string())),
            ("initstr=", each(|own| format!("{:?}", own.launch.preamble))),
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

fn describe_tables(rule: &SyzygyRule) -> String {
    let SyzygyRule { max_pieces, ignores_fifty_moves, wins, draws, .. } = rule;
    let pieces = max_pieces.map_or("all".into(), |pieces| pieces.to_string());
    format!("pieces={pieces} ignore50={ignores_fifty_moves} wins={wins} draws={draws}")
}

fn describe_book(Entrant { book, book_depth, .. }: &Entrant) -> String {
    let depth = book_depth.map(|depth| format!(" to move {depth}")).unwrap_or_default();
    book.as_ref().map_or("none".into(), |path| format!("{}{depth}", path.display()))
}
