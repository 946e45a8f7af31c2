//! How a game ended.

use std::fmt;

use crate::board::{Color, Ending, Game};
use crate::notation::pgn::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) outcome: Outcome,
    pub(crate) termination: Termination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    Rules(Ending),
    Time,
    Resignation,
    Agreement,
    Abandonment,
    Abort,
    Forfeit,
    Adjudication,
}

impl Verdict {
    pub(super) const ABORTED: Verdict =
        Verdict { outcome: Outcome::Unknown, termination: Termination::Abort };

    pub(super) fn win(winner: Color, termination: Termination) -> Verdict {
        Verdict { outcome: Outcome::Win(winner), termination }
    }

    pub(crate) fn by_rules(game: &Game) -> Option<Verdict> {
        let termination = Termination::Rules(game.ending()?);
        Some(Verdict { outcome: Outcome::of(game), termination })
    }

    /// A win that was not earned on the board, which is a draw for a bare king.
    pub(crate) fn by_default(game: &Game, winner: Color, termination: Termination) -> Verdict {
        match game.position().can_win_by_default(winner) {
            true => Verdict::win(winner, termination),
            false => Verdict { outcome: Outcome::Draw, termination },
        }
    }
}

impl Termination {
    /// The value of PGN's `Termination` tag.
    pub(crate) fn tag(self) -> &'static str {
        match self {
            Termination::Rules(_) | Termination::Resignation | Termination::Agreement => "normal",
            Termination::Time => "time forfeit",
            Termination::Abandonment => "abandoned",
            Termination::Abort => "unterminated",
            Termination::Forfeit => "rules infraction",
            Termination::Adjudication => "adjudication",
        }
    }
}

/// A sentence for people, such as "White wins on time".
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, is_draw) = (self.outcome.in_words(), self.outcome == Outcome::Draw);
        let how = match self.termination {
            Termination::Rules(ending) => return write!(f, "{what} by {ending}"),
            Termination::Abort => return f.write_str("The game was aborted"),
            Termination::Time if is_draw => "by timeout against a bare king",
            Termination::Time => "on time",
            Termination::Resignation => "by resignation",
            Termination::Agreement => "by agreement",
            Termination::Abandonment if is_draw => "by abandonment against a bare king",
            Termination::Abandonment => "by abandonment",
            Termination::Forfeit => "by forfeit",
            Termination::Adjudication => "by adjudication",
        };
        write!(f, "{what} {how}")
    }
}
