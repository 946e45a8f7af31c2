//! What a game shows to the person who plays it. Nothing here bears on which moves are legal.

use super::{Man, Move, Position, Rules, Square};

/// A corner of a position that shows a rule at work.
#[derive(Debug)]
pub(crate) struct Diagram {
    pub(crate) fen: &'static str,
    /// The lowest and leftmost of the 4 by 4 squares in view.
    pub(crate) corner: Square,
    /// The man whose moves are shown. With none, the set-up plies are.
    pub(crate) focus: Option<Square>,
}

/// The hooks by which a game explains itself.
#[derive(Debug)]
pub(crate) struct Guide {
    /// Who invented it.
    pub(crate) credit: Option<&'static str>,
    /// How a legal move in play stands out, if it is this game's own.
    pub(super) mark: fn(&Position, Move) -> Option<Mark>,
    pub(super) badge: fn(Rules, Man) -> Option<Badge>,
    pub(super) objections: fn(&Position) -> Vec<Objection>,
}

impl Guide {
    pub(super) const SILENT: Guide =
        Guide { credit: None, mark: |_, _| None, badge: |_, _| None, objections: |_| Vec::new() };
}

/// How a move differs from an ordinary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    /// The verb in "pawn b4 jumps to d5".
    pub(crate) verb: &'static str,
    pub(crate) shape: Shape,
}

impl Mark {
    pub(super) const JUMP: Mark = Mark { verb: "jumps to", shape: Shape::Arc };
    pub(super) const SWAP: Mark = Mark { verb: "swaps with", shape: Shape::BothWays };
}

/// How a marked move is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Arc,
    BothWays,
}

/// A number that a man wears.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Badge {
    pub(crate) number: u8,
    pub(crate) meaning: String,
}

/// Why a move that a player may well try is forbidden.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Objection {
    /// `None` for a set-up ply.
    pub(crate) from: Option<Square>,
    /// `None` if it stands for every move of the man that is not legal.
    pub(crate) to: Option<Square>,
    pub(crate) reason: String,
}

impl Objection {
    pub(super) fn to_move(from: Square, to: Square, reason: impl Into<String>) -> Objection {
        Objection { from: Some(from), to: Some(to), reason: reason.into() }
    }

    pub(super) fn to_placing(square: Square, reason: &str) -> Objection {
        Objection { from: None, to: Some(square), reason: reason.into() }
    }
}

impl Rules {
    /// The full name, as people write it.
    pub(crate) fn title(self) -> String {
        let base = self.definition().map(|game| game.title.as_str());
        let titles: Vec<&str> =
            base.into_iter().chain(self.additions().map(|it| it.title)).collect();
        if titles.is_empty() { "Chess".into() } else { titles.join(" + ") }
    }

    fn guides(self) -> impl Iterator<Item = &'static Guide> {
        self.parts().map(|part| part.guide)
    }

    pub(crate) fn badge(self, man: Man) -> Option<Badge> {
        self.guides().find_map(|guide| (guide.badge)(self, man))
    }
}

impl Position {
    /// How `mv`, a legal move, stands out.
    pub(crate) fn mark(&self, mv: Move) -> Option<Mark> {
        match self.rules.definition() {
            _ if self.in_setup() => None,
            Some(game) => self.mark_in(game, mv),
            None => self.rules.guides().find_map(|guide| (guide.mark)(self, mv)),
        }
    }

    /// The moves that only a departure from chess forbids, each once.
    pub(crate) fn objections(&self) -> Vec<Objection> {
        let legal = self.legal_moves();
        let mut objections = Vec::new();
        let all = match self.rules.definition().filter(|_| !self.in_setup()) {
            Some(game) => self.objections_in(game),
            None => {
                let guides =
                    self.rules.parts().filter(|part| !self.in_setup() || part.rules.has_setup());
                guides.flat_map(|part| (part.guide.objections)(self)).collect()
            }
        };
        for objection in all {
            let is_about = |mv: &Move| {
                objection.from.is_none_or(|from| from == mv.from()) && objection.to == Some(mv.to())
            };
            let is_due = objection.from.is_none() == self.in_setup();
            if is_due && !legal.iter().any(is_about) && !objections.contains(&objection) {
                objections.push(objection);
            }
        }
        objections
    }
}

#[cfg(test)]
mod tests {
    use crate::board::CATALOGUE;
    use crate::notation::{fen, san};

