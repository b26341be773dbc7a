//! Embeds the page anew when one of its files changes, comes or goes.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
