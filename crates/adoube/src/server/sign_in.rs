//! Signing in to Lichess, by OAuth with PKCE. The browser sees a code, and never the token.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use adoube_online::lichess::{Call, encoded};
use adoube_online::text::tidy;
use anyhow::{Context, Result, bail};
use axum::Router;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Redirect;
use axum::routing::get;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ring::digest::{SHA256, digest};
use serde::Deserialize;
use serde_json::Value;
use subtle::ConstantTimeEq;
use tokio::sync::Mutex;

use super::reply::{Failure, broken};
use crate::online::{Address, Token, http};
use crate::secret::unguessable;
use crate::table::Table;

/// Where a browser begins.
pub const PATH: &str = "/lichess/sign-in";
const RETURN_PATH: &str = "/lichess/signed-in";
const CLIENT_ID: &str = "Adoube";
/// To play, and to push a broadcast.
const SCOPES: &str = "board:play study:write";
/// So many attempts may be under way, each for this long.
const MOST_ATTEMPTS: usize = 8;
const PATIENCE: Duration = Duration::from_secs(30 * 60);
const MOST_QUOTED_CHARS: usize = 100;

struct Desk {
    lichess: Address,
    scheme: &'static str,
    table: Table,
    attempts: Mutex<VecDeque<Attempt>>,
}

struct Attempt {
    state: String,
    verifier: String,
    way_back: String,
    began: Instant,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Return {
    state: String,
    code: Option<String>,
    error: String,
}

/// The two routes, on a server whose links begin with `scheme`.
pub fn routes(lichess: Address, scheme: &'static str, table: Table) -> Router {
    let attempts = Mutex::default();
    Router::new()
        .route(PATH, get(begin))
        .route(RETURN_PATH, get(finish))
        .with_state(Arc::new(Desk {
            lichess,
            scheme,
            table,
            attempts,
        }))
}

async fn begin(State(desk): State<Arc<Desk>>, headers: HeaderMap) -> Result<Redirect, Failure> {
    // The guard has checked that it is ours.
    let host = headers.get(header::HOST).and_then(|it| it.to_str().ok());
    let attempt = Attempt {
        state: unguessable().map_err(broken)?,
        // A verifier has at least 43 characters.
        verifier: unguessable().map_err(broken)? + &unguessable().map_err(broken)?,
        way_back: format!(
            "{}://{}{RETURN_PATH}",
            desk.scheme,
            host.unwrap_or_default()
        ),
        began: Instant::now(),
    };
    let query = encoded(&[
        ("response_type", &"code"),
        ("client_id", &CLIENT_ID),
        ("redirect_uri", &attempt.way_back),
        ("code_challenge_method", &"S256"),
        ("code_challenge", &challenge(&attempt.verifier)),
        ("scope", &SCOPES),
        ("state", &attempt.state),
    ]);
    let mut attempts = desk.attempts.lock().await;
    attempts.truncate(MOST_ATTEMPTS - 1);
    attempts.push_front(attempt);
    Ok(Redirect::to(&format!("{}/oauth?{query}", desk.lichess)))
}

async fn finish(
    State(desk): State<Arc<Desk>>,
    Query(back): Query<Return>,
) -> Result<Redirect, Failure> {
    let mut attempts = desk.attempts.lock().await;
    attempts.retain(|it| it.began.elapsed() < PATIENCE);
    let at =
        (attempts.iter()).position(|it| it.state.as_bytes().ct_eq(back.state.as_bytes()).into());
    let Some(attempt) = at.and_then(|at| attempts.remove(at)) else {
        let reason = "This sign-in was not begun here, or is too old. Begin again from the page.\n";
        return Err((StatusCode::BAD_REQUEST, reason.into()));
    };
    drop(attempts);
    desk.table
        .sign_in(exchange(&desk.lichess, &attempt, back).await);
    Ok(Redirect::to("/#online"))
}

async fn exchange(lichess: &Address, attempt: &Attempt, back: Return) -> Result<Token> {
    let code = match back.code {
        Some(code) => code,
        None if back.error == "access_denied" => bail!("it was cancelled on Lichess"),
        None => bail!("Lichess says {}", tidy(&back.error, MOST_QUOTED_CHARS)),
    };
    let call = Call::post(
        "/api/token",
        &[
            ("grant_type", &"authorization_code"),
            ("code", &code),
            ("code_verifier", &attempt.verifier),
            ("redirect_uri", &attempt.way_back),
            ("client_id", &CLIENT_ID),
        ],
    );
    let reply = http::fetch(lichess, None, call).await?;
    let json: Value = serde_json::from_slice(reply.body()).unwrap_or_default();
    let token = json["access_token"].as_str();
    Token::new(token.with_context(|| format!("Lichess answers {}, with no token", reply.status()))?)
}

fn challenge(verifier: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(digest(&SHA256, verifier.as_bytes()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_challenge_is_that_of_rfc_7636() {
        let challenge = super::challenge("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk");
        assert_eq!(challenge, "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM");
    }
}
