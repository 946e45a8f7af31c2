//! The loop that asks the players for their moves, and tells them to the referee.

use std::time::{Duration, Instant, SystemTime};

use super::{Choice, Fault, Player, Remarks, Terms, Thought, Turn};
use crate::board::{Color, Game, Move};
use crate::jobs::Halt;
use crate::notation::pgn::Outcome;
use crate::referee::{Conditions, Due, Event, Referee, Termination, TimeControl, Verdict, seat};

/// More than the fifty-move rule allows. A game from a file that goes on so long is drawn.
const MAX_PLIES: usize = 12_000;

/// How one game is to be played.
pub(crate) struct GameLoop<'a> {
    /// White's, then Black's.
    pub(crate) terms: [Terms; 2],
    /// How the coin falls, if the set-up has one.
    pub(crate) coin: bool,
    pub(crate) halt: &'a Halt,
}

/// A move made after the opening.
#[derive(Clone, Debug)]
pub(crate) struct Ply {
    pub(crate) mv: Move,
    /// `None` for a move that nobody searched for.
    pub(crate) thought: Option<Thought>,
    pub(crate) time: Duration,
    /// The mover's clock afterwards.
    pub(crate) time_left: Option<Duration>,
    pub(crate) remarks: Option<Box<Remarks>>,
}

/// A finished game.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(crate) game: Game,
    /// The last moves of `game`: those that were not in the opening.
    pub(crate) plies: Vec<Ply>,
    pub(crate) outcome: Outcome,
    pub(crate) termination: Termination,
    /// The side that ended the game by giving no move, and why.
    pub(crate) fault: Option<(Color, Fault)>,
    /// Whether it was endgame tables that adjudicated it.
    pub(crate) by_tables: bool,
    pub(crate) began: SystemTime,
}

/// A game under way.
struct LiveGame {
    referee: Referee,
    /// The time that the players have taken. What passes between their turns is nobody's.
    now: Duration,
    fault: Option<(Color, Fault)>,
}

impl GameLoop<'_> {
    /// Plays on from `game`, and gives `None` if it is halted first.
    ///
    /// `players` are White and Black, or one player for both. `watch` sees the game at the start
    /// and after each move, and may adjudicate it unless the rules have ended it.
    pub(crate) fn play(
        &self,
        game: Game,
        players: &mut [&mut dyn Player],
        mut watch: impl FnMut(&Game, &[Ply]) -> Option<Outcome>,
    ) -> Option<Played> {
        let (mut live, mut plies) = (LiveGame::new(game, self.terms), Vec::new());
        let began = SystemTime::now();
        for (player, side) in players.iter_mut().zip([Color::White, Color::Black]) {
            if let Err(fault) = player.new_game() {
                live.forfeit(side, fault);
                break;
            }
        }
        // A halt cuts searches short and ends engines, and neither is the player's doing.
        while !self.halt.is_called() {
            if live.fault.is_none()
                && let Some(outcome) = watch(live.referee.game(), &plies)
                    .or((plies.len() >= MAX_PLIES).then_some(Outcome::Draw))
            {
                live.tell(Event::Adjudicate(outcome));
            }
            let ply = match live.referee.due() {
                Due::Move(side) => {
                    let player = &mut *players[seat(side) % players.len()];
                    let asked = live.ask(player, side, self.terms[seat(side)]);
                    asked.map_err(|fault| live.forfeit(side, fault)).ok()
                }
                Due::Coin => live.toss(self.coin),
                Due::Nothing(Verdict { outcome, termination }) => {
                    let (game, fault) = (live.referee.into_game(), live.fault);
                    let played = Played {
                        game,
                        plies,
                        outcome,
                        termination,
                        fault,
                        by_tables: false,
                        began,
                    };
                    return (!self.halt.is_called()).then_some(played);
                }
            };
            plies.extend(ply);
        }
        None
    }
}

impl LiveGame {
    fn new(game: Game, terms: [Terms; 2]) -> LiveGame {
        let (time, margin) = (terms.map(|own| own.time), terms.map(|own| own.margin));
        let conditions = Conditions { time, margin, ..Conditions::default() };
        let mut referee = Referee::new(game, conditions, Duration::ZERO);
        // As in fastchess and Cute Chess, a clock starts with one increment on it.
        for side in Color::ALL {
            if let TimeControl::Clock(clock) = time[seat(side)] {
                referee.set_time(side, clock.time + clock.increment);
            }
        }
        LiveGame { referee, now: Duration::ZERO, fault: None }
    }

    /// Whether the referee takes the event.
    fn tell(&mut self, event: Event) -> bool {
        self.referee.apply(self.now, event).is_ok()
    }

    /// Ends the game for a fault. A flag that fell has ended it already.
    fn forfeit(&mut self, side: Color, fault: Fault) {
        if matches!(fault, Fault::Late(_)) || self.tell(Event::Forfeit(side)) {
            self.fault = Some((side, fault));
        }
    }

    fn toss(&mut self, coin: bool) -> Option<Ply> {
        self.tell(Event::Coin(coin));
        let mv = *self.referee.game().moves().last()?;
        Some(Ply { mv, thought: None, time: Duration::ZERO, time_left: None, remarks: None })
    }

    fn turn(&self, side: Color, terms: Terms) -> Turn {
        let [clock, other_clock] = [side, !side].map(|side| self.referee.clock(side));
        let longest = self.referee.deadline().map(|deadline| deadline - self.now);
        Turn { terms, clock, other_clock, longest }
    }

    /// Gets a move on the clock, and plays it.
    fn ask(&mut self, player: &mut dyn Player, side: Color, terms: Terms) -> Result<Ply, Fault> {
        player.prepare(self.referee.game())?;
        let (turn, started) = (self.turn(side, terms), Instant::now());
        let answer = player.choose(self.referee.game(), &turn);
        let time = started.elapsed();
        // A player that is gone has lost for that, however late it is found out.
        if matches!(answer, Ok(_) | Err(Fault::Stalled)) {
            self.now += time;
        }
        if self.tell(Event::Flag) {
            return Err(Fault::Late(time - turn.longest.unwrap_or_default()));
        }
        let Choice { mv, thought } = answer?;
        let remarks = player.remarks(self.referee.game(), mv);
        if !self.tell(Event::Move { side, mv, lag: Duration::ZERO }) {
            return Err(Fault::Illegal(format!("{mv:?}")));
        }
        let turn = self.turn(side, terms);
        if self.referee.verdict().is_none() {
            player.ponder(self.referee.game(), &turn);
        }
        Ok(Ply { mv, thought, time, time_left: turn.clock.map(|clock| clock.time), remarks })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Position, Rules};
    use crate::notation::fen;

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
        let game_loop = GameLoop { terms: [Terms { time, ..Terms::default() }; 2], coin, halt };
        let after_eight = |_: &Game, plies: &[Ply]| (plies.len() == 8).then_some(Outcome::Draw);
        game_loop.play(Game::new(start), &mut [&mut Plodder], after_eight)
    }

    #[test]
    fn no_player_is_asked_for_the_coin() {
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
            assert!(matches!(played.fault, Some((_, Fault::Late(_)))));
        }
    }

    #[test]
    fn a_halted_game_has_no_result() {
        let halt = Halt::default();
        halt.call();
        assert!(play(Position::start(Rules::CHESS), TimeControl::Unlimited, true, &halt).is_none());
    }
}
