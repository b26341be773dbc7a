//! The routes that read the archive.

use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError};

use adoube_archive::{Archive, GameId, StoredGame};
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use crate::game_json::{GameJson, SummaryJson};
use crate::table::Table;

const GAMES_PER_PAGE: u32 = 50;
const PGN: &str = "application/x-chess-pgn";

/// The routes under `/api/games`. `archive` is a connection apart from the table's.
pub fn routes(archive: Archive, table: Table) -> Router {
    Router::new()
        .route("/api/games", get(list))
        .route("/api/games.pgn", get(all_pgn))
        .route("/api/games/{id}", get(game))
        .route("/api/games/{id}/pgn", get(one_pgn))
        .with_state(Reader(Arc::new(Mutex::new(archive))))
        .route("/api/games/{id}/trace", get(trace))
        .with_state(table)
}

/// Reads the archive off the server's thread, so that a slow disk holds up no socket.
#[derive(Clone)]
struct Reader(Arc<Mutex<Archive>>);

#[derive(Deserialize)]
struct ListQuery {
    before: Option<i64>,
}

#[derive(Serialize)]
struct List {
    games: Vec<SummaryJson>,
    more: bool,
}

/// A status, and a sentence that explains it.
type Failure = (StatusCode, String);

async fn list(
    State(reader): State<Reader>,
    Query(query): Query<ListQuery>,
) -> Result<Json<List>, Failure> {
    let before = query.before.map(GameId);
    let page = reader
        .read(move |archive| archive.list(before, GAMES_PER_PAGE))
        .await?;
    Ok(Json(List {
        games: page.games.iter().map(SummaryJson::new).collect(),
        more: page.more,
    }))
}

async fn game(
    State(reader): State<Reader>,
    Path(id): Path<i64>,
) -> Result<Json<GameJson>, Failure> {
    Ok(Json(GameJson::new(&reader.game(id).await?)))
}

async fn one_pgn(State(reader): State<Reader>, Path(id): Path<i64>) -> Result<Response, Failure> {
    let game = reader.game(id).await?;
    Ok(download(&format!("adoube-{id}.pgn"), PGN, pgn(&game)))
}

async fn all_pgn(State(reader): State<Reader>) -> Result<Response, Failure> {
    let text: String = reader
        .read(|archive| archive.games()?.map(|game| Ok(pgn(&game?))).collect())
        .await?;
    Ok(download("adoube-games.pgn", PGN, text))
}

async fn trace(State(table): State<Table>, Path(id): Path<i64>) -> Result<Response, Failure> {
    let path = table.trace_path(GameId(id));
    match tokio::task::spawn_blocking(|| std::fs::read(path))
        .await
        .map_err(broken)?
    {
        Ok(bytes) => Ok(download(
            &format!("adoube-{id}.trace"),
            "text/plain; charset=utf-8",
            bytes,
        )),
        Err(error) if error.kind() == ErrorKind::NotFound => Err((
            StatusCode::NOT_FOUND,
            format!("There is no trace of game {id}.\n"),
        )),
        Err(error) => Err(broken(error)),
    }
}

impl Reader {
    async fn game(self, id: i64) -> Result<StoredGame, Failure> {
        let game = self.read(move |archive| archive.game(GameId(id))).await?;
        game.ok_or_else(|| (StatusCode::NOT_FOUND, format!("There is no game {id}.\n")))
    }

    async fn read<T: Send + 'static>(
        self,
        query: impl FnOnce(&Archive) -> adoube_archive::Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        // A reader that panicked has left nothing half done.
        let task = move || query(&self.0.lock().unwrap_or_else(PoisonError::into_inner));
        tokio::task::spawn_blocking(task)
            .await
            .map_err(broken)?
            .map_err(broken)
    }
}

fn pgn(game: &StoredGame) -> String {
    adoube_archive::pgn(&game.record, Some(game.started_at))
}

fn download(name: &str, content_type: &str, body: impl IntoResponse) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_DISPOSITION, &disposition),
    ];
    (headers, body).into_response()
}

fn broken(error: impl std::error::Error) -> Failure {
    (
        StatusCode::INTERNAL_SERVER_ERROR,
        format!("That failed: {error}.\n"),
    )
}
