//! HTTP, as far as the client needs to know it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

/// A request. The host adds the site and the token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// Such as `GET`.
    pub method: &'static str,
    /// Such as `/api/account`.
    pub path: String,
    /// The content type, and the content.
    pub body: Option<(&'static str, String)>,
}

/// Ties answers to their call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallId(pub(super) u64);

/// What the host is to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Io {
    /// Make this call, and pass on each [`Answer`] to it.
    Begin(CallId, Call),
    /// Close its connection.
    HangUp(CallId),
}

/// What comes of a call: a head, any bytes and an end, unless it breaks off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The response begins.
    Head {
        /// Such as 200.
        status: u16,
        /// The header `Retry-After`.
        retry_after_s: Option<u32>,
    },
    /// More of its body, split anywhere.
    Bytes(Vec<u8>),
    /// That is all of it.
    End,
    /// The connection failed, for this cause.
    Broken(String),
}

/// The names and values of a form or a query.
pub type Fields<'a> = [(&'a str, &'a dyn Display)];

impl Call {
    pub(super) fn get(path: impl Into<String>) -> Self {
        Self {
            method: "GET",
            path: path.into(),
            body: None,
        }
    }

    /// Posts a form.
    pub fn post(path: impl Into<String>, fields: &Fields) -> Self {
        let body = Some(("application/x-www-form-urlencoded", encoded(fields)));
        Self {
            method: "POST",
            path: path.into(),
            body,
        }
    }
}

/// `fields` as a form or a query.
pub fn encoded(fields: &Fields) -> String {
    let pairs = fields.iter().map(|(name, value)| (name, value.to_string()));
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(pairs)
        .finish()
}
