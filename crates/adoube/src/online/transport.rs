//! A connection to a server, through TLS if its address says so.

use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::ServerName;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

use super::Address;

/// One for all connections, so that a later one can resume an earlier one's session.
static TLS: LazyLock<Result<TlsConnector, String>> = LazyLock::new(connector);

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

pub async fn connect(address: &Address) -> Result<Box<dyn Stream>> {
    let stream = TcpStream::connect((address.host(), address.port())).await?;
    stream.set_nodelay(true)?;
    if !address.is_secure {
        return Ok(Box::new(stream));
    }
    let connector = TLS.as_ref().map_err(|cause| anyhow!("{cause}"))?;
    let name = ServerName::try_from(address.host().to_owned())?;
    Ok(Box::new(connector.connect(name, stream).await?))
}

/// It trusts what the system trusts, or else what `SSL_CERT_FILE` holds.
#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds in seconds"
)]
fn connector() -> Result<TlsConnector, String> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if roots.is_empty() {
        return Err("this computer trusts no certificates, so install ca-certificates".into());
    }
    let config = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .map_err(|error| error.to_string())?;
    Ok(Arc::new(config.with_root_certificates(roots).with_no_client_auth()).into())
}
