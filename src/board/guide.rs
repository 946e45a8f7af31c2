//! How a position explains itself: marked moves, badges, and why a move is forbidden.

use super::marks::{Badge, Mark, Objection, jumps_in_words};
use super::{Man, Move, Position, Rule, Rules, Square, on_board};

impl Rules {
    pub(crate) fn badge(self, man: Man) -> Option<Badge> {
        (self.has(Rule::Nimble) && self.is_jumper(man.role()))
            .then(|| Badge { number: man.jumps(), meaning: jumps_in_words(man.jumps()) })
    }
}

impl Position {
    /// The piece that is in check: the king, or another that its side must not lose.
    pub(crate) fn checked(&self) -> Option<Square> {
        let turn = self.in_check().then(|| self.turn())?;
        let royal = on_board!(self, _ => None, it => self.men().find(|&(square, man)| {
            man.color() == turn
                && it.is_last_of_its_kind(turn, man.role())
                && it.attackers(square, !turn, it.pieces.occupied()).any()
        }));
        royal.map(|(square, _)| square).or(self.king(turn))
    }

    /// How `mv`, a legal move, stands out.
    pub(crate) fn mark(&self, mv: Move) -> Option<Mark> {
        on_board!(self, it => it.mark(mv.try_into().ok()?), it => it.mark(mv))
    }

    /// The moves that only a departure from chess forbids, each once.
    pub(crate) fn objections(&self) -> Vec<Objection> {
        let (legal, mut objections) = (self.legal_moves(), Vec::new());
        for objection in on_board!(self, it => it.objections()) {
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
