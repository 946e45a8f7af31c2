//! The page's questions and their answers, as typed functions that know no HTTP, thread, file or
//! clock. Nothing is kept between questions: each brings its own game.
//!
//! The page's `web/base/types.ts` is generated from these types.

mod catalogue;
mod editor;
mod files;
pub(crate) mod line;
mod referee;
mod review;
mod rulebook;
mod score;
mod search;
mod tree;
#[cfg(test)]
pub(crate) mod typescript;
pub(crate) mod view;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use search::Search;

/// Every question, under the name by which the page asks it.
pub(crate) const QUESTIONS: &[Question] = &[
    Question::bare("games", |input| json(catalogue::catalogue(input.rival)?)),
    Question::new("variants", |input| json(rulebook::list(input.body)?)),
    Question::new("rulebook", |input| json(rulebook::rulebook(input.json()?)?)),
    Question::new("start", |input| json(catalogue::start(input.json()?)?)),
    Question::new("position", |input| json(line::position(input.json()?)?)),
    Question::new("move", |input| json(line::typed_move(input.json()?)?)),
    Question::new("referee", |input| json(referee::rule(input.json()?)?)),
    Question::new("draft", |input| json(editor::check(input.json()?)?)),
    Question::new("search", |input| search(Search::new(input.json()?)?)),
    Question::new("review", |input| search(Search::review(input.json()?)?)),
    Question::new("list", |input| json(files::list(input.body)?)),
    Question::new("read", |input| json(files::read(input.body, input.query()?)?)),
    Question::new("pgn", |input| json(files::write(input.json()?)?)),
];

type Ask = fn(Input) -> Result<Answer, Refusal>;

pub(crate) struct Question {
    pub(crate) name: &'static str,
    pub(crate) has_body: bool,
    pub(crate) ask: Ask,
}

impl Question {
    const fn new(name: &'static str, ask: Ask) -> Question {
        Question { name, has_body: true, ask }
    }

    const fn bare(name: &'static str, ask: Ask) -> Question {
        Question { has_body: false, ..Question::new(name, ask) }
    }
}

/// What a question brings.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    /// As in a URL, without the `?`.
    pub(crate) query: &'a str,
    pub(crate) body: &'a [u8],
    /// The name of another engine that plays in our place.
    pub(crate) rival: Option<&'a str>,
}

impl Input<'_> {
    fn json<T: DeserializeOwned>(self) -> Result<T, Refusal> {
        read_json(self.body)
    }

    /// A plus joins the names of games, so it does not stand for a space.
    fn query<T: DeserializeOwned>(self) -> Result<T, Refusal> {
        serde_urlencoded::from_str(&self.query.replace('+', "%2B")).map_err(bad)
    }
}

pub(crate) enum Answer {
    Json(String),
    /// A search that is checked, but not yet run. Its answer comes line by line.
    Search(Box<Search>),
}

/// What is wrong with a question.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refusal(String);

fn bad(cause: impl ToString) -> Refusal {
    Refusal(cause.to_string())
}

fn json(answer: impl Serialize) -> Result<Answer, Refusal> {
    Ok(Answer::Json(write_json(&answer)))
}

fn search(search: Search) -> Result<Answer, Refusal> {
    Ok(Answer::Search(Box::new(search)))
}

pub(crate) fn read_json<T: DeserializeOwned>(text: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(text).map_err(|error| bad(format!("bad JSON: {error}")))
}

pub(crate) fn write_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our maps have strings and numbers as keys")
}
