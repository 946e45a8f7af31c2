//! The engine as one side of a game that it keeps itself.

use std::io;
use std::time::Instant;

use anyhow::{Result, ensure};
use uci::Message;

use super::clock::TimeControl;
use super::command::{Aside, Change, Setting};
use super::screen::Screen;
use super::{introduction, notation, refuse};
use crate::board::{Color, Game, Move, Position};
use crate::engine::job::{Job, JobThread, Steering};
use crate::engine::output::{complain, for_xboard, say};
use crate::engine::situation::{NULL_MOVE, Situation};
use crate::engine::{Engine, go, options};
use crate::notation::pgn::Outcome;
use crate::notation::{coordinate, excerpt};
use crate::search::Report;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// It only follows the moves.
    Force,
    Plays(Color),
    Analyses,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// For its move, since this moment.
    Move(Instant),
    /// For its answer to this move.
    Ponder(Move),
    Analysis,
}

pub(super) struct Player {
    engine: Engine,
    thread: JobThread,
    search: Option<(Job, Purpose)>,
    mode: Mode,
    control: TimeControl,
    screen: Screen,
    ponders: bool,
    /// The reply that it expects to its last move.
    expected: Option<Move>,
    /// The moves that an analysis leaves out.
    excluded: Vec<Move>,
    /// The game before each null move, which starts a new one.
    before_null_moves: Vec<Game>,
}

impl Player {
    pub(super) fn new(engine: Engine, thread: JobThread) -> Player {
        let (search, control, screen, ponders, expected, excluded, before_null_moves) =
            Default::default();
        let mode = Mode::Force;
        Player {
            engine,
            thread,
            search,
            mode,
            control,
            screen,
            ponders,
            expected,
            excluded,
            before_null_moves,
        }
    }

    fn game(&self) -> Option<&Game> {
        self.engine.situation.game().ok()
    }

    fn position(&self) -> Option<Position> {
        self.game().map(|game| *game.position())
    }

    fn plies(&self) -> usize {
        self.game().map_or(0, |game| game.moves().len())
    }

    /// Whether a move is owed.
    pub(super) fn is_thinking(&self) -> bool {
        matches!(self.search, Some((_, Purpose::Move(_))))
    }

    pub(super) fn collect(&mut self) -> io::Result<()> {
        self.search.as_mut().map_or(Ok(()), |(job, _)| job.collect(&self.thread))
    }

    pub(super) fn await_move(&mut self) -> io::Result<()> {
        match &mut self.search {
            Some((job, Purpose::Move(_))) => job.wait(&self.thread),
            _ => Ok(()),
        }
    }

    pub(super) fn abandon_search(&mut self) -> io::Result<()> {
        let Some((mut job, _)) = self.search.take() else { return Ok(()) };
        job.steering.stop();
        job.wait(&self.thread)
    }

    pub(super) fn attend(&mut self, aside: Aside) -> io::Result<()> {
        match aside {
            Aside::Nothing => {}
            Aside::Features => {
                introduction::features(&self.engine).into_iter().try_for_each(say)?
            }
            Aside::MoveNow => {
                if let Some((job, Purpose::Move(_))) = &mut self.search {
                    job.steering.stop();
                }
            }
            Aside::Post(posts) => self.screen.post(posts),
            Aside::Hint => {
                if let Some((position, mv)) = self.position().zip(self.expected) {
                    say(format_args!("Hint: {}", notation::write(&position, mv)))?;
                }
            }
            Aside::Lift(square) => {
                self.position()
                    .and_then(|it| notation::highlight(&it, &square))
                    .map_or(Ok(()), say)?;
            }
            Aside::Clock(command) => self.control.obey(command, self.plies()),
        }
        Ok(())
    }

