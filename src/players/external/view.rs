//! The game as one engine knows it, kept as the `position` command that tells it.

use anyhow::{Result, bail, ensure};
use uci::{OptionDecl, OptionKind};

use super::launch::Launch;
use super::options::{CHESS960, VARIANT};
use crate::board::{Game, Move, MoveKind, Position, Rule, Rules};
use crate::notation::coordinate::{self, Castling};
use crate::notation::fen;

#[derive(Clone)]
pub(super) struct View {
    /// The game that the engine is told that it plays.
    pub(super) rules: Rules,
    pub(super) castling: Castling,
    blind: bool,
    short_history: bool,
    command: String,
    /// How many of the game's moves the command covers, and the position after them.
    told: Option<(usize, Position)>,
}

impl View {
    /// Works out how an engine with these options can play the game, or why it cannot.
    pub(super) fn new(launch: &Launch, options: &[OptionDecl]) -> Result<View> {
        let mut rules = launch.rules.base();
        for part in launch.rules.parts() {
            if is_told_of(part.name, part.rules, launch, options)? {
                rules = rules.join(part.rules)?;
            }
        }
        let (blind, short_history) = (launch.blind, launch.short_history);
        let (castling, command) = Default::default();
        Ok(View { rules, castling, blind, short_history, command, told: None })
    }

    pub(super) fn forget(&mut self) {
        self.told = None;
    }

    /// Whether the engine has heard of moves of this kind.
    pub(super) fn knows(&self, position: &Position, mv: Move) -> bool {
        if position.in_setup() {
            self.rules.has_setup()
        } else {
            !(self.blind && matches!(mv.kind(), MoveKind::PawnJump | MoveKind::PawnSwap))
        }
    }

    /// The command for `game`, at the cost of the moves that are new since the last call.
    pub(super) fn command(&mut self, game: &Game) -> &str {
        let (told, mut position) = self.told.unwrap_or_else(|| {
            self.start_from(game.start());
            (0, *game.start())
        });
        for &mv in &game.moves()[told..] {
            let next = position.after(mv);
            if !self.knows(&position, mv) || self.short_history && next.halfmoves() == 0 {
                self.start_from(&next);
            } else {
                let separator = if self.has_moves() { " " } else { " moves " };
                self.command.extend([separator, &coordinate::write(&position, mv, self.castling)]);
            }
            position = next;
        }
        self.told = Some((game.moves().len(), position));
        &self.command
    }

    fn has_moves(&self) -> bool {
        self.command.contains(" moves ")
    }

    fn start_from(&mut self, position: &Position) {
        self.command.clear();
        let rules = position.rules();
        if *position == Position::start(rules) && !rules.has(Rule::Chess960) {
            self.command.push_str("position startpos");
        } else {
            self.command.extend(["position fen ", &fen::write(position)]);
        }
    }
}

/// Whether the engine's list of games has this name.
pub(super) fn lists(options: &[OptionDecl], name: &str) -> bool {
    matches!(options.iter().find(|option| option.is_named(VARIANT)).map(|option| &option.kind),
        Some(OptionKind::Combo { choices, .. }) if choices.iter().any(|own| own.eq_ignore_ascii_case(name)))
}

/// Whether the engine is told of one part of the game. It fails if the engine cannot play that part.
fn is_told_of(name: &str, part: Rules, launch: &Launch, options: &[OptionDecl]) -> Result<bool> {
    let find = |name| options.iter().find(|option| option.is_named(name));
    let is_offered = lists(options, name);
    if part.play_is_orthodox() {
        ensure!(
            is_offered || !part.has(Rule::Chess960) || find(CHESS960).is_some(),
            "it does not offer {name}: it has no {CHESS960} option"
        );
        ensure!(
            is_offered || !(part.has_setup() && launch.plays_setups),
            "it does not offer {name}, so it cannot play the set-up. For a match, make a book of \
             finished arrays with `steeplechase book --variant {} > arrays.epd`, and add \
             `-openings file=arrays.epd order=random`",
            launch.rules
        );
        return Ok(is_offered);
    }
    match (launch.blind, part.only_adds_moves()) {
        (true, _) if launch.rules.base().includes(part) => {
            bail!("it cannot play {name} blind, since the game's own definition has that rule")
        }
        (true, true) => Ok(false),
        (true, false) => {
            bail!("it cannot play {name} blind, since some moves of chess are illegal there")
        }
        (false, _) if is_offered => Ok(true),
        (false, true) => bail!(
            "it does not offer {name} in its {VARIANT} option; in a match, blind=true lets it play \
             with the moves of chess alone"
        ),
        (false, false) => bail!("it does not offer {name} in its {VARIANT} option"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(launch: &Launch, offered: &str, moves: &str) -> Result<Vec<String>> {
        let choices = offered.split(' ').map(String::from).collect();
        let option =
            OptionDecl::new(VARIANT, OptionKind::Combo { default: String::new(), choices });
        let mut view = View::new(launch, &[option])?;
        let mut game = Game::new(Position::start(launch.rules));
        let play = |text| {
            game.play(coordinate::read(game.position(), text).unwrap()).unwrap();
            view.command(&game).to_owned()
        };
        Ok(moves.split(' ').map(play).collect())
    }

    fn launch(game: &str) -> Launch {
        Launch { rules: game.parse().unwrap(), ..Launch::default() }
    }

    #[test]
    fn a_blind_engine_gets_a_fresh_fen_after_a_swap() {
        let blind = Launch { blind: true, ..launch("filesharing") };
        let told = commands(&blind, "chess", "e2e4 e7e5 e4e5 g8f6").unwrap();
        assert_eq!(told[1], "position startpos moves e2e4 e7e5");
        let fen = "rnbqkbnr/pppp1ppp/8/4P3/4p3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2";
        assert_eq!(told[3], format!("position fen {fen} moves g8f6"));
    }

    #[test]
    fn a_short_history_starts_at_the_last_irreversible_move() {
        let teacher = Launch { short_history: true, ..launch("chess") };
        let told = commands(&teacher, "chess", "g1f3 e7e6 b1c3").unwrap();
        let fen = "rnbqkbnr/pppp1ppp/4p3/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2";
        assert_eq!(told[2], format!("position fen {fen} moves b1c3"));
    }

    #[test]
    fn a_combination_needs_each_part() {
        let both = Launch { plays_setups: true, ..launch("chess4") };
        assert_eq!(
            commands(&both, "dynamic queenswap", "Q@g8").unwrap(),
            ["position startpos moves Q@g8"]
        );
        for (offered, advice) in [("dynamic", "steeplechase book"), ("queenswap", "blind=true")] {
            let error = commands(&both, offered, "Q@g8").unwrap_err().to_string();
            assert!(error.contains(advice), "{error}");
        }
        let told = commands(&launch("chess4"), "dynamic", "Q@g8").unwrap();
        assert!(told[0].starts_with("position fen rnbnkbqr/"), "{told:?}");
    }
}
