//! `steeplechase play`.

use std::io::{self, Write};

use anyhow::anyhow;

use crate::server::{self, Server};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The port on 127.0.0.1, or 0 for any free one. The browser keeps each port's games apart
    #[arg(long, value_name = "N", default_value_t = 8960)]
    port: u16,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(Args { port, no_open }: Args) -> anyhow::Result<()> {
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
    Ok(server.run(server::questions())?)
}
