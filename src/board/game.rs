//! A game's history, and its end.

use super::{Color, Ending, IllegalMove, Move, Payoff, Position, on_board};

/// A start and the moves played from it. Play may go on after a draw, as it does in analysis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The keys of the earlier positions that the present one could repeat, oldest first.
    earlier: Vec<u64>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { start, position: start, moves: Vec::new(), earlier: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played, set-up plies included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move played, with the position before it.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move)> {
        self.start.along(self.moves.iter().copied())
    }

    /// How many of the moves are set-up plies.
    pub(crate) fn setup_plies(&self) -> usize {
        self.moves.len().min(self.start.setup_plies_left())
    }

    /// The game as it stood after `count` plies.
    pub(crate) fn first_plies(&self, count: usize) -> Game {
        let mut game = Game::new(self.start);
        self.moves.iter().take(count).for_each(|&mv| game.advance(mv, game.position.after(mv)));
        game
    }

    /// Plays `mv`. If it is illegal, the game stays as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.advance(mv, self.position.play(mv)?);
        Ok(())
    }

    fn advance(&mut self, mv: Move, next: Position) {
        if next.follows_irreversible_move() {
            self.earlier.clear();
        } else {
            self.earlier.push(self.position.key());
        }
        self.position = next;
        self.moves.push(mv);
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.result().map(|(ending, _)| ending)
    }

    /// The ending, and what it means for the side to move.
    pub(crate) fn result(&self) -> Option<(Ending, Payoff)> {
        self.position.result().or_else(|| self.repetition())
    }

    fn repetition(&self) -> Option<(Ending, Payoff)> {
        let (position, key) = (&self.position, self.position.key());
        let (draws, earlier) = (position.rules().draws(), &self.earlier);
        let mut repeats = (0..earlier.len()).rev().filter(|&index| earlier[index] == key);
        let first = repeats.nth(draws.repetitions? - 2)?;
        let cycle = [&earlier[first..], &[key]].concat();
        Some(on_board!(position, _ => (draws.by_repetition(), Payoff::Draw), it => {
            let chasers = it.game.goals.repetition.forbids_chasing.then(|| self.chasers(cycle.len() - 1));
            it.repetition_result(&cycle, chasers.unwrap_or_default())
        }))
    }

    /// Whether the side to move, and the other, chased all through the last `plies`.
    fn chasers(&self, plies: usize) -> [bool; 2] {
        // The move that first brought the position about counts too.
        let before = self.first_plies((self.moves.len() - plies).saturating_sub(1));
        let moves = &self.moves[before.moves.len()..];
        on_board!(before.position, _ => [false; 2], it => it.chasers(moves, moves.len() - plies))
    }

    /// Each kind of draw that holds, whatever else has ended the game.
    #[cfg(feature = "bindings")]
    pub(crate) fn draws(&self) -> [Option<Ending>; 3] {
        use super::Searchable;
        let position = &self.position;
        let (is_dead, is_idle) =
            on_board!(position, it => (it.material_is_insufficient(), it.move_limit_reached()));
        let by_move_limit = is_idle.then(|| position.rules().draws().by_move_limit());
        [
            is_dead.then_some(Ending::InsufficientMaterial),
            by_move_limit,
            self.repetition().map(|it| it.0),
        ]
    }

    /// The side that has won.
    pub fn winner(&self) -> Option<Color> {
        self.result()?.1.winner(self.position.turn())
    }

    /// The keys of the positions since the last capture or pawn move, without the present one.
    pub(crate) fn earlier_keys(&self) -> &[u64] {
        &self.earlier
    }
}
