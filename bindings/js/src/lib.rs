//! Steeplechase as WebAssembly. The package's JavaScript gives it chess.js's habits, and the site's
//! worker passes it the page's questions.
#![cfg(target_family = "wasm")]

mod board;
mod engine;
mod site;

use serde_json::Value;
use steeplechase::bindings;
use steeplechase::notation::variants::Variants;
use wasm_bindgen::prelude::*;

/// Gives the engine its network, which it needs before it searches.
#[wasm_bindgen(js_name = supplyNetwork)]
pub fn supply_network(file: &[u8]) -> Result<(), JsError> {
    bindings::supply_network(file)
        .map_err(|error| JsError::new(&format!("cannot use the network: {error}")))
}

/// The built-in games, or those that can be played in the text of a file of games.
#[wasm_bindgen]
pub fn games(variants: Option<String>) -> Result<Vec<String>, JsError> {
    Ok(bindings::names(variants.as_deref().map(Variants::read).transpose()?.as_ref()))
}

fn to_js(value: &Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).expect("serde_json writes JSON")
}
