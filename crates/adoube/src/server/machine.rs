//! The names and addresses of this computer.

use std::net::IpAddr;

/// What others may call this computer, in lower case. The name for multicast DNS comes first.
pub fn names() -> Vec<String> {
    names_of(&gethostname::gethostname().to_string_lossy())
}

/// This computer's name without any domain, in lower case.
pub fn short_name() -> String {
    names().swap_remove(1)
}

/// The addresses at which another device may reach this computer, likeliest first.
/// Ask each time: a board may boot before its Wi-Fi, and leases change.
pub fn addresses() -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| !interface.is_loopback());
    interfaces.sort_by_key(|interface| (!interface.is_oper_up(), remoteness(interface.ip())));
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}

/// The names of a computer whose host name, with or without a domain, is `host_name`.
pub(super) fn names_of(host_name: &str) -> Vec<String> {
    let full = host_name.to_ascii_lowercase();
    let short = full.split('.').next().unwrap_or_default();
    vec![format!("{short}.local"), short.into(), full]
}

/// Home routers hand out 192.168 and 10, while containers and tunnels tend to use the rest.
fn remoteness(address: IpAddr) -> u8 {
    match address {
        IpAddr::V4(v4) => match v4.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ => 2,
        },
        IpAddr::V6(_) => 3,
    }
}
