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
