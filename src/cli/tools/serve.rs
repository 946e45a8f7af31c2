//! `steeplechase serve`.

use std::io::{self, Write};
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::server::PublicUrl;
use crate::server::online::{self, Settings, admin};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The port, or 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 8961)]
    port: u16,
    /// The address to listen on; 0.0.0.0 is all of them
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: IpAddr,
    /// The database, which the server makes if there is none
    #[arg(long, value_name = "FILE", default_value = "steeplechase.db", global = true)]
    db: PathBuf,
    /// Where people reach the site, such as https://chess.example.org
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Take each visitor's address from the end of X-Forwarded-For, which your proxy must set
    #[arg(long)]
    behind_proxy: bool,
    /// Multiply the limits of one address, where many people share one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000))]
    limit_scale: u32,
    /// How long a player must have been gone before the other may claim a live game
    #[arg(long, value_name = "SECONDS", default_value_t = 45, value_parser = value_parser!(u64).range(1..=3600))]
    claim_after: u64,
    #[command(subcommand)]
    admin: Option<Admin>,
}

#[derive(clap::Subcommand)]
enum Admin {
    /// Copy the database to a new file, even while the server runs
    Backup { file: PathBuf },
    /// Close an account: its games stay, without its name or ratings
    CloseAccount { name: String },
    /// Give an account a new password, print it, and end the account's sessions
    ResetPassword { name: String },
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let report = match &args.admin {
        None => return serve(args),
        Some(Admin::Backup { file }) => {
            admin::back_up(&args.db, file)?;
            format!("The backup is in {}", file.display())
        }
        Some(Admin::CloseAccount { name }) => {
            admin::close_account(&args.db, name)?;
            format!("The account {name} is closed")
        }
        Some(Admin::ResetPassword { name }) => {
            format!("The password of {name} is now {}", admin::reset_password(&args.db, name)?)
        }
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn serve(args: Args) -> anyhow::Result<()> {
    let db = args.db.display().to_string();
    let settings = Settings {
        address: (args.listen, args.port).into(),
        db: args.db,
        public_url: args.public_url,
        is_behind_proxy: args.behind_proxy,
        limit_scale: args.limit_scale,
        claim_after: Duration::from_secs(args.claim_after),
    };
    online::run(settings, |url, address| {
        let report =
            format!("The site is at {url}\nListening on {address}, with the games in {db}\n");
        io::stdout().write_all(report.as_bytes())
    })
}
