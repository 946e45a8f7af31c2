use super::*;
use crate::board::Color::{Black, White};
use crate::board::{Position, Rules};
use crate::notation::{fen, san};

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn timed(control: &str) -> Conditions {
    Conditions { time: [control.parse().unwrap(); 2], ..Conditions::default() }
}

fn start(game: &str, conditions: Conditions) -> Referee {
    Referee::new(Game::new(Position::start(game.parse().unwrap())), conditions, at(0))
}

fn moved(referee: &Referee, text: &str, lag: u64) -> Event {
    let position = referee.game().position();
    Event::Move { side: position.turn(), mv: san::read(position, text).unwrap(), lag: at(lag) }
}

fn play(referee: &mut Referee, now: u64, moves: &str) {
    for text in moves.split(' ') {
        referee.apply(at(now), moved(referee, text, 0)).unwrap();
    }
}

fn times(referee: &Referee, now: u64) -> [u64; 2] {
    [White, Black].map(|side| referee.time_left(side, at(now)).unwrap().as_secs())
}

fn words(referee: &Referee) -> String {
    referee.verdict().unwrap().to_string()
}

#[track_caller]
fn refuses(referee: &mut Referee, now: u64, event: Event, refusal: Refusal) {
    let before = referee.clone();
    assert_eq!(referee.apply(at(now), event), Err(refusal));
    assert_eq!(*referee, before);
}

#[test]
fn only_the_side_to_move_moves_until_the_rules_end_the_game() {
    let mut referee = start("chess", Conditions::default());
    let Event::Move { mv, lag, .. } = moved(&referee, "f3", 0) else { unreachable!() };
    refuses(&mut referee, 0, Event::Move { side: Black, mv, lag }, Refusal::OutOfTurn);
    refuses(&mut referee, 0, Event::Coin(true), Refusal::NoCoin);
    play(&mut referee, 0, "f3");
    refuses(&mut referee, 0, Event::Move { side: Black, mv, lag }, Refusal::Illegal);
    play(&mut referee, 0, "e5 g4 Qh4");
    assert_eq!(words(&referee), "Black wins by checkmate");
    refuses(&mut referee, 0, Event::Resign(Black), Refusal::Over);
}

#[test]
fn a_clock_gains_its_increment_and_its_next_period() {
    let mut referee = start("chess", timed("2/10+1"));
    for (now, moves, left, to_go) in [(4, "a3 a6", 7, 1), (11, "b3 b6", 11, 2), (12, "c3", 11, 1)] {
        play(&mut referee, now, moves);
        let clock = referee.clock(White).unwrap();
        assert_eq!((clock.time, clock.moves_to_go), (at(left), Some(to_go)));
    }
}

#[test]
fn running_out_of_time_loses_unless_the_opponent_has_a_bare_king() {
    for (side, end) in [("w", "Draw by timeout against a bare king"), ("b", "White wins on time")] {
        let start = fen::read(Rules::CHESS, &format!("4k3/8/8/8/8/8/P7/4K3 {side} - -")).unwrap();
        let mut referee = Referee::new(Game::new(start), timed("10"), at(5));
        refuses(&mut referee, 15, Event::Flag, Refusal::InTime);
        referee.apply(at(16), Event::Flag).unwrap();
        assert_eq!(words(&referee), end);
        assert_eq!(referee.time_left(start.turn(), at(99)), Some(at(0)));
    }
}

#[test]
fn lag_is_allowed_for_within_its_bound() {
    let mut referee = start("chess", Conditions { max_lag: at(2), ..timed("10") });
    referee.apply(at(5), moved(&referee, "e4", 9)).unwrap();
    assert_eq!((times(&referee, 6), referee.deadline()), ([7, 9], Some(at(17))));
    let mut late = referee.clone();
    late.apply(at(17), moved(&late, "e5", 1)).unwrap();
    assert_eq!((words(&late).as_str(), late.game().moves().len()), ("White wins on time", 1));
    referee.apply(at(17), moved(&referee, "e5", 2)).unwrap();
    assert_eq!(referee.due(), Due::Move(White));
}

#[test]
fn a_time_for_each_move_starts_afresh() {
    let daily = Conditions { time: [TimeControl::PerMove(at(100)); 2], ..Conditions::default() };
    let mut referee = start("chess", daily);
    assert_eq!((times(&referee, 30), referee.deadline()), ([70, 100], Some(at(100))));
    play(&mut referee, 90, "e4");
    assert_eq!((times(&referee, 91), referee.deadline()), ([100, 99], Some(at(190))));
}

#[test]
fn the_set_up_can_be_free_and_its_coin_is_tossed_once() {
    let free = Conditions { free_plies: Some(1), free_time: Some(at(30)), ..timed("10+1") };
    let mut referee = start("jockey", free);
    let mut idle = referee.clone();
    idle.apply(at(31), Event::Flag).unwrap();
    assert_eq!(words(&idle), "The game was aborted");

    play(&mut referee, 20, "B@a1 B@f8");
    assert_eq!(referee.forced(), san::read(referee.game().position(), "B@f1").ok());
    play(&mut referee, 40, "B@f1");
    assert_eq!((referee.forced(), referee.plies_before_last_move(White)), (None, Some(0)));
    play(&mut referee, 40, "N@b8 N@g1 R@c8 R@h1");
    assert_eq!((referee.due(), referee.deadline()), (Due::Coin, None));
    let chosen = moved(&referee, "Q@e8", 0);
    refuses(&mut referee, 40, chosen, Refusal::OutOfTurn);
    let mut other = referee.clone();
    other.apply(at(40), Event::Coin(false)).unwrap();
    referee.apply(at(40), Event::Coin(true)).unwrap();
    assert_ne!(referee.game(), other.game());
    refuses(&mut referee, 40, Event::Offer(White, Offer::TakeBack), Refusal::NothingToTakeBack);
    play(&mut referee, 60, "e4");
    assert_eq!(times(&referee, 63), [10, 7]);
}

