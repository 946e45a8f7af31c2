//! The definitions in use. [`Rules`] holds a place in this list, so that it stays a small value.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::Definition;
use crate::board::{Rules, RulesError};

/// How many games from files one process can use. None is ever forgotten.
pub(crate) const MAX_GAMES: usize = 1000;
/// The places beyond those, which only the built-in games get.
const RESERVED: usize = 64;

static GAMES: [OnceLock<Box<Definition>>; MAX_GAMES + RESERVED] =
    [const { OnceLock::new() }; MAX_GAMES + RESERVED];
static ADDING: Mutex<()> = Mutex::new(());

fn registered() -> impl Iterator<Item = &'static Definition> {
    GAMES.iter().map_while(|game| game.get().map(Box::as_ref))
}

impl Rules {
    /// The game of this definition.
    pub(crate) fn register(definition: Definition) -> Result<Rules, RulesError> {
        let _alone = ADDING.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = Rules::registered_as(&definition.portable) {
            return Ok(known);
        }
        let from_files = registered().filter(|game| !game.is_built_in).count();
        if from_files >= MAX_GAMES && !definition.is_built_in {
            return Err(RulesError::TooManyGames);
        }
        let (place, implied) = (registered().count(), definition.implied);
        GAMES[place].get_or_init(|| Box::new(definition));
        Ok(implied.with_definition(place))
    }

    pub(crate) fn registered_as(portable: &str) -> Option<Rules> {
        let (place, game) = registered().enumerate().find(|(_, it)| it.portable == portable)?;
        Some(game.implied.with_definition(place))
    }

    /// The definition, if this is a game from a file.
    #[inline(always)]
    pub(crate) fn definition(self) -> Option<&'static Definition> {
        self.place_of_definition().map(at)
    }
}

#[cold]
#[inline(never)]
fn at(place: usize) -> &'static Definition {
    GAMES[place].get().expect("a place is given out only once it is filled")
}
