//! The network that ships with the engine.

use std::sync::{Arc, OnceLock};

use super::Network;

static BUILT_IN: OnceLock<Arc<Network>> = OnceLock::new();

#[cfg(not(all(feature = "bindings", target_family = "wasm")))]
impl Network {
    pub(crate) fn embedded() -> Arc<Network> {
        Arc::clone(BUILT_IN.get_or_init(|| {
            let read = Network::from_bytes(include_bytes!(env!("STEEPLECHASE_NETWORK")));
            Arc::new(read.unwrap_or_else(|why| panic!("cannot load the built-in network: {why}")))
        }))
    }
}

/// Our own WebAssembly leaves the network out, so that the rules need not wait for it to download.
#[cfg(all(feature = "bindings", target_family = "wasm"))]
impl Network {
    pub(crate) fn embedded() -> Arc<Network> {
        Arc::clone(BUILT_IN.get().expect("the host supplies the network before it searches"))
    }

    pub(crate) fn embed(self) {
        BUILT_IN.get_or_init(|| Arc::new(self));
    }
}

#[cfg(feature = "tools")]
impl Network {
    /// What a job adds to its settings, so that it does not go on with another network. It is empty
    /// for the built-in one.
    pub(crate) fn origin(self: &Arc<Network>) -> String {
        if BUILT_IN.get().is_some_and(|built_in| Arc::ptr_eq(self, built_in)) {
            return String::new();
        }
        // The checksum of a whole file, with the one that ends it, is always the same.
        format!(", network {:x}", crc32fast::hash(&self.to_bytes()[1..]))
    }
}
