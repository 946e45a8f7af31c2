//! One row for each game that has a name.

use super::games::{chess960, dynamic, filesharing, jockey, nimble, queenswap};
use super::guide::{Diagram, Guide};
use super::{Color, Men, Role, Rule, Rules, Square};

/// A named game, and what people are told about it.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) rules: Rules,
    change: Change,
    pub(crate) title: &'static str,
    pub(crate) sentence: &'static str,
    pub(crate) diagram: Diagram,
    pub(crate) guide: &'static Guide,
    /// Whether the endgame tables of chess are true of these men.
    tables_hold: fn(&Men) -> bool,
}

/// What a game's own rule does to chess.
#[derive(Clone, Copy, Debug)]
enum Change {
    /// It is chess, or a name for other games together.
    Nothing,
    Start,
    AddsMoves,
    AltersMoves,
}

/// The games, in the order in which a combination names its parts.
pub(crate) static CATALOGUE: &[Entry] = &[
    Entry {
        name: "chess",
        aliases: &["standard", "normal"],
        rules: Rules::CHESS,
        change: Change::Nothing,
        title: "Chess",
        sentence: "The orthodox game.",
        diagram: Diagram {
            fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
            corner: Square::E1,
            focus: Some(Square::G1),
        },
        guide: &Guide::SILENT,
        tables_hold: always,
    },
    Entry {
        name: "chess960",
        aliases: &["fischerandom"],
        rules: Rules::of(&[Rule::Chess960]),
        change: Change::Start,
        title: "Chess960",
        sentence: "The back ranks are shuffled, and castling still works.",
        diagram: Diagram {
            fen: "bnrbqkrn/pppppppp/8/8/8/8/PPPPPPPP/BNRBQKRN w KQkq -",
            corner: Square::E1,
            focus: Some(Square::F1),
        },
        guide: &chess960::GUIDE,
        tables_hold: always,
    },
    Entry {
        name: "jockey",
        aliases: &[],
        rules: Rules::of(&[Rule::Jockey]),
        change: Change::Start,
        title: "JockeyChess",
        sentence: "The players place the back ranks in turns, and nobody castles.",
        diagram: Diagram {
            fen: "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - -",
            corner: Square::A1,
            focus: None,
        },
        guide: &jockey::GUIDE,
        tables_hold: always,
    },
    Entry {
        name: "queenswap",
        aliases: &[],
        rules: Rules::of(&[Rule::QueenSwap]),
        change: Change::Start,
        title: "Queen-swap Chess",
        sentence: "Black picks where both queens start.",
        diagram: Diagram {
            fen: "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR[Qq] b KQkq -",
            corner: Square::A5,
            focus: None,
        },
        guide: &queenswap::GUIDE,
        tables_hold: always,
    },
    Entry {
        name: "dynamic",
        aliases: &[],
        rules: Rules::of(&[Rule::Dynamic]),
        change: Change::AddsMoves,
        title: "Dynamic Chess",
        sentence: "A flank pawn blocked by a pawn may jump one rank on and two files inward.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/1p6/1P6/4K3 w - -",
            corner: Square::A1,
            focus: Some(Square::B2),
        },
        guide: &dynamic::GUIDE,
        tables_hold: pawns_cannot_meet,
    },
    Entry {
        name: "dynamic-rank4",
        aliases: &[],
        rules: Rules::of(&[Rule::DynamicRank4]),
        change: Change::AddsMoves,
        title: "Dynamic Chess, from the 4th rank",
        sentence: "A blocked flank pawn may jump from its own 4th rank onwards.",
        diagram: Diagram {
            fen: "4k3/8/8/1p6/1P6/8/8/4K3 w - -",
            corner: Square::A3,
            focus: Some(Square::B4),
        },
        guide: &dynamic::GUIDE,
        tables_hold: pawns_cannot_meet,
    },
    Entry {
        name: "dynamic-rank5",
        aliases: &[],
        rules: Rules::of(&[Rule::DynamicRank5]),
        change: Change::AddsMoves,
        title: "Dynamic Chess, from the 5th rank",
        sentence: "A blocked flank pawn may jump on the enemy's side only.",
        diagram: Diagram {
            fen: "4k3/8/6p1/6P1/8/8/8/4K3 w - -",
            corner: Square::E4,
            focus: Some(Square::G5),
        },
        guide: &dynamic::GUIDE,
        tables_hold: pawns_cannot_meet,
    },
    Entry {
        name: "chess4",
        aliases: &[],
        rules: Rules::of(&[Rule::QueenSwap, Rule::Dynamic]),
        change: Change::Nothing,
        title: "Chess4",
        sentence: "Queen-swap and Dynamic Chess together.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/1p6/PP6/RQBNK3 w - -",
            corner: Square::A1,
            focus: Some(Square::B2),
        },
        guide: &Guide::SILENT,
        tables_hold: pawns_cannot_meet,
    },
    Entry {
        name: "filesharing",
        aliases: &[],
        rules: Rules::of(&[Rule::FileSharing]),
        change: Change::AddsMoves,
        title: "File Sharing Chess",
        sentence: "A pawn may swap with the pawn that it faces, unless that one attacks a piece.",
        diagram: Diagram {
            fen: "4k3/8/8/4p3/4P3/8/8/4K3 w - -",
            corner: Square::D3,
            focus: Some(Square::E4),
        },
        guide: &filesharing::GUIDE,
        tables_hold: pawns_cannot_meet,
    },
    Entry {
        name: "nimble",
        aliases: &[],
        rules: Rules::of(&[Rule::Nimble]),
        change: Change::AltersMoves,
        title: "Jack-be-Nimble Chess",
        sentence: "Knights start by clearing pawns only, and learn to jump taller pieces.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/8/6P1/4KBN1 w - -",
            corner: Square::E1,
            focus: Some(Square::G1),
        },
        guide: &nimble::GUIDE,
        tables_hold: nimble::no_jumper_can_arise,
    },
    Entry {
        name: "nimble-practice",
        aliases: &[],
        rules: Rules::of(&[Rule::Nimble, Rule::NimblePractice]),
        change: Change::AltersMoves,
        title: "Jack-be-Nimble Chess, with practice",
        sentence: "Jumpers learn from a jump over an empty square too.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/8/8/K5N1 w - - g1:2",
            corner: Square::E1,
            focus: Some(Square::G1),
        },
        guide: &nimble::GUIDE,
        tables_hold: nimble::no_jumper_can_arise,
    },
    Entry {
        name: "nimble-duck",
        aliases: &[],
        rules: Rules::of(&[Rule::Nimble, Rule::NimbleDuck]),
        change: Change::AltersMoves,
        title: "Jack-be-Nimble Chess, with ducking",
        sentence: "Friendly pieces duck, so a jumper finds them one height lower.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/8/6R1/4KBN1 w - -",
            corner: Square::E1,
            focus: Some(Square::G1),
        },
        guide: &nimble::GUIDE,
        tables_hold: nimble::no_jumper_can_arise,
    },
];

