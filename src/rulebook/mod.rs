//! How a game from a file is played, told for people.

mod departures;
mod families;
mod portrait;
mod text;

pub(crate) use departures::departures;
pub(crate) use portrait::{Portrait, is_usual};