    fn reason(game: &str, text: &str, from: &str, to: &str) -> Option<String> {
        let objections = fen::read(game.parse().unwrap(), text).unwrap().objections();
        let squares = (from.parse().ok(), to.parse().ok());
        objections.into_iter().find(|it| (it.from, it.to) == squares).map(|it| it.reason)
    }

    #[test]
    fn each_game_says_why_it_forbids_a_move() {
        let jockey = "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - -";
        let second = "b7/pppppppp/8/8/8/8/PPPPPPPP/B7[KQRRBNNkqrrbnn] b - -";
        let queens = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR[Qq] b KQkq -";
        for (game, text, from, to, words) in [
            ("jockey", jockey, "", "c1", "c- or f-file"),
            ("jockey", second, "", "c8", "other colour"),
            ("jockey", "4k3/8/8/8/8/8/8/4K2R w - -", "e1", "g1", "Nobody castles"),
            ("queenswap", queens, "", "c8", "one colour"),
            ("dynamic", "4k3/8/8/1n6/1P6/8/8/4K3 w - -", "b4", "d5", "enemy pawn blocks"),
            ("dynamic", "4k3/8/8/1p1n4/1P6/8/8/4K3 w - -", "b4", "d5", "empty square"),
            ("dynamic", "4k3/8/8/bp6/1P6/8/8/4K3 w - -", "b4", "d5", "in check"),
            ("dynamic-rank5", "4k3/8/8/6p1/6P1/8/8/4K3 b - -", "g5", "e4", "5th rank"),
            ("filesharing", "4k3/8/8/4p3/3NP3/8/8/4K3 w - -", "e4", "e5", "knight on d4"),
            ("filesharing", "4k3/8/8/4p3/4P3/3K4/8/8 w - -", "e4", "e5", "attack your king"),
            ("filesharing", "4k3/8/8/4p3/4P3/8/8/r3K3 w - -", "e4", "e5", "answer a check"),
            ("nimble", "4k3/8/8/8/8/8/8/4KBN1 w - -", "g1", "e2", "needs 1 jump to clear a bishop"),
            ("nimble", "4k3/8/8/8/8/8/8/4KRN1 w - - g1:2", "g1", "e2", "3 jumps to clear a rook"),
            ("nimble-duck", "4k3/8/8/8/8/8/8/4KRN1 w - -", "g1", "e2", "1 jump to clear a rook"),
            ("nimble", "4k3/8/8/8/8/8/8/HAQ1K3 w - -", "a1", "d1", "7 jumps to clear a queen"),
            ("nimble", "4k3/8/8/8/8/5n2/5R2/4K3 w - -", "f2", "", "knight on f3"),
        ] {
            let reason = reason(game, text, from, to).unwrap_or_default();
            assert!(reason.contains(words), "{game} {text}: {reason:?}");
        }
    }

    #[test]
    fn nothing_objects_to_a_legal_move() {
        assert_eq!(reason("nimble", "4k3/8/8/8/8/8/8/4KBN1 w - - g1:1", "g1", "e2"), None);
        assert_eq!(reason("dynamic", "4k3/8/8/1p6/1P6/8/8/4K3 w - -", "b4", "d5"), None);
        assert_eq!(reason("chess", "4k3/8/8/4p3/3NP3/8/8/4K3 w - -", "e4", "e5"), None);
    }

    #[test]
    fn only_a_games_own_moves_are_marked() {
        let rules = "dynamic+filesharing+nimble".parse().unwrap();
        let position = fen::read(rules, "4k3/8/8/1p6/1P6/8/6P1/4K1N1 w - - g1:7").unwrap();
        let verbs = ["bd5", "b5/s", "Nf3", "Ne2", "g4"]
            .map(|text| position.mark(san::read(&position, text).unwrap()).map(|mark| mark.verb));
        assert_eq!(verbs, [Some("jumps to"), Some("swaps with"), Some("jumps to"), None, None]);
    }

    #[test]
    fn every_diagram_shows_a_move() {
        for game in CATALOGUE {
            let (diagram, corner) = (&game.diagram, game.diagram.corner);
            let moves = fen::read(game.rules, diagram.fen).unwrap().legal_moves();
            let shown = moves.iter().filter(|mv| diagram.focus.is_none_or(|it| it == mv.from()));
            let mut targets = shown.map(|mv| mv.to());
            assert!(
                targets.any(|to| (0..4).contains(&(to.file() - corner.file()))
                    && (0..4).contains(&(to.rank() - corner.rank()))),
                "{}",
                game.name
            );
        }
    }
}
