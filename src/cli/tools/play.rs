//! `steeplechase play`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{anyhow, ensure};

use crate::players::Launch;
use crate::server::{self, Rival, Server};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The port on 127.0.0.1, or 0 for any free one. The browser keeps each port's games apart
    #[arg(long, value_name = "N", default_value_t = 8960)]
    port: u16,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Play against this UCI engine in our place
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// A file of games for that engine's VariantPath
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
}

pub(super) fn run(Args { port, no_open, engine, variants }: Args) -> anyhow::Result<()> {
    ensure!(
        variants.is_none() || engine.is_some(),
        "--variants is only for --engine: to play a game of your own, drop its file on the page"
    );
    let launch = |command| Launch { command, variants, ..Launch::default() };
    let rival = engine.map(launch).map(Rival::new).transpose()?;
    let server = Server::local(port).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => anyhow!(
            "port {port} is in use. If the board is running already, open http://127.0.0.1:{port}/; \
             otherwise choose another port with --port"
        ),
        _ => anyhow!("cannot listen on port {port}: {error}. Choose another port with --port"),
    })?;
    let url = server.url();
    writeln!(
        io::stdout(),
        "The board is at {url}\nPress Ctrl-C to stop. The browser keeps your games."
    )?;
    if !no_open {
        server::open_browser(url);
    }
    Ok(server.run(server::questions(rival))?)
}
