//! The definitions in use. [`Rules`] holds a place in this list, so that it stays a small value.

use std::cell::Cell;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::Definition;
use crate::board::{Rules, RulesError};

/// How many games from files one process can use. None is ever forgotten.
pub(crate) const MAX_GAMES: usize = 1000;
/// The places beyond those, which only the built-in games get.
const RESERVED: usize = 64;

/// The places that no stranger gets, so that stored games can still be read.
const FOR_THE_HOST: usize = 250;

static GAMES: [OnceLock<Box<Definition>>; MAX_GAMES + RESERVED] =
    [const { OnceLock::new() }; MAX_GAMES + RESERVED];
static ADDING: Mutex<()> = Mutex::new(());

thread_local! {
    /// See [`rationed`].
    static RATION: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `work` for a stranger, who may add `ration` games, and none in the last places. Takes those
/// that were added from `ration`.
pub(crate) fn rationed<T>(ration: &mut usize, work: impl FnOnce() -> T) -> T {
    RATION.set(Some(*ration));
    let outcome = work();
    *ration = RATION.take().unwrap_or(0);
    outcome
}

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
        match RATION.get() {
            _ if definition.is_built_in => {}
            None if from_files >= MAX_GAMES => return Err(RulesError::TooManyGames),
            None => {}
            Some(ration @ 1..) if from_files < MAX_GAMES - FOR_THE_HOST => {
                RATION.set(Some(ration - 1))
            }
            Some(_) => {
                return Err(RulesError::Refused(
                    "this site takes no more new games from you".into(),
                ));
            }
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
