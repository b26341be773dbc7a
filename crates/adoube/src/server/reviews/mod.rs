//! The routes of a game's review: to read it, to start and stop the work, and to download it.

mod json;
mod reviewer;

use adoube_archive::{GameId, StoredGame};
use adoube_game::Review;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use axum::{Json, Router};

use self::json::ReviewJson;
use self::reviewer::Reviewer;
use super::reply::{Failure, PGN, download};
use super::store::Store;
use crate::table::Table;

type Shared = State<(Store, Reviewer, Table)>;

/// The routes under `/api/games/{id}/review`.
pub fn routes(store: Store, table: Table) -> Router {
    Router::new()
        .route("/api/games/{id}/review", get(read).post(start).delete(stop))
        .route("/api/games/{id}/review/pgn", get(pgn))
        .with_state((store.clone(), Reviewer::new(store, table.clone()), table))
}

async fn read(
    State((store, reviewer, table)): Shared,
    Path(id): Path<i64>,
) -> Result<Json<ReviewJson>, Failure> {
    // In this order, work that is seen to have ended has all its findings in the review.
    let work = reviewer.work_on(GameId(id));
    let (game, review) = so_far(&store, &table, GameId(id)).await?;
    Ok(Json(ReviewJson::new(
        &game.record,
        &review,
        work,
        &table.words(),
    )))
}

async fn start(state: Shared, id: Path<i64>) -> Result<Json<ReviewJson>, Failure> {
    let State((store, reviewer, table)) = &state;
    let (game, review) = so_far(store, table, GameId(*id)).await?;
    if !is_complete(&game, &review) {
        reviewer.start(game)?;
    }
    read(state, id).await
}

async fn stop(state: Shared, id: Path<i64>) -> Result<Json<ReviewJson>, Failure> {
    let State((_, reviewer, _)) = &state;
    reviewer.stop(GameId(*id));
    read(state, id).await
}

async fn pgn(State((store, _, table)): Shared, Path(id): Path<i64>) -> Result<Response, Failure> {
    let (game, review) = so_far(&store, &table, GameId(id)).await?;
    if !is_complete(&game, &review) {
        let reason = format!("Game {id} has not been reviewed to its end.\n");
        return Err((StatusCode::CONFLICT, reason));
    }
    let text = game.annotated_pgn(&review);
    Ok(download(&format!("adoube-{id}-review.pgn"), PGN, text))
}

async fn so_far(store: &Store, table: &Table, id: GameId) -> Result<(StoredGame, Review), Failure> {
    let game = store.game(id).await?;
    if game.record.is_live() || table.forbids_advice() {
        let reason = table.words().text("answer.no-advice");
        return Err((StatusCode::FORBIDDEN, format!("{reason}\n")));
    }
    let sum_up = store.run(move |archive| {
        let review = adoube_coach::review(&game.record, &archive.findings(&game)?);
        Ok((game, review))
    });
    sum_up.await
}

fn is_complete(game: &StoredGame, review: &Review) -> bool {
    review.verdicts.len() == game.record.moves.len()
}
