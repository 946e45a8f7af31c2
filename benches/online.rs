//! How soon `steeplechase serve` passes a move on, with many games that each have one every 2 s:
//! first alone, and then while the engine searches all that it may.
//!
//!     cargo bench --bench online -- [GAMES] [SECONDS]

#[path = "../tests/it/online/load.rs"]
mod load;
#[path = "../tests/it/online/site.rs"]
mod site;

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result};
use load::Load;
use serde_json::json;
use site::Site;

const PERIOD: Duration = Duration::from_secs(2);
const SEARCHES: usize = 8;

fn main() -> Result<()> {
    let mut numbers =
        env::args().skip(1).filter(|argument| argument != "--bench").map(|it| it.parse());
    let games: usize = numbers.next().unwrap_or(Ok(2000)).context("GAMES")?;
    let seconds = numbers.next().unwrap_or(Ok(30)).context("SECONDS")?.clamp(1, 60);

    let mut site = Site::start(load::FLAGS);
    let load = Load::start(site.port, games, PERIOD);
    load.wait_until("all games to begin", |tally| tally.seated.load(SeqCst) == games);
    let breaks = load.tally.breaks.load(SeqCst);
    println!("{games} games      moves a second   median      99%    worst");
    measure(&load, "alone", seconds)?;
    let search =
        json!({"game": "chess", "moves": ["h4", "h5", "Rh3", "Rh6", "Ra3", "Ra6"], "time": 60_000});
    let search = |_| site::send(site.port, "/api/search", &[], Some(&search));
    let searches = (0..SEARCHES).map(search).collect::<Result<Vec<_>, _>>()?;
    measure(&load, "with searches", seconds)?;
    for search in searches {
        let mut status = [0; 12];
        search.peek(&mut status)?;
        anyhow::ensure!(status.ends_with(b"200"), "a search was refused");
    }

    let status =
        fs::read_to_string(format!("/proc/{}/status", site.process.id())).unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("the server's most memory: {}", peak.trim());
    }
    println!("the database: {} kB", fs::metadata(&site.db)?.len() / 1000);
    println!("connections lost: {}", load.tally.breaks.load(SeqCst) - breaks);
    let mut known = load.stop();
    site.restart();
    println!("all {} plies are there after a kill", load::audit(site.port, &mut known));
    Ok(())
}

fn measure(load: &Load, name: &str, seconds: usize) -> Result<()> {
    let take = || std::mem::take(&mut *load.tally.delays.lock().unwrap());
    take();
    thread::sleep(Duration::from_secs(seconds as u64));
    let mut delays = take();
    delays.sort();
    let last = delays.len().checked_sub(1).context("no move was passed on")?;
    let [median, most, worst] =
        [50, 99, 100].map(|share| delays[last * share / 100].as_secs_f64() * 1e3);
    println!(
        "{name:<15} {:>14} {median:>6.1} ms {most:>5.1} ms {worst:>5.1} ms",
        delays.len() / seconds
    );
    Ok(())
}
