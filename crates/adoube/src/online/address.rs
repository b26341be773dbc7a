//! The address of a server.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use axum::http::Uri;
use axum::http::uri::Authority;

/// Such as `https://example.net/chess`, with no slash at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// Whether it is spoken to through TLS.
    pub is_secure: bool,
    /// Its host and any port, as they were written.
    pub authority: Authority,
    /// What comes before each path.
    pub prefix: String,
}

impl Address {
    /// Its name or its IP address.
    pub fn host(&self) -> &str {
        self.authority.host().trim_matches(['[', ']'])
    }

    /// The port that it names, or else the usual one.
    pub fn port(&self) -> u16 {
        (self.authority.port_u16()).unwrap_or(if self.is_secure { 443 } else { 80 })
    }

    /// Whether it is this computer, so that nothing sent to it can be overheard.
    pub fn is_loopback(&self) -> bool {
        match self.host().parse::<IpAddr>() {
            Ok(ip) => ip.to_canonical().is_loopback(),
            Err(_) => self.host().eq_ignore_ascii_case("localhost"),
        }
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let advice = "give an address such as https://example.net";
        let uri: Uri = text.trim().parse().map_err(|_| advice)?;
        let is_secure = match uri.scheme_str().map(str::to_ascii_lowercase).as_deref() {
            Some("https") => true,
            Some("http") => false,
            _ => return Err(advice),
        };
        let authority = uri.authority().ok_or(advice)?.clone();
        let port = authority.as_str().strip_prefix(authority.host());
        let is_plain = port.is_some_and(|it| {
            !it.contains('@') && (it.is_empty() || authority.port_u16().is_some())
        });
        if !is_plain || authority.host().is_empty() || uri.query().is_some() {
            return Err(advice);
        }
        let prefix = uri.path().trim_end_matches('/').into();
        Ok(Self {
            is_secure,
            authority,
            prefix,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scheme = if self.is_secure { "https" } else { "http" };
        write!(f, "{scheme}://{}{}", self.authority, self.prefix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_read_with_its_port_and_path() {
        let address: Address = " HTTP://[::1]:81/chess/ ".parse().unwrap();
        assert_eq!((address.host(), address.port()), ("::1", 81));
        assert_eq!(address.to_string(), "http://[::1]:81/chess");
        assert_eq!(
            "https://example.net".parse::<Address>().unwrap().port(),
            443
        );
    }

    #[test]
    fn nothing_else_passes_for_this_computer() {
        let is_loopback = |text: &str| text.parse::<Address>().map(|it| it.is_loopback()).ok();
        assert_eq!(is_loopback("http://LocalHost:1"), Some(true));
        assert_eq!(is_loopback("http://127.0.0.1.example.net"), Some(false));
        for odd in [
            "http://localhost@example.net",
            "http://localhost:99999",
            "localhost:1",
            "ftp://localhost",
            "",
        ] {
            assert_eq!(is_loopback(odd), None, "{odd}");
        }
    }
}