/// The games that are built in as a file of variants.
pub(crate) const DEFINED: [&str; 12] = [
    "3check",
    "kingofthehill",
    "racingkings",
    "berolina",
    "knightmate",
    "nightrider",
    "grasshopper",
    "torpedo",
    "pawnsideways",
    "nocastle",
    "chigorin",
    "newzealand",
];

/// The rules that change only how a game starts, and nothing about play.
pub(super) const STARTS: Rules = rules_that_make(Change::Start);

/// The rules that add moves to chess, and take none away.
pub(super) const ADDITIONS: Rules = rules_that_make(Change::AddsMoves);

/// Sets of rules of which a game has at most one.
pub(super) const EXCLUSIVE: [Rules; 2] = [STARTS, dynamic::VERSIONS];

const fn rules_that_make(change: Change) -> Rules {
    let (mut rules, mut rows) = (Rules::CHESS, CATALOGUE);
    while let [row, rest @ ..] = rows {
        if row.change as u8 == change as u8 {
            rules = rules.union(row.rules);
        }
        rows = rest;
    }
    rules
}

fn always(_: &Men) -> bool {
    true
}

fn pawns_cannot_meet(men: &Men) -> bool {
    Color::ALL.into_iter().any(|color| men.of(color, Role::Pawn).is_empty())
}

impl Rules {
    /// Whether the endgame tables of chess are true of these men in this game.
    pub(crate) fn tables_hold(self, men: &Men) -> bool {
        !self.is_defined()
            && CATALOGUE.iter().all(|game| !self.includes(game.rules) || (game.tables_hold)(men))
    }
}
