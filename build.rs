//! Picks the network to build in, and tells cargo of what it would not see.

use std::env;
use std::io::Read;
use std::path::PathBuf;

const DEFAULT_NETWORK: &str = "src/nnue/default.nnue";

fn main() {
    // Cargo follows the files that are embedded, but would not see a new one.
    let has_page = env::var_os("CARGO_FEATURE_SERVER").is_some();
    println!("cargo::rerun-if-changed={}", if has_page { "web" } else { "build.rs" });

    println!("cargo::rerun-if-env-changed=EVALFILE");
    let network = env::var_os("EVALFILE").filter(|path| !path.is_empty());
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let network = root.join(network.unwrap_or(DEFAULT_NETWORK.into()));
    let (name, mut magic) = (network.display(), [0; 9]);
    match std::fs::File::open(&network).and_then(|mut file| file.read_exact(&mut magic)) {
        Ok(()) if matches!(magic.strip_prefix(b"STEEPNET"), Some([1..=3])) => {
            println!("cargo::rustc-env=STEEPLECHASE_NETWORK={name}")
        }
        Ok(()) => println!("cargo::error=EVALFILE {name} is not a Steeplechase network for chess"),
        Err(error) => println!("cargo::error=cannot read EVALFILE {name}: {error}"),
    }
}
