//! The Universal Chess Interface as typed messages, read and written in both directions.
//!
//! A [`Command`] goes from the GUI to the engine, and a [`Message`] comes back. Both are read with
//! [`str::parse`] and written with [`Display`](std::fmt::Display). The crate knows no chess: moves
//! and FENs are strings, passed on as they came, so it serves any variant.
//!
//! Reading is lenient. Keywords may be in any letter case, any white space separates words, and a
//! number beyond the range of its field saturates, so a negative time is zero. Writing gives
//! exactly one line, with no line ending: a control character in any text becomes a space.
//!
//! ```
//! use steeplechase_uci::{Command, Line, LineReader, Message};
//!
//! let mut replies = Vec::new();
//! for line in LineReader::new("isready\r\nGo depth 3\nfly\n".as_bytes()) {
//!     let Line::Text(text) = line? else { continue };
//!     let reply = match text.parse() {
//!         Ok(Command::IsReady) => Message::ReadyOk,
//!         Ok(Command::Go(_)) => Message::BestMove { best: Some("e2e4".into()), ponder: None },
//!         Ok(_) => continue,
//!         Err(error) => Message::info_string(format!("error: {error}")),
//!     };
//!     replies.push(reply.to_string());
//! }
//! assert_eq!(replies, ["readyok", "bestmove e2e4", "info string error: unknown command 'fly'"]);
//! # Ok::<(), std::io::Error>(())
//! ```

mod command;
mod error;
mod genfens;
mod go;
mod info;
mod message;
mod option;
mod position;
mod reader;
mod value;
mod words;
mod writer;

pub use command::Command;
pub use error::ParseError;
pub use genfens::GenFens;
pub use go::Go;
pub use info::{Bound, Info, Score, Wdl};
pub use message::Message;
pub use option::{OptionDecl, OptionKind};
pub use position::Position;
pub use reader::{Line, LineReader, MAX_LINE_BYTES};
pub use value::{OptionValue, ValueError};
#[doc(hidden)]
pub use writer::excerpt;
