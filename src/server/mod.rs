//! HTTP for the page. Each server brings its routes, and all share the embedded files, the limits
//! on a request, the check of its sender and the security headers.

mod assets;
mod connection;
mod guards;
mod listener;
pub(crate) mod online;
mod origins;
mod priority;
mod questions;
mod refusal;
mod seats;

pub(crate) use connection::status_of;
pub(crate) use listener::Server;
pub(crate) use origins::PublicUrl;
pub(crate) use questions::questions;
