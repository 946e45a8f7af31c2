//! The game loop: it keeps the clocks, tosses the coin and says how the game ended.

use std::time::{Duration, Instant};

use super::{Allowance, Choice, Fault, Player, Terms, Thought, Turn};
use crate::board::{Color, Ending, Game, Move};
use crate::jobs::Halt;
use crate::notation::pgn::Outcome;

/// The conditions of one game.
pub(crate) struct Referee<'a> {
    /// White's, then Black's.
    pub(crate) terms: [Terms; 2],
    /// How the coin falls, if the set-up has one.
    pub(crate) coin: bool,
    pub(crate) halt: &'a Halt,
}

/// A move made after the opening.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ply {
    pub(crate) mv: Move,
    /// `None` for a move of the referee's.
    pub(crate) thought: Option<Thought>,
    pub(crate) time: Duration,
    /// The mover's clock afterwards.
    pub(crate) time_left: Option<Duration>,
}

/// A finished game.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(crate) game: Game,
    /// The last moves of `game`: those that were not in the opening.
    pub(crate) plies: Vec<Ply>,
    pub(crate) outcome: Outcome,
    pub(crate) termination: Termination,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    Rules(Ending),
    Adjudication,
    Forfeit(Color, Fault),
}

impl Referee<'_> {
    /// Plays on from `game`, and gives `None` if it is halted first.
    ///
    /// `players` are White and Black, or one player for both. `watch` sees the game after each
    /// move, and may adjudicate it unless the rules have ended it.
    pub(crate) fn play(
        &self,
        mut game: Game,
        players: &mut [&mut dyn Player],
        mut watch: impl FnMut(&Game, &[Ply]) -> Option<Outcome>,
    ) -> Option<Played> {
        let mut plies = Vec::new();
        let (outcome, termination) = self
            .conduct(&mut game, &mut plies, players, &mut watch)
            .unwrap_or_else(|(side, fault)| Some(forfeit(&game, side, fault)))?;
        // A halt cuts searches short and ends engines, and neither is the player's doing.
        (!self.halt.is_called()).then_some(Played { game, plies, outcome, termination })
    }

    fn conduct(
        &self,
        game: &mut Game,
        plies: &mut Vec<Ply>,
        players: &mut [&mut dyn Player],
        watch: &mut dyn FnMut(&Game, &[Ply]) -> Option<Outcome>,
    ) -> Result<Option<(Outcome, Termination)>, (Color, Fault)> {
        for (player, side) in players.iter_mut().zip([Color::White, Color::Black]) {
            player.new_game().map_err(|fault| (side, fault))?;
        }
        let mut allowances = self.terms.map(Allowance::new);
        let mut verdict = None;
        while !self.halt.is_called() {
            if let Some(ending) = game.ending() {
                return Ok(Some((Outcome::of(game), Termination::Rules(ending))));
            } else if let Some(outcome) = verdict {
                return Ok(Some((outcome, Termination::Adjudication)));
            }
            let side = game.position().turn();
            let ply =
                self.next_ply(game, players, &mut allowances).map_err(|fault| (side, fault))?;
            game.play(ply.mv).map_err(|_| (side, Fault::Illegal(format!("{:?}", ply.mv))))?;
            plies.push(ply);
            verdict = watch(game, plies);
        }
        Ok(None)
    }

    fn next_ply(
        &self,
        game: &Game,
        players: &mut [&mut dyn Player],
        allowances: &mut [Allowance; 2],
    ) -> Result<Ply, Fault> {
        if game.position().coin_is_due() {
            let mv = game.position().legal_moves()[usize::from(self.coin)];
            return Ok(Ply { mv, thought: None, time: Duration::ZERO, time_left: None });
        }
        let seat = game.position().turn().fold_wb(0, 1);
        let other = allowances[1 - seat];
        ask(&mut *players[seat % players.len()], game, &mut allowances[seat], other)
    }
}

