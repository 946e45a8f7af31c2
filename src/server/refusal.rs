//! Answers in JSON, and the refusal of a request.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

use crate::api;

pub(super) const JSON: &str = "application/json";

pub(super) fn json(text: String) -> Response {
    ([(CONTENT_TYPE, JSON)], text).into_response()
}

/// Why a request is not met.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub(super) status: StatusCode,
    pub(super) cause: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, cause: impl ToString) -> Refusal {
        Refusal { status, cause: cause.to_string() }
    }

    /// The refusal of bad input.
    pub(super) fn bad(cause: impl ToString) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, cause)
    }

    pub(super) fn forbidden(cause: impl ToString) -> Refusal {
        Refusal::new(StatusCode::FORBIDDEN, cause)
    }

    pub(super) fn busy(cause: impl ToString) -> Refusal {
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause)
    }

    pub(super) fn body(&self) -> String {
        serde_json::json!({ "error": self.cause }).to_string()
    }
}

impl From<api::Refusal> for Refusal {
    fn from(refusal: api::Refusal) -> Refusal {
        Refusal::bad(refusal)
    }
}

impl From<tokio::task::JoinError> for Refusal {
    fn from(error: tokio::task::JoinError) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, json(self.body())).into_response()
    }
}
