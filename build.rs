//! Cargo follows the files that are embedded, but would not see a new one.

fn main() {
    let has_page = std::env::var_os("CARGO_FEATURE_SERVER").is_some();
    println!("cargo::rerun-if-changed={}", if has_page { "web" } else { "build.rs" });
}
