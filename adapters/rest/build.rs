//! Tells Cargo of the page's folder, since `rust-embed` alone would miss a new file in it.

fn main() {
    println!("cargo::rerun-if-changed=../web/assets");
}