#[test]
fn a_draw_offer_stands_until_it_is_answered_or_the_opponent_moves() {
    let mut referee = start("chess", timed("10"));
    referee.apply(at(0), Event::Offer(White, Offer::Draw)).unwrap();
    refuses(&mut referee, 0, Event::Accept(White, Offer::Draw), Refusal::NoOffer);
    refuses(&mut referee, 0, Event::Accept(Black, Offer::TakeBack), Refusal::NoOffer);
    play(&mut referee, 0, "e4");
    assert_eq!(referee.offer(), Some((White, Offer::Draw)));
    play(&mut referee, 0, "e5");
    refuses(&mut referee, 0, Event::Accept(Black, Offer::Draw), Refusal::NoOffer);

    referee.apply(at(0), Event::Offer(White, Offer::Draw)).unwrap();
    referee.apply(at(0), Event::Decline(Black, Offer::Draw)).unwrap();
    refuses(&mut referee, 0, Event::Offer(White, Offer::Draw), Refusal::Repeated);
    referee.apply(at(0), Event::Offer(Black, Offer::Draw)).unwrap();
    referee.apply(at(4), Event::Accept(White, Offer::Draw)).unwrap();
    assert_eq!((words(&referee).as_str(), times(&referee, 9)), ("Draw by agreement", [6, 10]));
}

#[test]
fn a_take_back_undoes_the_reply_and_the_time() {
    let mut referee = start("chess", timed("60+1"));
    play(&mut referee, 5, "e4 e5");
    let before = referee.game().clone();
    play(&mut referee, 15, "Ba6");
    play(&mut referee, 18, "Nxa6");
    referee.apply(at(20), Event::Offer(White, Offer::TakeBack)).unwrap();
    referee.apply(at(25), Event::Accept(Black, Offer::TakeBack)).unwrap();
    assert_eq!((referee.game(), times(&referee, 26)), (&before, [55, 61]));
    refuses(&mut referee, 26, Event::Accept(Black, Offer::TakeBack), Refusal::NoOffer);
}

#[test]
fn a_game_that_has_begun_is_claimed_or_resigned_but_not_aborted() {
    let mut referee = start("chess", Conditions { claim_after: Some(at(30)), ..timed("inf") });
    let claim = |seconds| Event::Claim { side: White, absence: at(seconds) };
    let after = |referee: &Referee, event| {
        let mut referee = referee.clone();
        referee.apply(at(0), event).unwrap();
        words(&referee)
    };
    play(&mut referee, 0, "e4");
    assert_eq!(after(&referee, Event::Abort), "The game was aborted");
    assert_eq!(after(&referee, claim(30)), "The game was aborted");
    play(&mut referee, 0, "e5");
    refuses(&mut referee, 0, Event::Abort, Refusal::Begun);
    refuses(&mut referee, 0, claim(29), Refusal::NotGone);
    assert_eq!(after(&referee, claim(30)), "White wins by abandonment");
    assert_eq!(after(&referee, Event::Resign(White)), "Black wins by resignation");
}

#[test]
fn a_snapshot_goes_on_as_the_game_would() {
    let mut referee = start("chess", timed("60+1"));
    play(&mut referee, 7, "e4");
    let mut restored = Referee::new(referee.game().clone(), timed("60+1"), at(7));
    restored.set_time(White, at(54));
    assert_eq!(times(&restored, 20), times(&referee, 20));
    assert_eq!(restored.deadline(), referee.deadline());
}

#[test]
fn a_game_is_aborted_and_never_lost_over_a_ply_that_is_off_the_clock() {
    let (free_time, claim_after) = (Some(at(60)), Some(at(45)));
    let conditions = Conditions { free_plies: Some(2), free_time, claim_after, ..timed("600") };
    let mut referee = start("jockey", conditions);
    for ply in "B@a1 B@f8 B@f1 N@b8 N@g1 R@c8 R@h1 coin e4 e5".split(' ') {
        if ply == "coin" {
            referee.apply(at(0), Event::Coin(true)).unwrap();
            continue;
        }
        let claim = Event::Claim { side: White, absence: at(45) };
        for (now, event) in
            [(61, Event::Flag), (61, moved(&referee, ply, 0)), (45, claim), (1, Event::Abort)]
        {
            let mut late = referee.clone();
            late.apply(at(now), event).unwrap();
            assert_eq!(words(&late), "The game was aborted", "{event:?} at {ply}");
        }
        play(&mut referee, 0, ply);
    }
    refuses(&mut referee, 61, Event::Flag, Refusal::InTime);
    refuses(&mut referee, 61, Event::Abort, Refusal::Begun);
}
