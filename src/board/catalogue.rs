//! One row for each game that has a name.

use super::{Rule, RuleSet, Rules, Square};

/// A named game, and what people are told about it.
#[derive(Debug)]
#[cfg_attr(not(feature = "api"), expect(dead_code, reason = "only the page shows all of it"))]
pub(crate) struct NamedGame {
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) rules: Rules,
    pub(crate) title: &'static str,
    pub(crate) sentence: &'static str,
    pub(crate) diagram: Diagram,
    /// Who invented it.
    pub(crate) credit: Option<&'static str>,
}

/// A corner of a position that shows a rule at work.
#[derive(Debug)]
#[cfg_attr(not(feature = "api"), expect(dead_code, reason = "only the page draws it"))]
pub(crate) struct Diagram {
    pub(crate) fen: &'static str,
    /// The lowest and leftmost of the 4 by 4 squares in view.
    pub(crate) corner: Square,
    /// The man whose moves are shown. With none, the set-up plies are.
    pub(crate) focus: Option<Square>,
}

/// The games, in the order in which a combination names its parts.
pub(crate) static CATALOGUE: &[NamedGame] = &[
    NamedGame {
        name: "chess",
        aliases: &["standard", "normal"],
        rules: Rules::CHESS,
        title: "Chess",
        sentence: "The orthodox game.",
        diagram: Diagram {
            fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
            corner: Square::E1,
            focus: Some(Square::G1),
        },
        credit: None,
    },
    NamedGame {
        name: "chess960",
        aliases: &["fischerandom"],
        rules: Rules::of(&[Rule::Chess960]),
        title: "Chess960",
        sentence: "The back ranks are shuffled, and castling still works.",
        diagram: Diagram {
            fen: "bnrbqkrn/pppppppp/8/8/8/8/PPPPPPPP/BNRBQKRN w KQkq -",
            corner: Square::E1,
            focus: Some(Square::F1),
        },
        credit: Some("Bobby Fischer"),
    },
    NamedGame {
        name: "jockey",
        aliases: &[],
        rules: Rules::of(&[Rule::Jockey]),
        title: "JockeyChess",
        sentence: "The players place the back ranks in turns, and nobody castles.",
        diagram: Diagram {
            fen: "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - -",
            corner: Square::A1,
            focus: None,
        },
        credit: Some("JockeyChess.com"),
    },
    NamedGame {
        name: "queenswap",
        aliases: &[],
        rules: Rules::of(&[Rule::QueenSwap]),
        title: "Queen-swap Chess",
        sentence: "Black picks where both queens start.",
        diagram: Diagram {
            fen: "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR[Qq] b KQkq -",
            corner: Square::A5,
            focus: None,
        },
        credit: Some("Mats Winther, 2012"),
    },
    NamedGame {
        name: "dynamic",
        aliases: &[],
        rules: Rules::of(&[Rule::Dynamic]),
        title: "Dynamic Chess",
        sentence: "A flank pawn blocked by a pawn may jump one rank on and two files inward.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/1p6/1P6/4K3 w - -",
            corner: Square::A1,
            focus: Some(Square::B2),
        },
        credit: Some("Mats Winther, 2012"),
    },
    NamedGame {
        name: "dynamic-rank4",
        aliases: &[],
        rules: Rules::of(&[Rule::DynamicRank4]),
        title: "Dynamic Chess, from the 4th rank",
        sentence: "A blocked flank pawn may jump from its own 4th rank onwards.",
        diagram: Diagram {
            fen: "4k3/8/8/1p6/1P6/8/8/4K3 w - -",
            corner: Square::A3,
            focus: Some(Square::B4),
        },
        credit: Some("Mats Winther, 2012"),
    },
    NamedGame {
        name: "dynamic-rank5",
        aliases: &[],
        rules: Rules::of(&[Rule::DynamicRank5]),
        title: "Dynamic Chess, from the 5th rank",
        sentence: "A blocked flank pawn may jump on the enemy's side only.",
        diagram: Diagram {
            fen: "4k3/8/6p1/6P1/8/8/8/4K3 w - -",
            corner: Square::E4,
            focus: Some(Square::G5),
        },
        credit: Some("Mats Winther, 2012"),
    },
    NamedGame {
        name: "chess4",
        aliases: &[],
        rules: Rules::of(&[Rule::QueenSwap, Rule::Dynamic]),
        title: "Chess4",
        sentence: "Queen-swap and Dynamic Chess together.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/1p6/PP6/RQBNK3 w - -",
            corner: Square::A1,
            focus: Some(Square::B2),
        },
        credit: None,
    },
    NamedGame {
        name: "filesharing",
        aliases: &[],
        rules: Rules::of(&[Rule::FileSharing]),
        title: "File Sharing Chess",
        sentence: "A pawn may swap with the pawn that it faces, unless that one attacks a piece.",
        diagram: Diagram {
            fen: "4k3/8/8/4p3/4P3/8/8/4K3 w - -",
            corner: Square::D3,
            focus: Some(Square::E4),
        },
        credit: Some("Jeffrey T. Kubach, 2016"),
    },
    NamedGame {
        name: "nimble",
        aliases: &[],
        rules: Rules::of(&[Rule::Nimble]),
        title: "Jack-be-Nimble Chess",
        sentence: "Knights start by clearing pawns only, and learn to jump taller pieces.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/8/6P1/4KBN1 w - -",
            corner: Square::E1,
            focus: Some(Square::G1),
        },
        credit: Some("Ralph Betza, 2001"),
    },
    NamedGame {
        name: "nimble-practice",
        aliases: &[],
        rules: Rules::of(&[Rule::Nimble, Rule::NimblePractice]),
        title: "Jack-be-Nimble Chess, with practice",
        sentence: "Jumpers learn from a jump over an empty square too.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/8/8/K5N1 w - - g1:2",
            corner: Square::E1,
            focus: Some(Square::G1),
        },
        credit: Some("Ralph Betza, 2001"),
    },
    NamedGame {
        name: "nimble-duck",
        aliases: &[],
        rules: Rules::of(&[Rule::Nimble, Rule::NimbleDuck]),
        title: "Jack-be-Nimble Chess, with ducking",
        sentence: "Friendly pieces duck, so a jumper finds them one height lower.",
        diagram: Diagram {
            fen: "4k3/8/8/8/8/8/6R1/4KBN1 w - -",
            corner: Square::E1,
            focus: Some(Square::G1),
        },
        credit: Some("Ralph Betza, 2001"),
    },
];

impl NamedGame {
    /// Whether it brings a rule of its own, and is not just short for earlier games.
    pub(crate) fn is_basic(&self) -> bool {
        let earlier = CATALOGUE.iter().take_while(|other| other.name != self.name);
        !earlier
            .fold(RuleSet::NONE, |known, other| known.union(other.rules.set))
            .includes(self.rules.set)
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.aliases.iter().chain([&self.name]).any(|own| own.eq_ignore_ascii_case(name))
    }
}

impl Rules {
    /// The inventors' games that are in force. Orthodox chess has none.
    pub(crate) fn parts(self) -> impl Iterator<Item = &'static NamedGame> {
        let named = move || {
            CATALOGUE.iter().filter(move |entry| self.includes(entry.rules) && entry.is_basic())
        };
        let implied = move |entry: &NamedGame| {
            named().any(|other| other.rules != entry.rules && other.rules.includes(entry.rules))
        };
        named().filter(move |entry| !implied(entry))
    }
}
