//! The page and its socket over TLS.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::Arc;

use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use tungstenite::client::ClientRequestBuilder;

use crate::harness::{Home, PATIENCE, Server};

const NAME: &str = "board.example.net";

fn plain(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// A client that trusts `cert` alone, and expects it to be for `name`.
#[expect(deprecated, reason = "it is the provider that the server uses")]
fn secure(server: &Server, cert: &[u8], name: &'static str) -> impl Read + Write + use<> {
    let mut roots = RootCertStore::empty();
    let cert = CertificateDer::from_pem_slice(cert).unwrap();
    roots.add(cert).unwrap();
    let config = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots);
    let config = Arc::new(config.with_no_client_auth());
    let client = ClientConnection::new(config, name.try_into().unwrap()).unwrap();
    StreamOwned::new(client, plain(server))
}

fn get_page(mut stream: impl Read + Write, host: &str) -> String {
    let request = format!("GET / HTTP/1.1\r\nhost: {host}\r\nconnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

/// A certificate for [`NAME`], and its key.
fn issue() -> (String, String) {
    let issued = rcgen::generate_simple_self_signed([NAME.into()]).unwrap();
    (issued.cert.pem(), issued.signing_key.serialize_pem())
}

fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> String {
    fs::write(folder.join(name), content).unwrap();
    folder.join(name).display().to_string()
}

#[test]
fn its_own_certificate_serves_the_page_and_the_socket_and_is_kept() {
    let home = Home::new();
    drop(home.serve(&["--https"]));
    let cert = fs::read(home.path().join("certificate.pem")).unwrap();
    #[cfg(unix)]
    {
        let key = fs::metadata(home.path().join("key.pem")).unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&key) & 0o077, 0);
    }

    let server = home.serve(&["--https"]);
    let page = get_page(secure(&server, &cert, "localhost"), "localhost");
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("<html"));
    assert!(home.print(&["link"]).contains("\nhttps://"));

    let uri = format!("wss://{}/api/socket", server.address);
    let request = ClientRequestBuilder::new(uri.parse().unwrap())
        .with_header("Origin", format!("https://{}", server.address));
    let stream = secure(&server, &cert, "127.0.0.1");
    let (mut socket, _) = tungstenite::client(request, stream).unwrap();
    assert!(socket.read().unwrap().to_string().contains("\"type\""));
}

#[test]
fn silent_and_plain_clients_hold_up_nobody() {
    let home = Home::new();
    let server = home.serve(&["--https"]);
    let cert = fs::read(home.path().join("certificate.pem")).unwrap();
    // Taken one at a time, these would outlast our patience.
    let mut silent: Vec<_> = (0..140).map(|_| plain(&server)).collect();
    silent[139].write_all(&[0x16, 3]).unwrap();

    let advice = get_page(plain(&server), "localhost");
    assert!(advice.starts_with("HTTP/1.1 400") && advice.ends_with("with https://\n"));
    let page = get_page(secure(&server, &cert, "localhost"), "localhost");
    assert!(page.starts_with("HTTP/1.1 200"));
}

#[test]
fn a_given_certificate_is_read_as_windows_saves_it_and_its_name_is_let_in() {
    let (home, (cert, key)) = (Home::new(), issue());
    let windows = |pem: &str| format!("\u{feff}{}", pem.replace('\n', "\r\n"));
    let wide = windows(&key);
    let wide: Vec<_> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cert_file = write(home.path(), "cert", windows(&cert));
    let key_file = write(home.path(), "key", wide);
    let server = home.serve(&["--cert", &cert_file, "--key", &key_file]);

    let page = |host| get_page(secure(&server, cert.as_bytes(), NAME), host);
    assert!(page(NAME).starts_with("HTTP/1.1 200"));
    assert!(page("other.example.net").starts_with("HTTP/1.1 403"));
    assert!(home.print(&["link"]).contains(&format!("https://{NAME}:")));
}

#[test]
fn bad_files_are_named_with_their_fault() {
    let (home, (cert, key), (_, other)) = (Home::new(), issue(), issue());
    let locked = key.replace("PRIVATE", "ENCRYPTED PRIVATE");
    let hollow = key.replace("PRIVATE KEY", "CERTIFICATE");
    for (cert, key, culprit, fault) in [
        (&key[..], &cert[..], "a.pem", "no line BEGIN CERTIFICATE"),
        (&cert[..200], &key, "a.pem", "damaged"),
        (&hollow, &key, "a.pem", "not an X.509 certificate"),
        (&cert, "", "b.pem", "no line BEGIN PRIVATE KEY"),
        (&cert, &other, "b.pem", "belongs to another certificate"),
        (&cert, &locked, "b.pem", "passphrase"),
    ] {
        let cert = write(home.path(), "a.pem", cert);
        let key = write(home.path(), "b.pem", key);
        let said = home.complaint(&["--bind", "127.0.0.1:0", "--cert", &cert, "--key", &key]);
        assert!(said.contains(culprit) && said.contains(fault), "{said}");
    }
    assert!(home.complaint(&["--cert", "a.pem"]).contains("--key"));
}
