//! Models from the Hugging Face hub, kept in the cache that its other clients use.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io};

use ureq::Agent;
use ureq::tls::{Certificate, TlsConfig};

use super::NoModel;
use super::whisper::MAX_FILE_BYTES;

const USUAL_ENDPOINT: &str = "https://huggingface.co";
/// How long the hub may stay silent.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Hub {
    pub endpoint: String,
    pub cache: PathBuf,
    pub is_offline: bool,
}

impl Hub {
    pub fn from_environment() -> Self {
        let variable = |name| env::var_os(name).filter(|it| !it.is_empty());
        let text = |name| variable(name).map(|it| it.to_string_lossy().into_owned());
        let folder = |name| variable(name).map(PathBuf::from);
        let caches = folder("XDG_CACHE_HOME")
            .unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"));
        let home = folder("HF_HOME").unwrap_or_else(|| caches.join("huggingface"));
        let is_on = |it: String| ["1", "on", "true", "yes"].contains(&&*it.to_lowercase());
        Self {
            endpoint: text("HF_ENDPOINT").unwrap_or(USUAL_ENDPOINT.into()),
            cache: folder("HF_HUB_CACHE").unwrap_or_else(|| home.join("hub")),
            is_offline: text("HF_HUB_OFFLINE").is_some_and(is_on),
        }
    }

    /// Whether `model` is a name, and some of `files` are not in the cache.
    pub fn lacks(&self, model: &str, files: &[&str]) -> bool {
        self.shelf(model)
            .is_ok_and(|it| whole(&it, files).is_none())
    }

    /// A folder that holds `files`, which are fetched unless the cache has them.
    pub fn folder(&self, model: &str, files: &[&str]) -> Result<PathBuf, NoModel> {
        let shelf = self.shelf(model)?;
        if let Some(folder) = whole(&shelf, files) {
            return Ok(folder);
        }
        let address = format!("{}/{model}", self.endpoint.trim_end_matches('/'));
        if self.is_offline {
            let why = format!(
                "HF_HUB_OFFLINE is set, and {} lacks it",
                self.cache.display()
            );
            return Err(NoModel::Unfetched(address, why));
        }
        let agent = agent();
        let commit = newest_commit(&agent, &format!("{address}/resolve/main/config.json"))?;
        let (folder, refs) = (shelf.join("snapshots").join(&commit), shelf.join("refs"));
        let unkept = |error: io::Error| NoModel::Unkept(shelf.clone(), error.to_string());
        (fs::create_dir_all(&folder).and_then(|()| fs::create_dir_all(&refs))).map_err(unkept)?;
        for file in files.iter().filter(|it| !folder.join(it).is_file()) {
            let address = format!("{address}/resolve/{commit}/{file}");
            fetch(&agent, &address, &folder.join(file))?;
        }
        fs::write(refs.join("main"), commit).map_err(unkept)?;
        Ok(folder)
    }

    /// Where the cache has every version of `model`.
    fn shelf(&self, model: &str) -> Result<PathBuf, NoModel> {
        let is_name = |part: &str| {
            let is_allowed = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
            part.starts_with(char::is_alphanumeric) && part.chars().all(is_allowed)
        };
        match model.split_once('/') {
            Some((owner, name)) if is_name(owner) && is_name(name) => {
                Ok(self.cache.join(format!("models--{owner}--{name}")))
            }
            _ => Err(NoModel::Unknown(model.into())),
        }
    }
}

fn whole(shelf: &Path, files: &[&str]) -> Option<PathBuf> {
    let commit = fs::read_to_string(shelf.join("refs").join("main")).ok()?;
    let folder = shelf.join("snapshots").join(commit.trim());
    (files.iter().all(|it| folder.join(it).is_file())).then_some(folder)
}

/// Trusts the system's certificates, so that a company's own mirror works.
#[expect(
    deprecated,
    reason = "ring has no post-quantum ciphers, but needs only a C compiler"
)]
fn agent() -> Agent {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = roots.iter().map(|it| Certificate::from_der(it).to_owned());
    let tls = TlsConfig::builder()
        .root_certs(roots.into())
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE));
    config.build().into()
}

/// The hub says so in a header of its first answer, which may be a redirection.
fn newest_commit(agent: &Agent, address: &str) -> Result<String, NoModel> {
    let request = agent.head(address).config().max_redirects(0).build();
    let answer = request.call().map_err(|it| unfetched(address, it))?;
    let commit = (answer.headers().get("x-repo-commit")).and_then(|it| it.to_str().ok());
    let commit = commit.filter(|it| it.len() == 40 && it.chars().all(|it| it.is_ascii_hexdigit()));
    let why = "the answer names no version; if the model has moved, give its new name";
    (commit.map(String::from)).ok_or_else(|| NoModel::Unfetched(address.into(), why.into()))
}

/// The file gets its name only when it is whole.
fn fetch(agent: &Agent, address: &str, path: &Path) -> Result<(), NoModel> {
    let unkept = |error: io::Error| NoModel::Unkept(path.into(), error.to_string());
    let answer = (agent.get(address).call()).map_err(|it| unfetched(address, it))?;
    let body = answer.into_body().into_with_config().limit(MAX_FILE_BYTES);
    let mut part = tempfile::NamedTempFile::new_in(path.with_file_name("")).map_err(unkept)?;
    io::copy(&mut body.reader(), &mut part).map_err(|it| unfetched(address, it.into()))?;
    part.as_file().sync_all().map_err(unkept)?;
    part.persist(path).map(drop).map_err(|it| unkept(it.error))
}

fn unfetched(address: &str, error: ureq::Error) -> NoModel {
    let why = match error {
        ureq::Error::StatusCode(status @ (401 | 403 | 404)) => {
            format!("no public model has this file, and no folder has that name (status {status})")
        }
        error => error.to_string(),
    };
    NoModel::Unfetched(address.into(), why)
}
