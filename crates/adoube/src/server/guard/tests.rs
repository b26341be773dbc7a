//! The guard in front of a route that welcomes everyone. No request touches a network.

use axum::body::{Body, to_bytes};
use axum::routing::get;
use tower::ServiceExt;

use super::*;

const HOST: &str = "raspberrypi.local:8064";

struct Site {
    routes: Router,
    token: String,
}

impl Site {
    fn new(locked: bool) -> Self {
        Self::at(&super::Site::new(([0; 4], 8064).into(), None), locked)
    }

    fn at(site: &super::Site, locked: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let token = Token::load_or_create(&folder.path().join("token")).unwrap();
        let names = machine::names_of("RaspberryPi.example.org");
        let routes = Router::new()
            .route("/", get("page"))
            .fallback("anything else");
        Self {
            token: token.as_str().into(),
            routes: Guard::new(
                names,
                site,
                locked.then_some(token),
                tokio::sync::watch::Sender::default().subscribe(),
            )
            .around(routes),
        }
    }

    fn cookie(&self) -> String {
        format!("adoube-8064={}", self.token)
    }

    async fn get(&self, path: &str, headers: &[(&str, &str)]) -> Response {
        let mut request = Request::get(path);
        for (name, value) in headers {
            request = request.header(*name, value.as_bytes());
        }
        let request = request.body(Body::empty()).unwrap();
        self.routes.clone().oneshot(request).await.unwrap()
    }

    async fn status(&self, path: &str, headers: &[(&str, &str)]) -> u16 {
        self.get(path, headers).await.status().as_u16()
    }
}

#[tokio::test]
async fn the_computers_own_names_and_addresses_are_let_in() {
    let site = Site::new(false);
    let names = [
        "localhost:8064",
        "LocalHost",
        "127.0.0.1:9000",
        "[::1]:8064",
        "raspberrypi:8064",
        "RASPBERRYPI.Local.:8064",
        "raspberrypi.example.org:8064",
    ];
    let addresses = machine::addresses()
        .into_iter()
        .map(|ip| std::net::SocketAddr::new(ip, 8064).to_string());
    for host in addresses.chain(names.map(String::from)) {
        assert_eq!(site.status("/", &[("host", &host)]).await, 200, "{host}");
    }
}

#[tokio::test]
async fn other_hosts_are_refused_even_with_the_token() {
    let site = Site::new(true);
    let cookie = site.cookie();
    for host in [
        "",
        "evil.example",
        "localhost.evil.example",
        "127.0.0.1.evil.example:8064",
        "raspberrypi.evil.example",
        "other.local",
        "203.0.113.9:8064",
        "evil.example@localhost",
        "localhost:1;script-src",
    ] {
        assert_eq!(
            site.status("/", &[("host", host), ("cookie", &cookie)])
                .await,
            403,
            "{host}"
        );
    }
    assert_eq!(site.status("/", &[("cookie", &cookie)]).await, 403);
}

#[tokio::test]
async fn only_the_pages_own_origin_is_let_in() {
    let site = Site::new(true);
    let cookie = site.cookie();
    for (origin, status) in [
        ("http://RaspberryPi.local:8064", 200),
        ("http://raspberrypi.local:8065", 403),
        ("http://raspberrypi.local", 403),
        ("http://localhost:8064", 403),
        ("http://evil.example", 403),
        ("null", 403),
    ] {
        let headers = [("host", HOST), ("origin", origin), ("cookie", &cookie)];
        assert_eq!(
            site.status("/api/socket", &headers).await,
            status,
            "{origin}"
        );
    }
}

#[tokio::test]
async fn without_the_token_everything_gets_the_page_that_explains() {
    let site = Site::new(true);
    let short = &site.token[..31];
    let wrong_link = format!("/?token={short}");
    for path in ["/", "/api/socket", "/?token=", &wrong_link] {
        for cookie in ["", "adoube-8064=", &format!("adoube-8064={short}")] {
            let response = site
                .get(path, &[("host", "localhost:8064"), ("cookie", cookie)])
                .await;
            assert_eq!(response.status(), 401, "{path} {cookie}");
            assert!(!response.headers().contains_key(header::SET_COOKIE));
            let page = to_bytes(response.into_body(), usize::MAX).await.unwrap();
            assert!(String::from_utf8_lossy(&page).contains("adoube link"));
        }
    }
}

#[tokio::test]
async fn the_link_trades_its_token_for_a_cookie() {
    let site = Site::new(true);
    let link = format!("/?from=scanner&token={}", site.token);
    let response = site
        .get(&link, &[("host", HOST), ("sec-fetch-site", "cross-site")])
        .await;
    assert_eq!(response.status(), 303);
    assert_eq!(response.headers()[header::LOCATION], "/");
    let set_cookie = response.headers()[header::SET_COOKIE].to_str().unwrap();
    assert!(set_cookie.ends_with("HttpOnly; SameSite=Lax"));

    let cookies = format!(
        "café=crème; adoube-8064=old; {}",
        set_cookie.split(';').next().unwrap()
    );
    let headers = [("host", HOST), ("cookie", &cookies)];
    assert_eq!(site.status("/", &headers).await, 200);
    assert_eq!(site.status("/?token=old", &headers).await, 303);
}

#[test]
fn only_loopback_goes_without_a_token() {
    let needs_token = |address: &str| crate::server::needs_token(address.parse().unwrap());
    assert_eq!(
        ["127.0.0.1:1", "127.0.0.2:1", "[::1]:1"].map(needs_token),
        [false; 3]
    );
    assert_eq!(
        ["0.0.0.0:1", "[::]:1", "192.0.2.7:1"].map(needs_token),
        [true; 3]
    );
}

#[tokio::test]
async fn over_https_the_origin_the_cookie_and_the_sockets_are_secure() {
    const CERTIFIED: &str = "board.example.net:8064";
    let secure = super::Site {
        address: ([0; 4], 8064).into(),
        is_secure: true,
        certified_names: vec!["board.example.net".into()],
    };
    let site = Site::at(&secure, true);
    let link = format!("/?token={}", site.token);
    let welcome = site.get(&link, &[("host", CERTIFIED)]).await;
    let header = |name| welcome.headers()[name].to_str().unwrap();
    assert!(header("content-security-policy").contains(&format!(" wss://{CERTIFIED};")));
    assert!(header("set-cookie").ends_with("; Secure"));

    let cookie = header("set-cookie").split(';').next().unwrap();
    for (scheme, status) in [("https", 200), ("http", 403)] {
        let origin = format!("{scheme}://{CERTIFIED}");
        let headers = [("host", CERTIFIED), ("cookie", cookie), ("origin", &origin)];
        assert_eq!(site.status("/", &headers).await, status, "{scheme}");
    }
}
