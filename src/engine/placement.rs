//! JockeyChess inside Placement Chess, which is the way to play it in Cute Chess.
//!
//! A jockey set-up fits into the sixteen drops: its eight plies place one piece each, and eight
//! more fill in what they implied.

use crate::board::{Color, Game, Move, Position, Rule, Rules};
use crate::notation::coordinate::{self, Castling};
use crate::notation::fen;

const JOCKEY: Rules = Rules::of(&[Rule::Jockey]);

/// A game of Placement Chess, and how far it is one of JockeyChess.
pub(super) struct Placement<'a> {
    game: &'a Game,
    /// Where the jockey set-up stands, if every drop has kept to its order. A FEN shows no order.
    jockey: Option<Position>,
}

impl Placement<'_> {
    /// `None` in any other game.
    pub(super) fn of(game: &Game) -> Option<Placement<'_>> {
        let rules = game.start().rules();
        (rules.is_defined() && rules.to_string() == "placement").then(|| {
            let is_whole = game.start().key() == Position::start(rules).key();
            let mut drops = game.moves().iter().filter(|mv| mv.dropped().is_some());
            let jockey = drops.try_fold(Position::start(JOCKEY), |jockey, &mv| follow(&jockey, mv));
            Placement { game, jockey: jockey.filter(|_| is_whole) }
        })
    }

    /// Whether there is a set-up, and it is not that of JockeyChess.
    pub(super) fn has_strayed(&self) -> bool {
        self.jockey.is_none() && !self.game.start().in_hand().is_empty()
    }

    /// The drops that fill in a finished jockey set-up. One is as good as another.
    pub(super) fn fillings(&self) -> Vec<Move> {
        let Some(jockey) = self.jockey.filter(|it| !it.in_setup()) else { return Vec::new() };
        let mut moves = self.game.position().legal_moves();
        moves.retain(|&mv| follow(&jockey, mv).is_some());
        moves
    }

    /// The game to search in its place: JockeyChess's set-up, or the play after the last drop.
    pub(super) fn stand_in(&self) -> Option<Game> {
        match self.jockey {
            Some(jockey) if jockey.in_setup() => Some(Game::new(jockey)),
            _ if self.game.position().in_hand().is_empty() => self.play(),
            _ => None,
        }
    }

    /// The play as a game of chess, with only the castling that the engine may count on.
    ///
    /// JockeyChess has none. Placement Chess has, but Cute Chess forgets the rights unless a book
    /// made the last drop, and then castling forfeits. So the opponent must show that it is allowed.
    fn play(&self) -> Option<Game> {
        let plies: Vec<_> =
            self.game.plies().skip_while(|(_, mv)| mv.dropped().is_some()).collect();
        let castled = |color| {
            plies.iter().any(|(before, mv)| before.turn() == color && mv.castling_side().is_some())
        };
        let is_jockey = self.jockey.is_some();
        let is_allowed =
            plies.len() == self.game.moves().len() || Color::ALL.into_iter().any(castled);
        let rules = if is_jockey && !is_allowed { JOCKEY } else { Rules::CHESS };
        let array = plies.first().map_or(self.game.position(), |(before, _)| before);
        let mut draft = fen::draft_of(array, rules).ok()?;
        draft.unplaced = None;
        draft.castling.retain(|&(color, _)| if is_jockey { castled(color) } else { is_allowed });
        let mut replay = Game::new(draft.check(rules).ok()?.0);
        for (before, mv) in &plies {
            let text = coordinate::write(before, *mv, Castling::KingTakesRook);
            replay.play(coordinate::read(replay.position(), &text).ok()?).ok()?;
        }
        Some(replay)
    }
}

/// Where JockeyChess stands after `mv`, if that is a drop which keeps to its order.
fn follow(jockey: &Position, mv: Move) -> Option<Position> {
    let role = mv.dropped()?;
    if jockey.in_setup() {
        jockey.play(mv).ok()
    } else {
        (jockey.man_at(mv.to())?.role() == role).then_some(*jockey)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_jockey_sequence_is_legal_and_ends_in_its_own_array() {
        let start = Game::new(Position::start("placement".parse().unwrap()));
        let mut layer = vec![(start, Position::start(JOCKEY))];
        for _ in 0..8 {
            let next = |(game, jockey): (Game, Position)| {
                jockey.legal_moves().into_iter().map(move |mv| {
                    let mut game = game.clone();
                    game.play(mv).unwrap();
                    (game, jockey.after(mv))
                })
            };
            layer = layer.into_iter().flat_map(next).collect();
        }
        assert_eq!(layer.len(), 17_280);
        let (mut arrays, mut with_rights) = (HashSet::new(), 0);
        for (mut game, jockey) in layer {
            while let Some(&mv) = Placement::of(&game).unwrap().fillings().first() {
                game.play(mv).unwrap();
            }
            let play = Placement::of(&game).unwrap().stand_in().unwrap();
            assert_eq!((play.position().rules(), play.position().key()), (JOCKEY, jockey.key()));
            arrays.insert(jockey.key());
            with_rights += usize::from(game.position().castling_rooks().next().is_some());
        }
        // The second figure is Cute Chess's.
        assert_eq!((arrays.len(), with_rights), (2_700, 972));
    }
}
