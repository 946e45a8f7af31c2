//! `-engine` and `-each`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::words::{Flag, Value, unknown};
use crate::players::Launch;
use crate::referee::{TimeControl, read_seconds};
use crate::tournament::plan::Entrant;

const MAX_ENGINES: usize = 256;

/// An engine that is told `movetime` uses all of it, so with no margin it would always lose.
const MOVE_TIME_MARGIN: Duration = Duration::from_millis(100);

/// The engines, each starting from `common`.
pub(super) fn read(flags: &[Flag], common: &Launch) -> Result<Vec<Entrant>> {
    let named = |name| flags.iter().filter(move |flag| flag.name == name);
    ensure!(
        (2..=MAX_ENGINES).contains(&named("engine").count()),
        "a match needs from 2 to {MAX_ENGINES} engines, as in \
         `-engine cmd=self name=a -engine cmd=self name=b -each tc=2+0.02`: see -help"
    );
    let mut entrants: Vec<Entrant> = Vec::new();
    for (number, own) in (1..).zip(named("engine")) {
        let mut entrant = Entrant { launch: common.clone(), ..Entrant::default() };
        let mut margin = None;
        // As in fastchess, `-each` has the last word.
        for flag in [own].into_iter().chain(named("each")) {
            flag.settings(|key, value| set(&mut entrant, &mut margin, key, value))
                .with_context(|| format!("-{}", flag.name))?;
        }
        let is_per_move = matches!(entrant.terms.time, TimeControl::PerMove(_));
        entrant.terms.margin =
            margin.or(is_per_move.then_some(MOVE_TIME_MARGIN)).unwrap_or_default();
        complete(&mut entrant, &entrants).with_context(|| format!("engine {number}"))?;
        entrants.push(entrant);
    }
    Ok(entrants)
}

fn set(
    entrant: &mut Entrant,
    margin: &mut Option<Duration>,
    key: &str,
    value: Value,
) -> Result<()> {
    let Entrant { name, launch, terms, restart } = entrant;
    match key {
        "cmd" => launch.command = value.0.into(),
        "name" => *name = value.0.replace(char::is_control, " "),
        "dir" => launch.directory = Some(value.0.into()),
        "args" => launch.arguments = split_arguments(value.0)?,
        "tc" => terms.time = value.parse()?,
        "st" => {
            let time = read_seconds(value.0).filter(|time| time.as_millis() > 0);
            terms.time = TimeControl::PerMove(time.context("use seconds, from 0.001 up")?);
        }
        "timemargin" => *margin = Some(Duration::from_millis(value.count(0)?)),
        "nodes" => terms.nodes = Some(value.within(1..=u64::MAX)?),
        "depth" | "plies" => terms.depth = Some(value.count(1)?),
        "restart" => *restart = value.either("on", "off")?,
        "proto" => value.only("uci")?,
        "blind" => launch.blind = value.boolean()?,
        _ => match key.strip_prefix("option.") {
            Some(name) if name.eq_ignore_ascii_case("UCI_Variant") => {
                bail!("name the game with -variant, so that the referee knows it too")
            }
            Some(name) => {
                launch.options.retain(|(old, _)| !old.eq_ignore_ascii_case(name));
                launch.options.push((name.into(), value.0.into()));
            }
            None => unknown(
                "cmd, name, dir, args, option.NAME, tc, st, timemargin, nodes, depth, plies, \
                 restart, proto or blind",
            )?,
        },
    }
    Ok(())
}

/// Checks that nothing is missing, and names an engine that has no name.
fn complete(entrant: &mut Entrant, earlier: &[Entrant]) -> Result<()> {
    let Entrant { name, launch, terms, .. } = entrant;
    ensure!(!launch.command.is_empty(), "it needs cmd=PROGRAM, or cmd=self");
    ensure!(
        terms.time != TimeControl::Unlimited || terms.nodes.is_some() || terms.depth.is_some(),
        "it needs a limit: tc=, st=, nodes= or depth="
    );
    let is_taken = |name: &str| earlier.iter().any(|other| other.name == name);
    ensure!(!is_taken(name), "the name {name} is taken: give each engine its own");
    if name.is_empty() {
        let stem = Path::new(&launch.command).file_stem().unwrap_or_default().to_string_lossy();
        let stem = if launch.command == "self" { "steeplechase" } else { &stem };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        *name = [stem.into()]
            .into_iter()
            .chain(numbered)
            .find(|name| !is_taken(name))
            .unwrap_or_default();
    }
    Ok(())
}

/// Splits at spaces that are not between quotes. No shell sees the words.
fn split_arguments(text: &str) -> Result<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for letter in text.chars() {
        match quote {
            Some(open) if letter == open => quote = None,
            None if letter.is_whitespace() => words.extend(word.take()),
            None if matches!(letter, '"' | '\'') => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    ensure!(quote.is_none(), "a quote is not closed");
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotes_keep_an_argument_whole() {
        let words = super::split_arguments(r#" -n "C:\my nets\a" '' it"'"s $HOME"#).unwrap();
        assert_eq!(words, ["-n", r"C:\my nets\a", "", "it's", "$HOME"]);
        assert!(super::split_arguments("'open").is_err());
    }
}