/// Gets a move on the clock.
fn ask(
    player: &mut dyn Player,
    game: &Game,
    own: &mut Allowance,
    other: Allowance,
) -> Result<Ply, Fault> {
    let started = Instant::now();
    let answer = player.choose(game, &Turn { own: *own, other });
    let time = started.elapsed();
    let overrun = own.longest().and_then(|longest| time.checked_sub(longest));
    match (answer, overrun) {
        (Ok(_) | Err(Fault::Stalled), Some(overrun)) => Err(Fault::Late(overrun)),
        (Err(fault), _) => Err(fault),
        (Ok(Choice { mv, thought }), None) => {
            own.spend(time);
            Ok(Ply { mv, thought, time, time_left: own.clock.map(|clock| clock.time) })
        }
    }
}

fn forfeit(game: &Game, side: Color, fault: Fault) -> (Outcome, Termination) {
    let winner = match fault {
        Fault::Late(_) => game.position().winner_on_time(),
        _ => Some(!side),
    };
    (winner.map_or(Outcome::Draw, Outcome::Win), Termination::Forfeit(side, fault))
}

impl Played {
    /// Why the game ended, in the words that testers' scripts look for.
    pub(crate) fn reason(&self) -> String {
        let name = |side: Color| side.fold_wb("White", "Black");
        match (&self.termination, self.outcome) {
            (Termination::Rules(_), Outcome::Win(side)) => format!("{} mates", name(side)),
            (Termination::Rules(ending), _) => match ending {
                Ending::InsufficientMaterial => "Draw by insufficient mating material".into(),
                Ending::FiftyMoves => "Draw by fifty moves rule".into(),
                Ending::Repetition => "Draw by 3-fold repetition".into(),
                _ => format!("Draw by {ending}"),
            },
            (Termination::Adjudication, Outcome::Win(side)) => {
                format!("{} wins by adjudication", name(side))
            }
            (Termination::Adjudication, _) => "Draw by adjudication".into(),
            (Termination::Forfeit(side, _), Outcome::Draw) => {
                format!("Draw by timeout: {} is out of time against a bare king", name(*side))
            }
            (Termination::Forfeit(side, fault), _) => format!("{}{fault}", name(*side)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Position, Rules};
    use crate::notation::fen;
    use crate::players::TimeControl;

    /// Takes a millisecond over the first legal move.
    struct Plodder;

    impl Player for Plodder {
        fn new_game(&mut self) -> Result<(), Fault> {
            Ok(())
        }

        fn choose(&mut self, game: &Game, _: &Turn) -> Result<Choice, Fault> {
            assert!(!game.position().coin_is_due());
            std::thread::sleep(Duration::from_millis(1));
            Ok(Choice { mv: game.position().legal_moves()[0], thought: Some(Thought::default()) })
        }
    }

    fn play(start: Position, time: TimeControl, coin: bool, halt: &Halt) -> Option<Played> {
        let referee = Referee { terms: [Terms { time, ..Terms::default() }; 2], coin, halt };
        let after_eight = |_: &Game, plies: &[Ply]| (plies.len() == 8).then_some(Outcome::Draw);
        referee.play(Game::new(start), &mut [&mut Plodder], after_eight)
    }

    #[test]
    fn the_referee_tosses_the_coin() {
        let start = Position::start("jockey".parse().unwrap());
        let [heads, tails] = [true, false]
            .map(|coin| play(start, TimeControl::Unlimited, coin, &Halt::default()).unwrap());
        assert_eq!(heads.game.moves()[..7], tails.game.moves()[..7]);
        assert_ne!(heads.game.moves()[7], tails.game.moves()[7]);
        assert!(heads.plies[7].thought.is_none());
        assert_eq!(heads.reason(), "Draw by adjudication");
    }

    #[test]
    fn running_out_of_time_loses_unless_the_opponent_has_a_bare_king() {
        for (side, outcome) in [("w", Outcome::Draw), ("b", Outcome::Win(Color::White))] {
            let start = fen::read(Rules::CHESS, &format!("4k3/8/8/8/8/8/P7/4K3 {side} - -"));
            let time = TimeControl::PerMove(Duration::from_micros(1));
            let played = play(start.unwrap(), time, true, &Halt::default()).unwrap();
            assert_eq!(played.outcome, outcome);
            assert!(matches!(played.termination, Termination::Forfeit(_, Fault::Late(_))));
        }
    }

    #[test]
    fn a_halted_game_has_no_result() {
        let halt = Halt::default();
        halt.call();
        assert!(play(Position::start(Rules::CHESS), TimeControl::Unlimited, true, &halt).is_none());
    }
}
