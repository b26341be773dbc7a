//! Decides who may come in. The board may drive motors, so every request passes through here,
//! but for those to rooms.

mod locked;
#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::sync::Arc;

use adoube_words::Words;
use axum::Router;
use axum::extract::{Query, Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use serde::Deserialize;
use tokio::sync::watch;

use super::{Site, Token, machine};

/// The longest that browsers keep a cookie: 400 days.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

const FIXED_HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

/// The checks of Host, Origin and token.
pub struct Guard {
    names: Vec<String>,
    token: Option<Token>,
    cookie_name: String,
    scheme: &'static str,
    is_secure: bool,
    words: watch::Receiver<Words>,
}

#[derive(Deserialize)]
struct Link {
    token: String,
}

impl Guard {
    /// Guards `site` on a computer that has these lower-case `names`.
    pub fn new(
        mut names: Vec<String>,
        site: &Site,
        token: Option<Token>,
        words: watch::Receiver<Words>,
    ) -> Self {
        names.extend_from_slice(&site.certified_names);
        // Cookies ignore ports, and two boards on one computer must not overwrite each other's.
        // Nor may a plain page replace a secure cookie, so going back to HTTP needs another name.
        let prefix = if site.is_secure { "__Host-" } else { "" };
        let cookie_name = format!("{prefix}adoube-{}", site.address.port());
        Self {
            names,
            token,
            cookie_name,
            scheme: site.scheme(),
            is_secure: site.is_secure,
            words,
        }
    }

    /// Puts the guard in front of all of `routes`, the fallback included.
    pub fn around(self, routes: Router) -> Router {
        routes.layer(middleware::from_fn_with_state(Arc::new(self), check))
    }

    /// The Host, if it is ours. Another name can only be one that a stranger has pointed at us.
    fn own_host(&self, headers: &HeaderMap) -> Option<Authority> {
        let host: Authority = headers.get(header::HOST)?.to_str().ok()?.parse().ok()?;
        let port = host.as_str().strip_prefix(host.host())?;
        let well_formed = !port.contains('@') && (port.is_empty() || host.port_u16().is_some());
        let name = host.host().trim_end_matches('.').to_ascii_lowercase();
        let ours = match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip.to_canonical().is_loopback() || machine::addresses().contains(&ip),
            Err(_) => name == "localhost" || self.names.contains(&name),
        };
        (well_formed && ours).then_some(host)
    }

    /// The answer to a request that stops here, or `None` to let it through.
    fn intercept(&self, request: &Request, host: &Authority) -> Option<Response> {
        if !is_from(request.headers(), &format!("{}://{host}", self.scheme)) {
            return Some(
                (StatusCode::FORBIDDEN, "Adoube answers only its own page.\n").into_response(),
            );
        }
        let token = self.token.as_ref()?;
        let has_cookie = self
            .cookies(request.headers())
            .any(|cookie| token.matches(cookie));
        match Query::<Link>::try_from_uri(request.uri()) {
            Ok(link) if has_cookie || token.matches(link.token.trim()) => Some(self.welcome(token)),
            _ if has_cookie => None,
            _ => {
                let page = locked::page(self.words.borrow().language());
                Some((StatusCode::UNAUTHORIZED, Html(page)).into_response())
            }
        }
    }

    fn cookies<'a>(&'a self, headers: &'a HeaderMap) -> impl Iterator<Item = &'a str> {
        // Other programs on this host set cookies too, and theirs need not be ASCII.
        headers
            .get_all(header::COOKIE)
            .iter()
            .flat_map(|line| line.as_bytes().split(|&byte| byte == b';'))
            .filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
            .filter_map(|(name, value)| (name == self.cookie_name).then_some(value))
    }

    /// Moves the token out of the address bar and into a cookie.
    fn welcome(&self, token: &Token) -> Response {
        // A Strict cookie would be withheld from this redirect when the link came from elsewhere.
        let cookie = format!(
            "{}={}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{}",
            self.cookie_name,
            token.as_str(),
            if self.is_secure { "; Secure" } else { "" },
        );
        ([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response()
    }
}

async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let host = guard.own_host(request.headers());
    let mut response = match &host {
        Some(host) => match guard.intercept(&request, host) {
            Some(answer) => answer,
            None => next.run(request).await,
        },
        None => {
            let advice = "Adoube answers only to its own computer's name or address.\n";
            (StatusCode::FORBIDDEN, advice).into_response()
        }
    };
    add_safe_headers(&mut response, content_policy(guard.scheme, host.as_ref()));
    response
}

/// The guard's headers without its checks, for routes that are open to all.
pub fn with_safe_headers(routes: Router) -> Router {
    routes.route_layer(middleware::map_response(async |mut response| {
        add_safe_headers(&mut response, content_policy("", None));
        response
    }))
}

fn add_safe_headers(response: &mut Response, policy: HeaderValue) {
    let headers = response.headers_mut();
    for (name, value) in FIXED_HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    headers.insert(header::CONTENT_SECURITY_POLICY, policy);
}

/// Browsers name the page behind every socket and cross-site script. Other clients name none.
fn is_from(headers: &HeaderMap, own: &str) -> bool {
    let mut origins = headers.get_all(header::ORIGIN).iter();
    origins.all(|origin| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes()))
}

fn content_policy(scheme: &str, host: Option<&Authority>) -> HeaderValue {
    // Older Safari leaves sockets out of 'self'. The policy has no way to write an IPv6 address.
    let socket = host
        .filter(|host| !host.host().starts_with('['))
        .map(|host| format!(" {}://{host}", scheme.replace("http", "ws")));
    let policy = format!(
        "default-src 'self'; img-src 'self' data:; connect-src 'self'{}; object-src 'none'; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
        socket.unwrap_or_default(),
    );
    HeaderValue::try_from(policy).unwrap_or(HeaderValue::from_static("default-src 'none'"))
}
