//! Cute Chess's `engines.json`, whose entries `conf=NAME` stands for.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::words::suggestion;
use crate::notation::text::Lines;
use crate::tournament::logbook::printable;

const FILE: &str = "engines.json";
const MAX_BYTES: usize = 16 << 20;
/// Cute Chess sets these itself, whatever the file says.
const RESERVED_OPTIONS: [&str; 3] = ["UCI_Variant", "UCI_Chess960", "Ponder"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Configured {
    name: String,
    command: String,
    protocol: String,
    working_directory: String,
    stderr_file: String,
    restart: String,
    init_strings: Vec<String>,
    timeout_scale_factor: Option<f64>,
    whitepov: bool,
    ponder: bool,
    debug: bool,
    options: Vec<ConfiguredOption>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ConfiguredOption {
    name: String,
    value: Value,
    default: Value,
}

impl Configured {
    /// The words that `-engine` would need for the same engine.
    pub(crate) fn words(&self) -> Vec<String> {
        let scale = self.timeout_scale_factor.map(|scale| scale.to_string()).unwrap_or_default();
        let texts = [
            ("name", &self.name),
            ("cmd", &self.command),
            ("proto", &self.protocol),
            ("dir", &self.working_directory),
            ("stderr", &self.stderr_file),
            ("restart", &self.restart),
            ("tscale", &scale),
        ];
        let texts = texts.into_iter().chain(self.init_strings.iter().map(|line| ("initstr", line)));
        let switches =
            [("whitepov", self.whitepov), ("ponder", self.ponder), ("debug", self.debug)];
        let texts =
            texts.filter(|own| !own.1.is_empty()).map(|(key, text)| format!("{key}={text}"));
        let switches = switches.into_iter().filter(|own| own.1).map(|own| own.0.to_owned());
        texts
            .chain(switches)
            .chain(self.options.iter().filter_map(ConfiguredOption::word))
            .collect()
    }
}

impl ConfiguredOption {
    /// The file lists every option of an engine, and only those that were changed are set.
    fn word(&self) -> Option<String> {
        let text = self.value.as_str().map_or_else(|| self.value.to_string(), String::from);
        let is_changed = !self.value.is_null() && self.value != self.default;
        (is_changed && !RESERVED_OPTIONS.contains(&self.name.as_str()))
            .then(|| format!("option.{}={text}", self.name))
    }
}

pub(crate) fn read_engines(input: impl Read) -> Result<Vec<Configured>> {
    let (mut lines, mut text) = (Lines::new(input)?, String::new());
    while lines.advance()? {
        text.extend([lines.line(), "\n"]);
        ensure!(text.len() <= MAX_BYTES, "it is over {} MiB", MAX_BYTES >> 20);
    }
    Ok(serde_json::from_str(&text)?)
}

/// The file in this folder, or else the one that Cute Chess's GUI keeps.
pub(in crate::tournament) fn path() -> Option<PathBuf> {
    let named = env::var_os(if cfg!(windows) { "APPDATA" } else { "XDG_CONFIG_HOME" });
    let settings = named.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".config")));
    let places = [Some(FILE.into()), settings.map(|folder| folder.join("cutechess").join(FILE))];
    places.into_iter().flatten().find(|path| path.is_file())
}

fn load() -> Result<(PathBuf, Vec<Configured>)> {
    let path = path().context("there is no engines.json, here or among Cute Chess's settings")?;
    let engines = File::open(&path).map_err(Into::into).and_then(read_engines);
    let engines = engines.with_context(|| format!("cannot read {}", path.display()))?;
    Ok((path, engines))
}

/// The names in the file.
pub(crate) fn configured_engines() -> Result<Vec<String>> {
    Ok(load()?.1.iter().map(|engine| printable(&engine.name)).collect())
}

/// The words that `conf=name` stands for.
pub(super) fn words(name: &str) -> Result<Vec<String>> {
    let (path, engines) = load()?;
    let Some(engine) = engines.iter().find(|engine| engine.name == name) else {
        let nearest = printable(&suggestion(name, engines.iter().map(|own| own.name.as_str())));
        bail!("{} has no such engine: {nearest}see -engines for those it has", path.display())
    };
    Ok(engine.words())
}
