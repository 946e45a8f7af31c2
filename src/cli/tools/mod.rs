//! The subcommands that the bare engine lacks.

mod book;
mod check;
mod datagen;
mod flags;
mod learn;
#[cfg(feature = "server")]
mod play;
mod puzzles;
mod review;
mod selfplay;
#[cfg(feature = "server")]
mod serve;
mod stats;
mod study;
mod suite;
mod tournament;
mod train;
mod tune;

use super::games::{GAME, GameFlags, VariantFile};
use crate::jobs::warn;
use flags::{NetworkFile, Threads};

#[derive(clap::Subcommand)]
pub(super) enum Tool {
    /// Play and analyse every game on a board in the browser
    #[cfg(feature = "server")]
    Play(play::Args),
    /// Run a site where people play each other online
    #[cfg(feature = "server")]
    Serve(serve::Args),
    /// Watch it play one game against itself
    Selfplay(selfplay::Args),
    /// Mark the mistakes in the games of a file, and give better lines
    Review(review::Args),
    /// Find positions in games that have one clearly best line
    Puzzles(puzzles::Args),
    /// Play a match or a tournament between engines, with fastchess's flags
    Match(tournament::Args),
    /// Tune an engine's options by SPSA, with the flags of match
    Tune(tune::Args),
    /// Give the Elo and SPRT result of a match, from its PGN files or its counts
    Stats(stats::Args),
    /// Write an opening book
    Book(book::Args),
    /// Run a test suite of positions
    Suite(suite::Args),
    /// Compare another engine's rules with ours
    Check(check::Args),
    /// Play games, and write their positions and scores as training data
    Datagen(datagen::Args),
    /// Train a network on files from datagen
    Train(train::Args),
    /// Learn a game by self-play, and keep the network that wins
    Learn(learn::Args),
    /// Measure what a rule does to the game, or map a set-up
    Study(study::Args),
}

impl Tool {
    /// The match that the arguments describe, if the program has fastchess's name.
    pub(super) fn as_fastchess() -> Option<Tool> {
        tournament::Args::as_fastchess().map(Tool::Match)
    }

    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "server")]
            Tool::Play(args) => play::run(args),
            #[cfg(feature = "server")]
            Tool::Serve(args) => serve::run(args),
            Tool::Selfplay(args) => selfplay::run(args),
            Tool::Review(args) => review::run(args),
            Tool::Puzzles(args) => puzzles::run(args),
            Tool::Match(args) => tournament::run(args),
            Tool::Tune(args) => tune::run(args),
            Tool::Stats(args) => stats::run(args),
            Tool::Book(args) => book::run(args),
            Tool::Suite(args) => suite::run(args),
            Tool::Check(args) => check::run(args),
            Tool::Datagen(args) => datagen::run(args),
            Tool::Train(args) => train::run(args),
            Tool::Learn(args) => learn::run(args),
            Tool::Study(args) => study::run(args),
        }
    }
}
