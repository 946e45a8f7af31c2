//! `steeplechase-bindgen WASM FOLDER` writes `core.js`, its types and its WebAssembly.

fn main() -> anyhow::Result<()> {
    let [_, input, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: steeplechase-bindgen WASM FOLDER");
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(input)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
