//! What the engine makes of a game's moves, for the page's review and for the commands.

pub(crate) mod analyst;
pub(crate) mod judge;
