//! The page's questions, for the site's worker.

use steeplechase::bindings;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker defines both.
    #[wasm_bindgen(js_namespace = steeplechaseHost, js_name = wantsStop)]
    fn wants_stop() -> bool;
    #[wasm_bindgen(js_namespace = steeplechaseHost)]
    fn send(json: &str);
}

/// Sends each JSON value of the answer to `question`, and returns the cause of a refusal.
#[wasm_bindgen]
pub fn ask(question: &str, body: &[u8]) -> Option<String> {
    bindings::ask(question, body, wants_stop, |json| send(&json)).err()
}
