//! A real `steeplechase serve` on loopback, and plain HTTP to it. The benchmark uses this too.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// Only a fault takes this long, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Site {
    pub process: Child,
    pub port: u16,
    pub db: PathBuf,
    flags: Vec<String>,
    _folder: TempDir,
}

impl Site {
    pub fn start(flags: &[&str]) -> Site {
        Site::start_in(tempfile::tempdir().unwrap(), flags)
    }

    /// The database is the folder's `site.db`.
    pub fn start_in(folder: TempDir, flags: &[&str]) -> Site {
        let db = folder.path().join("site.db");
        let flags: Vec<_> =
            flags.iter().chain(&["--db", db.to_str().unwrap()]).map(|it| it.to_string()).collect();
        let (process, port) = launch(&flags, &db);
        Site { process, port, db, flags, _folder: folder }
    }

    /// What the server has written to standard error since it last started.
    pub fn log(&self) -> String {
        fs::read_to_string(self.db.with_extension("log")).unwrap()
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// It comes back on another port.
    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.port) = launch(&self.flags, &self.db);
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.kill();
        eprint!("{}", self.log());
    }
}

fn launch(flags: &[String], db: &Path) -> (Child, u16) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_steeplechase"));
    command.args(["serve", "--port", "0"]).args(flags);
    command.stderr(File::create(db.with_extension("log")).unwrap());
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    let rest = line.strip_prefix("Listening on 127.0.0.1:").unwrap();
    (process, rest.split(',').next().unwrap().parse().unwrap())
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub head: String,
    pub text: String,
}

impl Answer {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(self.text.lines().last().unwrap()).unwrap()
    }

    /// The name and value of the cookie that it sets.
    pub fn cookie(&self) -> Option<String> {
        let line = self.head.lines().find_map(|line| line.strip_prefix("Set-Cookie: "))?;
        Some(line.split(';').next()?.into())
    }
}

/// Sends a GET, or with a body a POST. In HTTP/1.0 no answer comes in chunks.
pub fn send(
    port: u16,
    path: &str,
    headers: &[(&str, &str)],
    body: Option<&Value>,
) -> io::Result<TcpStream> {
    let (method, body) = body.map_or(("GET", String::new()), |body| ("POST", body.to_string()));
    let mut head = format!("{method} {path} HTTP/1.0\r\nContent-Length: {}\r\n", body.len());
    if !headers.iter().any(|(name, _)| *name == "Host") {
        head += &format!("Host: 127.0.0.1:{port}\r\n");
    }
    head.extend(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
    let mut socket = TcpStream::connect(("127.0.0.1", port))?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.write_all(format!("{head}\r\n{body}").as_bytes()).map(|()| socket)
}

pub fn http(
    port: u16,
    path: &str,
    headers: &[(&str, &str)],
    body: Option<&Value>,
) -> io::Result<Answer> {
    let whole = io::read_to_string(send(port, path, headers, body)?)?;
    let (head, text) = whole.split_once("\r\n\r\n").ok_or(io::ErrorKind::UnexpectedEof)?;
    Ok(Answer { status: head[9..12].parse().unwrap(), head: head.into(), text: text.into() })
}
