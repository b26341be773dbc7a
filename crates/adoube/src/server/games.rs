//! The routes that read the archive.

use std::io::ErrorKind;

use adoube_archive::GameId;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

use super::reply::{Failure, PGN, broken, download};
use super::store::Store;
use crate::game_json::{GameJson, SummaryJson};
use crate::table::Table;

const GAMES_PER_PAGE: u32 = 50;

/// The routes under `/api/games`.
pub fn routes(store: Store, table: Table) -> Router {
    Router::new()
        .route("/api/games", get(list))
        .route("/api/games/{id}", get(game))
        .with_state((store.clone(), table.clone()))
        .route("/api/games.pgn", get(all_pgn))
        .route("/api/games/{id}/pgn", get(one_pgn))
        .with_state(store)
        .route("/api/games/{id}/trace", get(trace))
        .with_state(table)
}

#[derive(Deserialize)]
struct ListQuery {
    before: Option<i64>,
}

#[derive(Serialize)]
struct List {
    games: Vec<SummaryJson>,
    more: bool,
}

async fn list(
    State((store, table)): State<(Store, Table)>,
    Query(query): Query<ListQuery>,
) -> Result<Json<List>, Failure> {
    let before = query.before.map(GameId);
    let page = store
        .run(move |archive| archive.list(before, GAMES_PER_PAGE))
        .await?;
    let words = table.words();
    Ok(Json(List {
        games: page
            .games
            .iter()
            .map(|it| SummaryJson::new(it, &words))
            .collect(),
        more: page.more,
    }))
}

async fn game(
    State((store, table)): State<(Store, Table)>,
    Path(id): Path<i64>,
) -> Result<Json<GameJson>, Failure> {
    let game = store.game(GameId(id)).await?;
    Ok(Json(GameJson::new(&game, &table.words())))
}

async fn one_pgn(State(store): State<Store>, Path(id): Path<i64>) -> Result<Response, Failure> {
    let game = store.game(GameId(id)).await?;
    Ok(download(&format!("adoube-{id}.pgn"), PGN, game.pgn()))
}

async fn all_pgn(State(store): State<Store>) -> Result<Response, Failure> {
    let text: String = store
        .run(|archive| archive.games()?.map(|game| Ok(game?.pgn())).collect())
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