    /// No move may be owed.
    pub(super) fn set(&mut self, setting: Setting) -> io::Result<()> {
        let (name, value) = match setting {
            Setting::Move(text) => return self.hear_move(&text),
            Setting::Ping(number) => return say(format_args!("pong {}", excerpt(&number))),
            Setting::Ponder(ponders) => {
                self.ponders = ponders;
                let is_unwanted = !ponders && matches!(self.search, Some((_, Purpose::Ponder(_))));
                return if is_unwanted { self.abandon_search() } else { Ok(()) };
            }
            Setting::Tables(path) => ("SyzygyPath".into(), Some(path)),
            Setting::Option(name, value) => introduction::as_in_uci(&self.engine, &name, value),
        };
        self.abandon_search()?;
        let rules = self.engine.situation.rules();
        let outcome = options::set(&mut self.engine, &name, value.as_deref());
        if self.position().map(|it| it.rules()) != Some(rules) {
            self.forget_history();
        }
        match outcome {
            Err(error) => say(format_args!("tellusererror {}", for_xboard(format!("{error:#}")))),
            Ok(()) if name == "VariantPath" => {
                say(format_args!("feature {}", introduction::variants(&self.engine)))
            }
            Ok(()) => Ok(()),
        }
    }

    /// No search may be running.
    pub(super) fn change(&mut self, change: Change) -> io::Result<()> {
        let turn = self.position().map(|position| position.turn());
        match change {
            Change::New => {
                self.engine.new_game();
                self.control.new_game();
                self.mode =
                    if self.mode == Mode::Analyses { self.mode } else { Mode::Plays(Color::Black) };
                self.begin(Some("chess"), None).or_else(complain)?;
            }
            Change::Variant(name) => match self.begin(Some(&name), None) {
                Ok(()) => {
                    self.position().iter().filter_map(introduction::setup).try_for_each(say)?
                }
                Err(error) => {
                    complain(error).and_then(|()| refuse("unsupported variant", &name))?
                }
            },
            Change::SetBoard(fen) => match self.begin(None, Some(fen)) {
                Ok(()) => {
                    self.position().iter().flat_map(introduction::restoration).try_for_each(say)?
                }
                Err(error) => {
                    say(format_args!("tellusererror Illegal {}", for_xboard(format!("{error:#}"))))?
                }
            },
            Change::Force => self.mode = Mode::Force,
            Change::Go if turn.is_none() => refuse("no position", "go")?,
            Change::Go => self.mode = turn.map_or(Mode::Force, Mode::Plays),
            Change::PlayOther => self.mode = turn.map_or(Mode::Force, |turn| Mode::Plays(!turn)),
            Change::Analyse => self.mode = Mode::Analyses,
            Change::Undo(plies) => {
                if (0..plies).any(|_| self.undo().is_none()) {
                    refuse("no move to take back", if plies == 1 { "undo" } else { "remove" })?;
                }
            }
            Change::Exclude(text, excludes) => {
                if self.exclude(&text, excludes).is_none() {
                    refuse("no such move", &text)?;
                }
            }
        }
        Ok(())
    }

    fn begin(&mut self, variant: Option<&str>, fen: Option<String>) -> Result<()> {
        self.forget_history();
        let Engine { situation, variants, .. } = &mut self.engine;
        variant.map_or(Ok(()), |name| situation.set_variant(name, variants))?;
        situation.set_position(&uci::Position { fen, moves: Vec::new() }).map(drop)
    }

    fn forget_history(&mut self) {
        (self.expected, self.excluded, self.before_null_moves) = Default::default();
    }

    fn undo(&mut self) -> Option<()> {
        let game = match self.plies().checked_sub(1) {
            Some(plies) => self.game()?.first_plies(plies),
            None => self.before_null_moves.pop()?,
        };
        self.engine.situation.set_game(game);
        (self.expected, self.excluded) = Default::default();
        Some(())
    }

    fn exclude(&mut self, text: &str, excludes: bool) -> Option<()> {
        let position = self.position()?;
        let moves = match text {
            "all" => position.legal_moves(),
            _ => vec![notation::read(&position, text).ok()?],
        };
        self.excluded.retain(|mv| !moves.contains(mv));
        self.excluded.extend(moves.into_iter().filter(|_| excludes));
        Some(())
    }

    fn hear_move(&mut self, text: &str) -> io::Result<()> {
        let mv = self.position().and_then(|position| notation::read(&position, text).ok());
        let is_null = [notation::PASS, NULL_MOVE, "--"].contains(&text);
        let played = match mv {
            _ if is_null => self.play_null_move(),
            Some(mv) => self.play(mv),
            None => Err(anyhow::anyhow!("no such move")),
        };
        if played.is_err() {
            return say(format_args!("Illegal move: {}", for_xboard(excerpt(text))));
        }
        let goes_on = self.game().is_some_and(|game| game.ending().is_none());
        match &mut self.search {
            Some((job, purpose)) if goes_on && Some(*purpose) == mv.map(Purpose::Ponder) => {
                *purpose = Purpose::Move(Instant::now());
                job.steering.ponder_hit();
                self.screen.ponder_hit()
            }
            _ => self.abandon_search().and_then(|()| self.claim_result()),
        }
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        self.engine.situation.play_move(mv)?;
        (self.expected, self.excluded) = Default::default();
        Ok(())
    }

