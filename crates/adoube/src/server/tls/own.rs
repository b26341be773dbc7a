//! The certificate that Adoube signs for itself.
//!
//! Each browser has to be told to trust it, so it is kept for as long as it fits.

use std::fs;
use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use tokio_rustls::rustls::pki_types::ServerName;
use webpki::EndEntityCert;

use super::{Identity, machine, read_chain};
use crate::data::open_private;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Apple's devices refuse a certificate that lasts more than 825 days.
const LIFE_DAYS: u32 = 800;
const RENEWAL_DAYS: u32 = LIFE_DAYS - 60;

/// The kept certificate, or a new one if it is missing, damaged, old, or for another computer.
pub fn load_or_create(cert: &Path, key: &Path) -> Result<Identity> {
    let mut names = machine::names();
    names.extend(machine::addresses().first().map(IpAddr::to_string));
    load_or_create_for(names, cert, key)
}

fn load_or_create_for(mut names: Vec<String>, cert: &Path, key: &Path) -> Result<Identity> {
    names.retain(|name| ServerName::try_from(name.as_str()).is_ok());
    let identity = match Identity::read(cert, key) {
        Ok(identity) if is_young(cert) && covers(cert, &names) == Some(true) => identity,
        _ => create(names, cert, key)
            .and_then(|()| Identity::read(cert, key))
            .with_context(|| format!("a certificate cannot be kept in {}", cert.display()))?,
    };
    // No name spares a visitor the warning, so the links stay as they are without HTTPS.
    Ok(Identity {
        names: Vec::new(),
        ..identity
    })
}

fn is_young(cert: &Path) -> bool {
    let made = fs::metadata(cert).and_then(|file| file.modified());
    made.is_ok_and(|made| SystemTime::now() < made + DAY * RENEWAL_DAYS)
}

fn covers(cert: &Path, names: &[String]) -> Option<bool> {
    let chain = read_chain(cert).ok()?;
    let cert = EndEntityCert::try_from(&chain[0]).ok()?;
    let mut names = names.iter().flat_map(|it| ServerName::try_from(&**it));
    Some(names.all(|name| cert.verify_is_valid_for_subject_name(&name).is_ok()))
}

fn create(mut names: Vec<String>, cert: &Path, key: &Path) -> Result<()> {
    let loopback: [IpAddr; 2] = [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
    let addresses = machine::addresses().into_iter().chain(loopback);
    names.extend(addresses.map(|it| it.to_string()));
    names.push("localhost".into());
    names.sort();
    names.dedup();

    let mut params = CertificateParams::new(names)?;
    let title = format!("Adoube on {}", machine::short_name());
    params.distinguished_name.push(DnType::CommonName, title);
    params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
    params.not_before = (SystemTime::now() - DAY).into();
    params.not_after = params.not_before + DAY * LIFE_DAYS;
    let pair = KeyPair::generate()?;

    // A file that is there already would keep its rights.
    let _ = fs::remove_file(key);
    open_private(key)?.write_all(pair.serialize_pem().as_bytes())?;
    Ok(fs::write(cert, params.self_signed(&pair)?.pem())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_kept_until_it_no_longer_fits() {
        let folder = tempfile::tempdir().unwrap();
        let [cert, key] = ["cert", "key"].map(|name| folder.path().join(name));
        let mut last = Vec::new();
        let mut is_renewed = |names: &[&str]| {
            let names = names.iter().map(|&name| name.into()).collect();
            load_or_create_for(names, &cert, &key).unwrap();
            let now = fs::read(&cert).unwrap();
            std::mem::replace(&mut last, now.clone()) != now
        };
        assert!(is_renewed(&["pi.local", "Jörg's Pi", "192.0.2.7"]));
        assert!(!is_renewed(&["pi.local", "Jörg's Pi", "192.0.2.7"]));
        assert!(!is_renewed(&["pi.local"]), "the network is not up yet");
        assert!(is_renewed(&["pi.local", "192.0.2.8"]));

        fs::write(&key, "").unwrap();
        assert!(is_renewed(&["pi.local"]));

        let file = fs::File::options().write(true).open(&cert).unwrap();
        let long_ago = SystemTime::now() - DAY * (LIFE_DAYS - 1);
        file.set_modified(long_ago).unwrap();
        assert!(is_renewed(&["pi.local"]));
    }
}
