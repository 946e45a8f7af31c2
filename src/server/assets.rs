//! The files of the page, embedded in the binary. Nothing else is ever served.

use super::http::{Response, Status};

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "board/art.js",
    "board/board.css",
    "board/board.js",
    "board/coin.js",
    "board/draw.js",
    "board/hands.js",
    "board/men.js",
    "board/picker.js",
    "board/squares.js",
    "dialogs/dialogs.css",
    "dialogs/export.js",
    "dialogs/import.js",
    "dialogs/library.js",
    "dialogs/lobby.js",
    "game/analysis.js",
    "game/controls.js",
    "game/game.css",
    "game/graph.js",
    "game/panel.js",
    "game/referee.js",
    "game/session.js",
    "game/store.js",
    "game/tab.js",
    "index.html",
    "logo.svg",
    "main.js",
    "shared/api.js",
    "shared/cards.js",
    "shared/dialog.js",
    "shared/dialogs.css",
    "shared/dom.js",
    "shared/icons.js",
    "shared/layout.css",
    "shared/links.js",
    "shared/marks.js",
    "shared/memory.js",
    "shared/moves.js",
    "shared/page.css",
    "shared/panel.css",
    "shared/seat.js",
    "shared/sounds.js",
    "shared/task.js",
    "shared/tree.js",
    "shared/types.js",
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
