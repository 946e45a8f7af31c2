//! HTTP for the page. Each server brings its routes, and all share the embedded files, the limits
//! on a request, the check of its sender and the security headers.

mod assets;
mod connection;
mod guards;
mod listener;
pub(crate) mod online;
mod origins;
mod permits;
mod priority;
mod questions;
mod refusal;
mod rival;
pub(crate) mod watch;

pub(crate) use connection::status_of;
pub(crate) use listener::Server;
pub(crate) use origins::PublicUrl;
pub(crate) use questions::questions;
pub(crate) use rival::Rival;

pub(crate) fn open_browser(url: String) {
    // A browser in the terminal returns only when it closes.
    std::thread::spawn(move || {
        if webbrowser::open(&url).is_err() {
            crate::jobs::warn(format!("no browser could be started: open {url} yourself"));
        }
    });
}
