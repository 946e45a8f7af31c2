//! Steeplechase as WebAssembly. The package's JavaScript gives it chess.js's habits, and the site's
//! worker passes it the page's questions.
#![cfg(target_family = "wasm")]

mod board;
mod engine;
mod site;

use std::cell::OnceCell;

use js_sys::{Function, Uint8Array};
use serde_json::Value;
use steeplechase::bindings;
use steeplechase::notation::variants::Variants;
use wasm_bindgen::prelude::*;

thread_local! {
    static FETCH: OnceCell<Function> = const { OnceCell::new() };
}

/// Gives the engine its chess network, which it needs before it searches. `fetch` takes the name of a
/// variant network, and gives its bytes if it can.
#[wasm_bindgen(js_name = supplyNetwork)]
pub fn supply_network(file: &[u8], fetch: Function) -> Result<(), JsError> {
    FETCH.with(|slot| _ = slot.set(fetch));
    let fetch = |name: &str| {
        let file = FETCH.with(|fetch| fetch.get()?.call1(&JsValue::NULL, &name.into()).ok())?;
        Some(file.dyn_into::<Uint8Array>().ok()?.to_vec())
    };
    bindings::supply_network(file, fetch)
        .map_err(|error| JsError::new(&format!("cannot use the network: {error}")))
}

/// The names of the variant networks.
#[wasm_bindgen(js_name = variantNetworks)]
pub fn variant_networks() -> Vec<String> {
    bindings::variant_networks()
}

/// The built-in games, or those that can be played in the text of a file of games.
#[wasm_bindgen]
pub fn games(variants: Option<String>) -> Result<Vec<String>, JsError> {
    Ok(bindings::names(variants.as_deref().map(Variants::read).transpose()?.as_ref()))
}

fn to_js(value: &Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).expect("serde_json writes JSON")
}
