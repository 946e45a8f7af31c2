//! The options that an engine declares, and the commands that set them.

use anyhow::{Result, ensure};
use uci::{Command, Message, OptionDecl, OptionKind, OptionValue};

use super::Launch;
use crate::board::Rules;

pub(super) const VARIANT: &str = "UCI_Variant";
pub(super) const VARIANT_PATH: &str = "VariantPath";
pub(super) const CHESS960: &str = "UCI_Chess960";
pub(super) const PONDER: &str = "Ponder";

#[derive(Default)]
pub(super) struct Options {
    pub(super) declared: Vec<OptionDecl>,
    /// What the engine calls itself.
    #[cfg(feature = "server")]
    pub(super) name: Option<String>,
    /// The names and bounds of the spins that were declared with fractions, which UCI lacks.
    fractional: Vec<(String, [f64; 2])>,
}

impl Options {
    /// Takes in a line of the engine's introduction, and gives any other message back.
    pub(super) fn hear(&mut self, line: &str) -> Option<Message> {
        let message = line.parse().ok()?;
        #[cfg(feature = "server")]
        if let Message::IdName(name) = &message {
            self.name = Some(name.clone());
        }
        let Message::Option(option) = message else { return Some(message) };
        let field = |key: &str| {
            let words: Vec<&str> = line.split_whitespace().collect();
            words.windows(2).rfind(|pair| pair[0].eq_ignore_ascii_case(key)).map(|pair| pair[1])
        };
        if matches!(option.kind, OptionKind::Spin { .. })
            && ["default", "min", "max"].into_iter().filter_map(field).any(|n| n.contains('.'))
        {
            let bound = |key, or| field(key).and_then(|word| word.parse().ok()).unwrap_or(or);
            let bounds = [bound("min", f64::MIN), bound("max", f64::MAX)];
            self.fractional.push((option.name.clone(), bounds));
        }
        self.declared.push(option);
        None
    }

    pub(super) fn find(&self, name: &str) -> Option<&OptionDecl> {
        self.declared.iter().find(|option| option.is_named(name))
    }

    /// The commands for the launch's options, and for the game `told`. Those that the engine
    /// lacks are left out.
    pub(super) fn commands(&self, launch: &Launch, told: Rules) -> Result<Vec<Command>> {
        let mut wanted: Vec<(&str, &str)> =
            launch.options.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        // Threads first: engines share out the clearing of a new hash table among them.
        wanted.sort_by_key(|(name, _)| !name.eq_ignore_ascii_case("Threads"));
        let file = launch.variants.as_ref().map(|path| path.to_string_lossy());
        let has_own_file = launch.option(VARIANT_PATH).is_some();
        wanted.extend(file.as_deref().filter(|_| !has_own_file).map(|path| (VARIANT_PATH, path)));
        wanted.extend(launch.ponders.then_some((PONDER, "true")));
        wanted.extend(launch.rules.castles_as_in_chess960().then_some((CHESS960, "true")));
        let mut commands = Vec::new();
        for (name, text) in wanted {
            commands.extend(self.command(name, text)?);
        }
        if let Some(option) = self.find(VARIANT).filter(|_| told != Rules::CHESS) {
            // A combination is not in the list, though each of its parts is.
            let game =
                if file.is_some() || has_own_file { told.to_string() } else { told.portable() };
            let value = option.check(Some(&game)).map_or(Some(game), |value| value.to_text());
            commands.push(Command::SetOption { name: option.name.clone(), value });
        }
        Ok(commands)
    }

    pub(super) fn command(&self, name: &str, text: &str) -> Result<Option<Command>> {
        let Some(option) = self.find(name) else { return Ok(None) };
        let (name, text) = (option.name.clone(), text.trim());
        if let Some((_, [min, max])) = self.fractional.iter().find(|(own, _)| *own == name) {
            let fits = text.parse().is_ok_and(|number: f64| (*min..=*max).contains(&number));
            ensure!(fits, "option {name} takes a number from {min} to {max}, not {text:?}");
            return Ok(Some(Command::SetOption { name, value: Some(text.into()) }));
        }
        let value = option.check(Some(text))?;
        let is_unpressed = value == OptionValue::Button && text.eq_ignore_ascii_case("false");
        Ok((!is_unpressed).then(|| Command::SetOption { name, value: value.to_text() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spin_that_is_declared_with_fractions_takes_them() {
        let mut options = Options::default();
        options.hear("option name min Ratio type spin default 0.75 min 0.25 max 1.5");
        options.hear("option name Whole type spin default 1 min 0 max 2");
        let set = |name, text| options.command(name, text).map(|line| line.unwrap().to_string());
        assert_eq!(set("MIN ratio", "1.4").unwrap(), "setoption name min Ratio value 1.4");
        for text in ["0.2", "0", "1.6", "nan", ""] {
            assert!(set("min Ratio", text).unwrap_err().to_string().contains("from 0.25 to 1.5"));
        }
        assert!(set("Whole", "3").is_err());
    }
}
