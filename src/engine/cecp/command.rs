//! What the GUI says.

use std::str::FromStr;
use std::time::Duration;

/// Commands that need no answer and change nothing here.
const IDLE: &str = "xboard accepted rejected random computer name rating ics draw put hover . bk";

pub(super) enum Command {
    /// It changes what the engine should be doing, so any search ends at once.
    Change(Change),
    /// It waits until the engine has moved.
    Setting(Setting),
    /// It is obeyed at once.
    Aside(Aside),
    Quit,
}

pub(super) enum Change {
    New,
    Variant(String),
    SetBoard(String),
    Force,
    Go,
    PlayOther,
    Analyse,
    Undo(usize),
    Exclude(String, bool),
}

pub(super) enum Setting {
    Move(String),
    Ping(String),
    /// By its name in UCI, with its value.
    Option(String, Option<String>),
    Tables(String),
    Ponder(bool),
}

pub(super) enum Aside {
    Nothing,
    Features,
    MoveNow,
    Post(bool),
    Hint,
    Lift(String),
    Clock(ClockCommand),
}

pub(super) enum ClockCommand {
    Level { moves: u32, time: Duration, increment: Duration },
    PerMove(Duration),
    Depth(u32),
    NodesPerSecond(u64),
    Own(Duration),
}

/// The error is the kind that the protocol puts in brackets.
impl FromStr for Command {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Command, &'static str> {
        let (keyword, rest) = split_word(line);
        let (text, option) = (rest.to_owned(), |name: &str, value: Option<&str>| {
            Command::Setting(Setting::Option(name.into(), value.map(String::from)))
        });
        Ok(match keyword {
            "new" => Command::Change(Change::New),
            "variant" => Command::Change(Change::Variant(text)),
            "setboard" => Command::Change(Change::SetBoard(text)),
            "force" | "result" | "exit" => Command::Change(Change::Force),
            "go" => Command::Change(Change::Go),
            "playother" => Command::Change(Change::PlayOther),
            "analyze" => Command::Change(Change::Analyse),
            "undo" => Command::Change(Change::Undo(1)),
            "remove" => Command::Change(Change::Undo(2)),
            "exclude" | "include" => Command::Change(Change::Exclude(text, keyword == "exclude")),
            "usermove" => Command::Setting(Setting::Move(text)),
            "ping" => Command::Setting(Setting::Ping(text)),
            "memory" => option("Hash", Some(rest)),
            "cores" => option("Threads", Some(rest)),
            "option" => match rest.split_once('=') {
                Some((name, value)) => option(name, Some(value)),
                None => option(rest, None),
            },
            "egtpath" => match split_word(rest) {
                ("syzygy", path) => Command::Setting(Setting::Tables(path.into())),
                _ => return Err("only syzygy tables are read"),
            },
            "hard" | "easy" => Command::Setting(Setting::Ponder(keyword == "hard")),
            "protover" => Command::Aside(Aside::Features),
            "?" => Command::Aside(Aside::MoveNow),
            "post" | "nopost" => Command::Aside(Aside::Post(keyword == "post")),
            "hint" => Command::Aside(Aside::Hint),
            "lift" => Command::Aside(Aside::Lift(text)),
            "level" | "st" | "sd" | "nps" | "time" => {
                Command::Aside(Aside::Clock(clock(keyword, rest).ok_or("bad number")?))
            }
            "quit" => Command::Quit,
            "" | "otim" => Command::Aside(Aside::Nothing),
            _ if IDLE.split(' ').any(|idle| idle == keyword) => Command::Aside(Aside::Nothing),
            // A GUI that has not taken up `usermove` sends the move alone.
            _ if rest.is_empty()
                && keyword.contains(|c: char| c.is_ascii_digit() || "-@".contains(c)) =>
            {
                Command::Setting(Setting::Move(keyword.into()))
            }
            _ => return Err("unknown command"),
        })
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

fn clock(keyword: &str, text: &str) -> Option<ClockCommand> {
    /// Longer than any game, and short enough to add to.
    const MOST_SECONDS: f64 = 1e12;
    let seconds = |text: &str, unit: f64| {
        let seconds = text.parse::<f64>().ok()? * unit;
        Duration::try_from_secs_f64(seconds.clamp(0.0, MOST_SECONDS)).ok()
    };
    Some(match (keyword, &text.split_whitespace().collect::<Vec<_>>()[..]) {
        ("level", &[moves, time, increment]) => {
            let (minutes, rest) = time.split_once(':').unwrap_or((time, "0"));
            let time = seconds(minutes, 60.0)? + seconds(rest, 1.0)?;
            ClockCommand::Level {
                moves: moves.parse().ok()?,
                time,
                increment: seconds(increment, 1.0)?,
            }
        }
        ("st", [time]) => ClockCommand::PerMove(seconds(time, 1.0)?),
        ("sd", [depth]) => ClockCommand::Depth(depth.parse().ok()?),
        ("nps", [nodes]) => ClockCommand::NodesPerSecond(nodes.parse().ok()?),
        ("time", [time]) => ClockCommand::Own(seconds(time, 0.01)?),
        _ => return None,
    })
}
