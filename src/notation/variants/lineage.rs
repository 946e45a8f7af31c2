//! A game's settings with those of its ancestors, and the name that holds them all.
//!
//! That portable name is `name(1;chess;key=value;key=value|key=value)`: the format's version,
//! `chess` or `-` for what it starts from, and each generation's settings. `_` stands for a space,
//! and `%` with two hexadecimal digits for a byte.

use std::fmt::Write;

use super::ini::{Section, Setting};
use super::others;
use crate::notation::{Place, ReadError, excerpt};

const VERSION: &str = "1";
/// It fits in a PGN tag, and in a link.
const MAX_PORTABLE_BYTES: usize = 6000;
const MAX_NAME_BYTES: usize = 40;
/// The keys that tell people about a game, which its children do not inherit.
const CAPTIONS: [&str; 3] = ["title", "description", "inventor"];

#[derive(Clone, Debug, Default)]
pub(super) struct Lineage {
    pub(super) name: String,
    pub(super) place: Place,
    /// Whether it starts with the pieces of chess, or with none.
    pub(super) is_from_chess: bool,
    /// The oldest first.
    pub(super) generations: Vec<Vec<Setting>>,
}

impl Lineage {
    pub(super) fn chess() -> Lineage {
        Lineage { is_from_chess: true, ..Lineage::default() }
    }

    /// With the games of the catalogue that `section` names as parents.
    pub(super) fn with_rules(mut self, names: &[&str], section: &Section) -> Lineage {
        for name in names.iter().map(|name| name.to_ascii_lowercase()) {
            let (key, value) = match name.as_str() {
                "chess" | "normal" | "standard" => continue,
                "fischerandom" => ("chess960", "true"),
                name => ("extraRules", name),
            };
            let place = section.place.clone();
            self.generations.push(vec![Setting { key: key.into(), value: value.into(), place }]);
        }
        self
    }

    /// The lineage of `section`, which inherits from this one.
    pub(super) fn extended(mut self, section: &Section) -> Result<Lineage, ReadError> {
        if let Some(fault) = &section.fault {
            return Err(fault.clone());
        }
        for settings in &mut self.generations {
            settings.retain(|setting| !CAPTIONS.contains(&setting.key.as_str()));
        }
        let own = section.settings.iter().filter(|setting| !others::is_idle(&setting.key));
        self.generations.push(own.cloned().collect());
        self.generations.retain(|settings| !settings.is_empty());
        Lineage { name: section.name.clone(), place: section.place.clone(), ..self }.checked()
    }

    fn checked(self) -> Result<Lineage, ReadError> {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        let starts_well = self.name.starts_with(|first: char| first.is_ascii_alphanumeric());
        if !starts_well || self.name.len() > MAX_NAME_BYTES || !self.name.chars().all(is_allowed) {
            return Err(self.place.error(format!(
                "a name has up to {MAX_NAME_BYTES} letters, digits and marks of -_. and starts with no \
                 mark. For one with spaces, add a line such as title = My Game"
            )));
        } else if self.portable().len() > MAX_PORTABLE_BYTES {
            return Err(self.place.error(too_long()));
        }
        Ok(self)
    }

    /// Without the keys that refine rules which it never turns on. So they do not change its name.
    pub(super) fn effective(&self) -> Lineage {
        let mut lineage = self.clone();
        if !self.generations.iter().flatten().any(others::turns_a_rule_on) {
            for settings in &mut lineage.generations {
                settings.retain(|setting| !others::is_refinement(&setting.key));
            }
            lineage.generations.retain(|settings| !settings.is_empty());
        }
        lineage
    }

    /// The last value of a key that is kept as text.
    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.generations.iter().flatten().rfind(|it| it.key == key).map(|it| it.value.as_str())
    }

    pub(super) fn portable(&self) -> String {
        let generation = |settings: &Vec<Setting>| {
            let one = |it: &Setting| format!("{}={}", escape(&it.key), escape(&it.value));
            settings.iter().map(one).collect::<Vec<_>>().join(";")
        };
        let generations: Vec<String> =
            self.effective().generations.iter().map(generation).collect();
        let root = if self.is_from_chess { "chess" } else { "-" };
        format!("{}({VERSION};{root};{})", self.name, generations.join("|"))
    }

    pub(super) fn from_portable(text: &str) -> Result<Lineage, ReadError> {
        let place = Place::default();
        let damaged = || place.error("its definition is cut off or damaged");
        if text.len() > MAX_PORTABLE_BYTES {
            return Err(place.error(too_long()));
        }
        let (name, rest) =
            text.strip_suffix(')').and_then(|it| it.split_once('(')).ok_or_else(damaged)?;
        let (is_from_chess, rest) = match rest.splitn(3, ';').collect::<Vec<_>>()[..] {
            [VERSION, root @ ("chess" | "-"), rest] => (root == "chess", rest),
            [version, _, _] if version != VERSION => {
                return Err(place.error(format!(
                    "its definition has version {:?}, and this release reads version {VERSION}",
                    excerpt(version)
                )));
            }
            _ => return Err(damaged()),
        };
        let setting = |text: &str| {
            let (key, value) = text.split_once('=')?;
            Some(Setting { key: unescape(key)?, value: unescape(value)?, place: place.clone() })
        };
        let generations = rest.split_terminator('|').map(|it| it.split(';').map(setting).collect());
        let generations = generations.collect::<Option<_>>().ok_or_else(damaged)?;
        Lineage { name: name.into(), place: place.clone(), is_from_chess, generations }.checked()
    }
}

fn too_long() -> String {
    format!("its settings, with those that it inherits, take over {MAX_PORTABLE_BYTES} bytes")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for byte in text.bytes() {
        match byte {
            b' ' => escaped.push('_'),
            _ if byte.is_ascii_alphanumeric() || b"/:-*.".contains(&byte) => {
                escaped.push(byte.into())
            }
            _ => _ = write!(escaped, "%{byte:02X}"),
        }
    }
    escaped
}

fn unescape(text: &str) -> Option<String> {
    let text = text.replace('_', " ");
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
