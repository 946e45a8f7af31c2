//! The board in the browser: a local server, and the page that it serves.
//!
//! The server keeps no game. Each request brings its own, and the page knows no rules.

mod assets;
mod files;
mod http;
mod line;
mod routes;
mod search;
mod server;
mod view;

pub(crate) use routes::status_of;
pub(crate) use server::Server;
