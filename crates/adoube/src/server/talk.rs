//! The page's own words, and its microphone.

use adoube_voice::Clip;
use adoube_words::Language;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Map, Value, json};

use super::reply::Failure;
use crate::table::Table;

/// The keys of the page's phrases begin with this.
const PREFIX: &str = "page.";
/// It shares these with everything else that speaks.
const SHARED: [&str; 12] = [
    "piece.",
    "role.",
    "side.",
    "letter.",
    "move.",
    "short.",
    "time.",
    "button.",
    "game.won.",
    "game.drawn.",
    "game.aborted",
    "online.writes",
];

/// The longest clip fits in this, in two channels of 16 bits at 48 kHz.
const MAX_CLIP_BYTES: usize = 2 << 20;

pub fn routes(table: Table) -> Router {
    let limit = DefaultBodyLimit::max(MAX_CLIP_BYTES);
    Router::new()
        .route("/api/words", get(words))
        .route("/api/listen", post(listen).layer(limit))
        .with_state(table)
}

/// Each phrase of the page, by the name that the page has for it.
pub fn page_phrases(language: &Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    let own = (language.phrases_under(PREFIX)).map(|(key, text)| (&key[PREFIX.len()..], text));
    own.chain(SHARED.into_iter().flat_map(|it| language.phrases_under(it)))
}

async fn words(State(table): State<Table>) -> Json<Value> {
    page_words(table.words().language())
}

/// All of them, as a page fetches them.
pub fn page_words(language: &Language) -> Json<Value> {
    let phrases = page_phrases(language).map(|(key, text)| (key.into(), text.into()));
    Json(json!({"language": language.code(), "phrases": Map::from_iter(phrases)}))
}

async fn listen(State(table): State<Table>, wav: Bytes) -> Result<StatusCode, Failure> {
    let clip = Clip::from_wav(&wav[..]).map_err(|why| {
        let complaint = adoube_words::capitalised(format!("{why}.\n"));
        (StatusCode::BAD_REQUEST, complaint)
    })?;
    table.hear(clip);
    Ok(StatusCode::ACCEPTED)
}
