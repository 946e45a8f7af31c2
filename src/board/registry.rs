//! The games from files that this process has met. [`Rules`] holds a place in this list, so that it
//! stays a small value that can be copied anywhere.
//!
//! A place keeps only the text of its definition for good. The tables that are made of it, which may
//! take a megabyte, are let go when others need the room, and are made again when they are asked for.

use std::cell::Cell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::Rules;
use super::fairy::{Definition, Identity};

/// The definitions that are kept ready, beside any that are in use.
const MAX_READY: usize = 128;

/// Makes again a definition that was made before.
pub(crate) type Rebuild = fn(&Identity) -> Definition;

struct Place {
    identity: &'static Identity,
    rebuild: Rebuild,
    ready: Option<Arc<Definition>>,
}

struct Registry {
    places: Vec<Place>,
    by_text: BTreeMap<&'static str, usize>,
    /// The places whose definitions are ready, the oldest first.
    ready: VecDeque<usize>,
}

static REGISTRY: RwLock<Registry> =
    RwLock::new(Registry { places: Vec::new(), by_text: BTreeMap::new(), ready: VecDeque::new() });

thread_local! {
    /// See [`with_allowance`].
    static ALLOWANCE: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Runs `work`, which may add `allowance` games from files. Takes those that it added from that.
#[cfg(feature = "server")]
pub(crate) fn with_allowance<T>(allowance: &mut usize, work: impl FnOnce() -> T) -> T {
    let outer = ALLOWANCE.replace(*allowance);
    let outcome = work();
    *allowance = ALLOWANCE.replace(outer);
    outcome
}

fn registry() -> RwLockReadGuard<'static, Registry> {
    REGISTRY.read().unwrap_or_else(PoisonError::into_inner)
}

impl Registry {
    fn find(&self, portable: &str) -> Option<Rules> {
        let &place = self.by_text.get(portable)?;
        Some(Rules::defined(place, self.places[place].identity.implied))
    }

    fn keep_ready(&mut self, place: usize, definition: Definition) -> Arc<Definition> {
        if self.places[place].ready.is_none() {
            self.ready.push_back(place);
        }
        if self.ready.len() > MAX_READY
            && let Some(oldest) = self.ready.pop_front()
        {
            self.places[oldest].ready = None;
        }
        Arc::clone(self.places[place].ready.get_or_insert_with(|| Arc::new(definition)))
    }
}

impl Rules {
    /// The game of this definition, unless that is new and beyond the thread's allowance.
    pub(crate) fn register(definition: Definition, rebuild: Rebuild) -> Option<Rules> {
        let mut registry = REGISTRY.write().unwrap_or_else(PoisonError::into_inner);
        let identity = &definition.identity;
        if let Some(known) = registry.find(&identity.portable) {
            return Some(known);
        }
        ALLOWANCE.set(ALLOWANCE.get().checked_sub(usize::from(!identity.is_built_in))?);
        let (place, identity) = (registry.places.len(), &*Box::leak(Box::new(identity.clone())));
        registry.places.push(Place { identity, rebuild, ready: None });
        registry.by_text.insert(&identity.portable, place);
        registry.keep_ready(place, definition);
        registry.find(&identity.portable)
    }

    pub(crate) fn registered_as(portable: &str) -> Option<Rules> {
        registry().find(portable)
    }

    /// `None` for the 160 games.
    pub(crate) fn identity(self) -> Option<&'static Identity> {
        self.place().map(|place| registry().places[place].identity)
    }

    /// The definition, if this is a game from a file.
    #[inline]
    pub(crate) fn definition(self) -> Option<Arc<Definition>> {
        self.place().map(definition_at)
    }
}

fn definition_at(place: usize) -> Arc<Definition> {
    let (identity, rebuild) = match &registry().places[place] {
        Place { ready: Some(definition), .. } => return Arc::clone(definition),
        &Place { identity, rebuild, .. } => (identity, rebuild),
    };
    let definition = rebuild(identity);
    REGISTRY.write().unwrap_or_else(PoisonError::into_inner).keep_ready(place, definition)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;

    #[test]
    fn the_tables_of_an_idle_game_are_let_go_and_made_again() {
        let game = |number| format!("idle(1;chess;king=k:KN;nMoveRule={number})").parse::<Rules>();
        let start = Position::start(game(0).unwrap());
        let tables = Arc::downgrade(&start.rules().definition().unwrap());
        (1..=1100).for_each(|number| _ = game(number).unwrap());
        assert!(tables.upgrade().is_none());
        assert_eq!((start.legal_moves().len(), game(0)), (22, Ok(start.rules())));
    }
}
