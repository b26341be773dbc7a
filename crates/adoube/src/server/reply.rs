//! The replies that several routes give.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

/// The content type of a PGN file.
pub const PGN: &str = "application/x-chess-pgn";

/// A status, and a sentence that explains it.
pub type Failure = (StatusCode, String);

/// A file that the browser saves as `name`.
pub fn download(name: &str, content_type: &str, body: impl IntoResponse) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_DISPOSITION, &disposition),
    ];
    (headers, body).into_response()
}

/// The fault is ours, not the request's.
pub fn broken(error: impl std::error::Error) -> Failure {
    (
        StatusCode::INTERNAL_SERVER_ERROR,
        format!("That failed: {error}.\n"),
    )
}
