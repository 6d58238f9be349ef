//! Tells Cargo that the page's files are part of the crate, even those that are new.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
