//! All that is under `/room`. It stands outside the guard, and leads to nothing but rooms: a link
//! is the only key, and no cookie counts here.

use std::sync::Arc;

use adoube_online::room::{Opened, PROTOCOL, Plan, SEAT_PREFIX};
use adoube_words::Language;
use axum::extract::ws::{CloseFrame, Message, WebSocketUpgrade, close_code};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use tokio::sync::Semaphore;

use super::{Denial, Hall};
use crate::server::{self, page, socket};

/// The code that closes a socket to a room or a seat that is not there. A browser could not read
/// the status of a refusal, and a proxy gives some of its own.
pub const NO_SUCH_ROOM: u16 = 4404;
/// The most sockets to all rooms together.
pub(super) const MOST_SOCKETS: usize = 8_000;
const MAX_PLAN_BYTES: usize = 1_024;

/// The routes of the rooms that are open.
pub fn routes(hall: Hall, languages: Vec<Language>) -> Router {
    server::with_safe_headers(
        Router::new()
            .route("/room/{id}/socket", get(admit))
            .with_state((hall, Arc::new(Semaphore::new(MOST_SOCKETS))))
            .route("/room/{id}", get(async || page::file("room.html")))
            .route(
                "/room/files/{*path}",
                get(async |Path(path): Path<String>| page::file(&path)),
            )
            .route("/room/words", get(words))
            .with_state(Arc::from(languages)),
    )
}

/// The routes by which anybody opens another.
pub(super) fn door(hall: Hall) -> Router {
    server::with_safe_headers(
        Router::new()
            // It is relative, since a proxy may put all of this under a path.
            .route("/", get(async || Redirect::to("room/")))
            .route("/room/", get(async || page::file("open-room.html")))
            .route(
                "/room/new",
                post(open).layer(DefaultBodyLimit::max(MAX_PLAN_BYTES)),
            )
            .with_state(hall),
    )
}

async fn open(State(hall): State<Hall>, Json(plan): Json<Plan>) -> Result<Json<Opened>, Response> {
    hall.open_room(plan).await.map(Json).map_err(|denial| {
        let (status, text) = match &denial {
            Denial::Broken(_) => {
                crate::report(&denial.to_string());
                (
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "the server cannot store it".into(),
                )
            }
            Denial::Full => (StatusCode::SERVICE_UNAVAILABLE, denial.to_string()),
            Denial::Plan | Denial::Unknown => (StatusCode::BAD_REQUEST, denial.to_string()),
        };
        (status, adoube_words::capitalised(format!("{text}.\n"))).into_response()
    })
}

async fn admit(
    State((hall, places)): State<(Hall, Arc<Semaphore>)>,
    Path(id): Path<String>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let offered = || listed(&headers, header::SEC_WEBSOCKET_PROTOCOL);
    if !offered().any(|it| it == PROTOCOL) {
        let advice = format!("Ask for the subprotocol {PROTOCOL}.\n");
        return (StatusCode::BAD_REQUEST, advice).into_response();
    }
    let seat = offered().find_map(|it| Some(it.strip_prefix(SEAT_PREFIX)?.to_owned()));
    let upgrade = socket::limited(upgrade).protocols([PROTOCOL]);
    upgrade.on_upgrade(async move |mut socket| {
        let place = places.try_acquire();
        let visit = match place {
            Ok(_) => hall.enter(id, seat).await,
            Err(_) => Err(Denial::Full),
        };
        let code = match visit {
            Ok(visit) => return socket::attend(socket, visit).await.unwrap_or_default(),
            Err(Denial::Unknown) => NO_SUCH_ROOM,
            Err(_) => close_code::AGAIN,
        };
        let reason = Default::default();
        socket::send(
            &mut socket,
            Message::Close(Some(CloseFrame { code, reason })),
        )
        .await;
    })
}

/// In the visitor's own language, which need not be the host's.
async fn words(State(languages): State<Arc<[Language]>>, headers: HeaderMap) -> Response {
    let wanted = listed(&headers, header::ACCEPT_LANGUAGE).filter_map(|it| it.split(';').next());
    let mut codes = wanted.flat_map(|it| [it, it.split('-').next().unwrap_or(it)]);
    let language = codes.find_map(|code| {
        languages
            .iter()
            .find(|it| it.code().eq_ignore_ascii_case(code))
    });
    server::page_words(&language.cloned().unwrap_or_default()).into_response()
}

fn listed(headers: &HeaderMap, name: header::HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter();
    (lines.filter_map(|it| it.to_str().ok())).flat_map(|it| it.split(',').map(str::trim))
}
