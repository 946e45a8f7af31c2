//! The files of the page, embedded in the binary.

use std::borrow::Cow;

use axum::http::header::{ALLOW, CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use rust_embed::{Embed, EmbeddedFile};

use super::refusal::Refusal;
use crate::notation::excerpt;

#[derive(Embed)]
#[folder = "web"]
struct Web;

/// Answers what no route has taken. A path that ends in a slash stands for its `index.html`.
pub(super) async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    let name = uri.path().strip_prefix('/').unwrap_or_default();
    let name = if uri.path().ends_with('/') { &format!("{name}index.html") } else { name };
    match find(name) {
        Some(file) if [Method::GET, Method::HEAD].contains(&method) => respond(file, &headers),
        Some(_) => (StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "GET,HEAD")]).into_response(),
        None => missing(uri.path()),
    }
}

/// For a route that stands for the file `name`.
pub(super) fn file(name: &str, request: &HeaderMap) -> Response {
    find(name).map_or_else(|| missing(name), |file| respond(file, request))
}

fn missing(path: &str) -> Response {
    Refusal::new(StatusCode::NOT_FOUND, format!("there is no {}", excerpt(path))).into_response()
}

/// A debug build reads the folder `STEEPLECHASE_WEB` instead, so that an edit needs no compiler.
fn find(name: &str) -> Option<EmbeddedFile> {
    #[cfg(debug_assertions)]
    if let Some(folder) = std::env::var_os("STEEPLECHASE_WEB") {
        use std::path::{Component, Path};
        let is_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        let path = is_inside.then(|| Path::new(&folder).join(name))?;
        return rust_embed::utils::read_file_from_fs(&path).ok();
    }
    Web::get(name)
}

/// A browser may keep a file, but asks each time whether it still holds.
fn respond(EmbeddedFile { data, metadata }: EmbeddedFile, request: &HeaderMap) -> Response {
    let data = if metadata.mimetype() == "text/html" { with_head(&data).into() } else { data };
    let tag = format!("W/\"{:x}\"", crc32fast::hash(&data));
    let is_unchanged = request.get(IF_NONE_MATCH).is_some_and(|known| *known == tag);
    let caching = [(ETAG, tag.as_str()), (CACHE_CONTROL, "no-cache")];
    if is_unchanged {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    let media_type = match metadata.mimetype() {
        text if text.starts_with("text/") => Cow::from(format!("{text}; charset=utf-8")),
        other => other.into(),
    };
    (caching, [(CONTENT_TYPE, &*media_type)], data).into_response()
}

/// A page's `<!--head ROOT-->` stands for the tags that all pages share. ROOT leads to the site's root.
fn with_head(page: &[u8]) -> Vec<u8> {
    let page = String::from_utf8_lossy(page);
    let filled = || {
        let (before, rest) = page.split_once("<!--head ")?;
        let (root, after) = rest.split_once("-->")?;
        let head = String::from_utf8_lossy(&find("shared/head.html")?.data).replace("ROOT/", root);
        Some([before, head.trim(), after].concat())
    };
    filled().unwrap_or_else(|| page.to_string()).into_bytes()
}
