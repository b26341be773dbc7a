//! One HTTP call to a connection. It follows no redirect, so a token goes nowhere else.

use std::time::Duration;

use adoube_online::lichess::{Answer, Call, CallId};
use anyhow::{Context, Result, anyhow};
use axum::body::Bytes;
use axum::http::{Request, Response, header};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Incoming;
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use tokio::time::timeout;

use super::{Address, Arrival, Network, Task, Token, transport};

const USER_AGENT: &str = concat!("Adoube/", env!("CARGO_PKG_VERSION"));
/// The limits of a call whose reply is read whole.
const PATIENCE: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: usize = 16 << 10;

/// Makes a call, and posts each part of the answer as it comes. The caller keeps the time.
pub async fn relay(network: Network, address: Address, token: Token, id: CallId, call: Call) {
    let post = |answer| network.post(Arrival::Answer(id, answer));
    let relayed = async {
        let (response, _connection) = begin(&address, Some(&token), call).await?;
        let retry_after = response.headers().get(header::RETRY_AFTER);
        post(Answer::Head {
            status: response.status().as_u16(),
            retry_after_s: retry_after.and_then(|it| it.to_str().ok()?.trim().parse().ok()),
        })
        .await;
        let mut body = response.into_body();
        while let Some(frame) = body.frame().await {
            post(Answer::Bytes(frame?.into_data().unwrap_or_default().into())).await;
        }
        anyhow::Ok(Answer::End)
    };
    let last =
        (relayed.await).unwrap_or_else(|error| Answer::Broken(error.root_cause().to_string()));
    post(last).await;
}

/// Makes a call, and gives the whole of its answer.
pub async fn fetch(
    address: &Address,
    token: Option<&Token>,
    call: Call,
) -> Result<Response<Bytes>> {
    let fetched = async {
        let (response, _connection) = begin(address, token, call).await?;
        let (head, body) = response.into_parts();
        let body = Limited::new(body, MAX_REPLY_BYTES).collect().await;
        let body = body.map_err(|error| anyhow!(error))?.to_bytes();
        Ok(Response::from_parts(head, body))
    };
    (timeout(PATIENCE, fetched).await.ok()).context("the server does not answer")?
}

/// The body can be read for as long as the task is kept.
async fn begin(
    address: &Address,
    token: Option<&Token>,
    call: Call,
) -> Result<(Response<Incoming>, Task)> {
    let mut request = Request::builder()
        .method(call.method)
        .uri(format!("{}{}", address.prefix, call.path))
        .header(header::HOST, address.authority.as_str())
        .header(header::USER_AGENT, USER_AGENT);
    if let Some(token) = token {
        request = request.header(header::AUTHORIZATION, token.header()?);
    }
    let (content_type, content) = call.body.unzip();
    if let Some((content_type, content)) = content_type.zip(content.as_ref()) {
        request = (request.header(header::CONTENT_TYPE, content_type))
            .header(header::CONTENT_LENGTH, content.len());
    }
    let request = request.body(Full::<Bytes>::from(content.unwrap_or_default()))?;
    let stream = TokioIo::new(transport::connect(address).await?);
    let (mut sender, connection) = http1::handshake(stream).await?;
    let connection = Task(tokio::spawn(connection).abort_handle());
    Ok((sender.send_request(request).await?, connection))
}
