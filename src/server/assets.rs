//! The files of the page, embedded in the binary. Nothing else is ever served.

use super::http::{Response, Status};

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "analysis.js",
    "api.js",
    "board.css",
    "board.js",
    "controls.js",
    "dialogs.css",
    "dom.js",
    "draw.js",
    "export.js",
    "graph.js",
    "hands.js",
    "icons.svg",
    "import.js",
    "index.html",
    "library.js",
    "lobby.js",
    "logo.svg",
    "main.js",
    "men.js",
    "moves.js",
    "page.css",
    "panel.css",
    "panel.js",
    "pieces.svg",
    "referee.js",
    "rules.js",
    "session.js",
    "store.js",
    "tab.js",
    "task.js",
    "tree.js",
    "types.js",
];

pub(super) fn find(path: &str) -> Option<Response> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Response { status: Status::Ok, media_type, body: text.as_bytes().to_vec() })
}
