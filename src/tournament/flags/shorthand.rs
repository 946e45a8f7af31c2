//! What stands for longer flags.

use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::words::{Flag, split, unknown};
use crate::players::utc;

/// What fastchess's `-quick` sets besides the engines and the book.
const QUICK: &str = "-games 2 -rounds 25000 -concurrency -2 -recover -output format=cutechess \
                     -draw movenumber=30 movecount=8 score=8";

/// The arguments with each `-quick` spelt out. A bad one stays, to be reported.
pub(super) fn without_quick(arguments: &[String]) -> Vec<String> {
    let spell = |flag: Flag| {
        let long = (flag.name == "quick").then(|| quick(flag).ok()).flatten();
        long.unwrap_or_else(|| flag.spelt().collect())
    };
    split(arguments).into_iter().flat_map(spell).collect()
}

pub(super) fn quick(flag: Flag) -> Result<Vec<String>> {
    let (mut commands, mut book) = (Vec::new(), None);
    flag.settings(|key, value| {
        match key {
            "cmd" => commands.push(value.0),
            "book" => book = Some(value.0),
            _ => unknown(key, "cmd book")?,
        }
        Ok(())
    })?;
    ensure!(commands.len() == 2, "it needs cmd=PROGRAM twice");
    let mut words = Vec::new();
    for (number, command) in (1..).zip(&commands) {
        let suffix = if commands[0] == commands[1] { format!("{number}") } else { String::new() };
        let (cmd, name) = (format!("cmd={command}"), format!("name={command}{suffix}"));
        words.extend(["-engine".into(), cmd, name, "tc=10+0.1".into()]);
    }
    let book = format!("file={}", book.context("it needs book=FILE")?);
    words.extend(["-openings".into(), book, "order=random".into()]);
    Ok(words.into_iter().chain(QUICK.split(' ').map(String::from)).collect())
}

/// The arguments with fastchess's own names for the files that they leave unnamed.
pub(crate) fn with_dated_files(arguments: &[String]) -> Vec<String> {
    let stem = utc(SystemTime::now(), "fastchess_%Y%m%d_%H%M%S");
    let spell = |flag: Flag| {
        let is_named =
            flag.words.iter().any(|word| word.starts_with("file=") || !word.contains('='));
        let is_unnamed = matches!(flag.name, "pgnout" | "epdout") && !is_named;
        let file = is_unnamed.then(|| format!("file={stem}.{}", &flag.name[..3]));
        flag.spelt().chain(file).collect::<Vec<_>>()
    };
    split(arguments).into_iter().flat_map(spell).collect()
}
