//! The networks that ship with the engine: that of chess, and those of some variants.
//!
//! Our own WebAssembly leaves them out, so that the rules need not wait for them to download.

use std::sync::{Arc, OnceLock};

use super::Network;
use super::features::variant::{Variant, is_for_the_chess_network};
use super::network::{MAX_HEADER_BYTES, read_header};
use crate::board::fairy::Definition;

const COUNT: usize = networks::ALL.len();

static CHESS: OnceLock<Arc<Network>> = OnceLock::new();
static VARIANTS: [OnceLock<Arc<Network>>; COUNT] = [const { OnceLock::new() }; COUNT];

/// Each variant network's game and header, which tell what it fits without the rest of it.
static HEADERS: [(&str, [u8; MAX_HEADER_BYTES]); COUNT] = {
    let (mut headers, mut at) = ([("", [0; MAX_HEADER_BYTES]); COUNT], 0);
    while at < COUNT {
        let (game, file) = networks::ALL[at];
        headers[at] = (game, *file.first_chunk().expect("a network starts with its header"));
        at += 1;
    }
    headers
};

impl Network {
    /// The built-in network that has learnt `game`.
    pub(crate) fn embedded_for(game: &Definition) -> Option<Arc<Network>> {
        Network::first_embedded(|it| it.has_learnt(game))
    }

    /// The built-in general network.
    #[cfg(any(test, feature = "tools"))]
    pub(crate) fn general() -> Option<Arc<Network>> {
        Network::first_embedded(|it| it == Variant::GENERAL)
    }

    /// The built-in variant network that plays `game` best without having learnt it.
    pub(crate) fn stretched_to(game: &Definition) -> Option<Arc<Network>> {
        if is_for_the_chess_network(game) {
            return None;
        }
        Network::first_embedded(|it| !it.has_learnt(game) && it.bind(game).is_some())
    }

    fn first_embedded(is_wanted: impl Fn(Variant) -> bool) -> Option<Arc<Network>> {
        let variant = |header: &[u8]| read_header(header).ok()?.0.variant;
        let index = HEADERS.iter().position(|(_, it)| variant(it).is_some_and(&is_wanted))?;
        if VARIANTS[index].get().is_none() {
            _ = VARIANTS[index].set(Arc::new(variant_network(index)?));
        }
        VARIANTS[index].get().cloned()
    }

    /// Whether it is the built-in chess network, and not one that a user gave.
    pub(crate) fn is_embedded(self: &Arc<Network>) -> bool {
        CHESS.get().is_some_and(|built_in| Arc::ptr_eq(self, built_in))
    }

    /// What a job adds to its settings, so that it does not go on with another network. It is empty
    /// for the built-in one.
    #[cfg(feature = "tools")]
    pub(crate) fn origin(self: &Arc<Network>) -> String {
        if self.is_embedded() {
            return String::new();
        }
        // A CRC over data and its own CRC is a constant, so the first byte is left out.
        format!(", network {:x}", crc32fast::hash(&self.to_bytes()[1..]))
    }
}

#[cfg(not(all(feature = "bindings", target_family = "wasm")))]
fn unpacked(file: &[u8]) -> Network {
    Network::from_bytes(file).unwrap_or_else(|why| panic!("cannot load a built-in network: {why}"))
}

#[cfg(not(all(feature = "bindings", target_family = "wasm")))]
fn variant_network(index: usize) -> Option<Network> {
    Some(unpacked(networks::ALL[index].1))
}

#[cfg(not(all(feature = "bindings", target_family = "wasm")))]
impl Network {
    /// The built-in chess network.
    pub(crate) fn embedded() -> Arc<Network> {
        let file = include_bytes!(env!("STEEPLECHASE_NETWORK"));
        Arc::clone(CHESS.get_or_init(|| Arc::new(unpacked(file))))
    }
}

/// How to get the file of the variant network with a name.
#[cfg(all(feature = "bindings", target_family = "wasm"))]
type Fetch = fn(&str) -> Option<Vec<u8>>;

#[cfg(all(feature = "bindings", target_family = "wasm"))]
static FETCH: OnceLock<Fetch> = OnceLock::new();

#[cfg(all(feature = "bindings", target_family = "wasm"))]
fn variant_network(index: usize) -> Option<Network> {
    Network::from_bytes(&FETCH.get()?(HEADERS[index].0)?).ok()
}

#[cfg(all(feature = "bindings", target_family = "wasm"))]
impl Network {
    pub(crate) fn embedded() -> Arc<Network> {
        Arc::clone(CHESS.get().expect("the host supplies the network before it searches"))
    }

    pub(crate) fn embed(self, fetch: Fetch) {
        CHESS.get_or_init(|| Arc::new(self));
        FETCH.get_or_init(|| fetch);
    }

    pub(crate) fn variant_names() -> impl Iterator<Item = &'static str> {
        HEADERS.iter().map(|&(game, _)| game)
    }
}