    /// In a game that it plays, only a pass that the rules allow will do.
    fn play_null_move(&mut self) -> Result<()> {
        let (before, mut after) =
            (self.engine.situation.game()?.clone(), self.engine.situation.clone());
        after.play(NULL_MOVE)?;
        if after.game()?.moves().is_empty() {
            ensure!(!matches!(self.mode, Mode::Plays(_)), "the rules have no pass");
            self.before_null_moves.push(before);
        }
        self.engine.situation = after;
        (self.expected, self.excluded) = Default::default();
        Ok(())
    }

    fn claim_result(&mut self) -> io::Result<()> {
        let game = self.game().filter(|_| matches!(self.mode, Mode::Plays(_)));
        let Some((game, ending)) = game.and_then(|game| Some((game, game.ending()?))) else {
            return Ok(());
        };
        let outcome = Outcome::of(game);
        say(format_args!("{outcome} {{{} by {ending}}}", outcome.in_words()))?;
        self.mode = Mode::Force;
        Ok(())
    }

    /// Makes the move that a search has found, and starts any search that is due.
    pub(super) fn proceed(&mut self) -> io::Result<()> {
        if let Some((job, Purpose::Move(since))) = self.search.take_if(|(job, _)| job.is_over()) {
            self.control.spend(since.elapsed(), self.plies());
            self.make_move(job.into_answer())?;
        }
        let Some(position) = self.position().filter(|_| self.search.is_none()) else {
            return Ok(());
        };
        let (mut situation, mut go) =
            (self.engine.situation.clone(), self.control.go(self.plies()));
        let purpose = match (self.mode, self.expected.filter(|_| self.ponders)) {
            (Mode::Plays(side), _) if side == position.turn() => Purpose::Move(Instant::now()),
            (Mode::Plays(_), Some(reply)) if situation.play_move(reply).is_ok() => {
                go = self.control.go(self.plies() + 1);
                go.ponder = true;
                Purpose::Ponder(reply)
            }
            (Mode::Analyses, _) => {
                let moves =
                    position.legal_moves().into_iter().filter(|mv| !self.excluded.contains(mv));
                go = uci::Go::default();
                go.searchmoves = moves
                    .map(|mv| coordinate::write(&position, mv, situation.castling()))
                    .collect();
                go.searchmoves.retain(|_| !self.excluded.is_empty());
                go.infinite = true;
                Purpose::Analysis
            }
            _ => return Ok(()),
        };
        self.start(&situation, go, purpose);
        Ok(())
    }

    fn start(&mut self, situation: &Situation, go: uci::Go, purpose: Purpose) {
        self.screen.begin(go.ponder);
        let (screen, is_analysis) = (self.screen.clone(), purpose == Purpose::Analysis);
        let show = move |position: &Position, report: &Report| {
            screen.show(notation::thought(position, report), is_analysis)
        };
        let work = go::plan_showing(&self.engine, situation, &go, show);
        self.search = Some((Job::start(work, Steering::of_search(&go), &self.thread), purpose));
    }

    fn make_move(&mut self, answer: Option<Message>) -> io::Result<()> {
        let (best, ponder) = match answer {
            Some(Message::BestMove { best, ponder }) => (best, ponder),
            _ => (None, None),
        };
        let read = |position: Option<Position>, text: Option<String>| {
            coordinate::read(&position?, &text?).ok()
        };
        let Some((position, mv)) = self.position().zip(read(self.position(), best)) else {
            self.claim_result()?;
            self.mode = Mode::Force;
            return Ok(());
        };
        say(format_args!("move {}", notation::write(&position, mv)))?;
        self.play(mv).or_else(complain)?;
        self.expected = read(self.position(), ponder);
        self.claim_result()?;
        if self.ponders { self.attend(Aside::Hint) } else { Ok(()) }
    }
}
