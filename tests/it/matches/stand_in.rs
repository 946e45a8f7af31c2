//! An engine that misbehaves as its first argument says. The tests compile it with `rustc`.

use std::fs::File;
use std::io::{BufRead, Write, stdin, stdout};
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

fn main() {
    let vice = env::args().nth(1).unwrap();
    if vice == "script" {
        // Its child inherits the pipes, as an engine that a script starts does.
        Command::new(env::current_exe().unwrap()).arg("hang").status().unwrap();
        return;
    }
    #[cfg(unix)]
    if env::args().nth(2).is_some() {
        // A helper outside its process group, which keeps the pipes open until its folder goes.
        let mut helper = Command::new(env::current_exe().unwrap());
        std::os::unix::process::CommandExt::process_group(helper.arg("linger"), 0);
        drop(helper.spawn());
    }
    if vice == "linger" {
        let pause = |_| thread::sleep(Duration::from_millis(100));
        return (0..300).take_while(|_| env::current_dir().is_ok()).for_each(pause);
    }
    if vice == "fussy" {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        eprintln!(
            "{}",
            status.lines().find(|line| line.starts_with("Cpus_allowed_list")).unwrap_or("")
        );
    }
    for line in stdin().lock().lines() {
        match (line.unwrap().split(' ').next().unwrap(), vice.as_str()) {
            ("uci", "mute") => {}
            ("uci", "fussy") => {
                println!("id name Fussy\nid author Nobody");
                println!("option name Ratio type spin default 0.75 min 0.25 max 1.5");
                println!("uciok\nregistration checking\nregistration error");
            }
            ("go", "fussy") => {
                println!("info string note [1]\ninfo string note [2]");
                println!(
                    "info depth 1 score mate 3 time 0.5 hashfull 7 tbhits 8 nps 9 pv e2e4 e2e4"
                );
                println!("info depth 2 score mate 3 hashfull 7 tbhits 8 nps 9 pv e2e4 e7e5");
                println!("bestmove e2e4");
            }
            ("ucinewgame", "sluggish") => thread::sleep(Duration::from_secs(30)),
            ("uci", _) => {
                thread::sleep(Duration::from_secs(if vice == "slow" { 10 } else { 0 }));
                println!("option name Skill Level type spin default 1 min 0 max 9\nuciok");
            }
            ("isready", _) => println!("readyok"),
            ("quit", _) | ("go", "exit") => return,
            ("go", "hang") => hang(),
            ("go", "plod") => {
                for depth in 1..=20 {
                    println!("info depth {depth} score cp 0 nodes {depth}");
                    thread::sleep(Duration::from_millis(250));
                }
                println!("bestmove a1a8");
            }
            ("go", "flood") => repeat(&format!("info string {}\n", "x".repeat(999))),
            ("go", "endless-line") => repeat(&"x".repeat(999)),
            ("go", _) => println!("bestmove a1a8"),
            _ => {}
        }
    }
}

/// Holds a lock on the file `hanging` for as long as it lives.
fn hang() {
    let file = File::create("hanging").unwrap();
    file.lock().unwrap();
    File::create("locked").unwrap();
    thread::sleep(Duration::from_secs(60));
}

fn repeat(text: &str) {
    while stdout().write_all(text.as_bytes()).is_ok() {}
}
