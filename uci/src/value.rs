//! Checking a value against an option's declaration.

use crate::option::{decode_string, same_words};
use crate::words::{boolean, number};
use crate::writer::excerpt;
use crate::{OptionDecl, OptionKind};

/// A value that an option accepts. There is one variant for each [`OptionKind`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionValue {
    /// True or false.
    Check(bool),
    /// A number within the option's range.
    Spin(i64),
    /// One of the choices, spelt as the engine declared it.
    Combo(String),
    /// The button was pressed.
    Button,
    /// Any text, with `<empty>` read as nothing.
    String(String),
}

impl OptionValue {
    /// The `value` of a [`Command::SetOption`](crate::Command::SetOption) that sets this.
    pub fn to_text(&self) -> Option<String> {
        match self {
            Self::Check(on) => Some(on.to_string()),
            Self::Spin(number) => Some(number.to_string()),
            Self::Combo(text) | Self::String(text) => Some(text.clone()),
            Self::Button => None,
        }
    }
}

/// A value that an option does not accept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("option {option} takes {expected}, not '{found}'")]
#[non_exhaustive]
pub struct ValueError {
    /// The option's name.
    pub option: String,
    /// What it accepts, in words.
    pub expected: String,
    /// The start of the value given; empty if there was none.
    pub found: String,
}

impl OptionDecl {
    /// Reads the `value` of a `setoption`. Letter case matters only in a string, and a button
    /// ignores any value.
    ///
    /// # Errors
    ///
    /// If the value is missing, of the wrong type, out of range or not among the choices.
    pub fn check(&self, value: Option<&str>) -> Result<OptionValue, ValueError> {
        let text = value.unwrap_or_default().trim();
        let refuse = |expected: String| ValueError {
            option: excerpt(&self.name),
            expected,
            found: excerpt(text),
        };
        match &self.kind {
            OptionKind::Check { .. } => {
                boolean(text).map(OptionValue::Check).ok_or_else(|| refuse("true or false".into()))
            }
            OptionKind::Spin { min, max, .. } => number(text)
                .filter(|number| (*min..=*max).contains(number))
                .map(OptionValue::Spin)
                .ok_or_else(|| refuse(format!("a whole number from {min} to {max}"))),
            OptionKind::Combo { choices, .. } => choices
                .iter()
                .find(|choice| *choice == text)
                .or_else(|| choices.iter().find(|choice| same_words(choice, text)))
                .map(|choice| OptionValue::Combo(choice.clone()))
                .ok_or_else(|| refuse(format!("one of {}", choices.join(", ")))),
            OptionKind::Button => Ok(OptionValue::Button),
            OptionKind::String { .. } => Ok(OptionValue::String(decode_string(text))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Message;

    fn check(kind: &str, value: Option<&str>) -> Result<OptionValue, String> {
        let Ok(Message::Option(option)) = format!("option name X type {kind}").parse() else {
            panic!("bad declaration: {kind}");
        };
        option.check(value).map_err(|error| error.to_string())
    }

    #[test]
    fn good_values_get_the_declared_spelling() {
        for (kind, value, text) in [
            ("check default false", Some("TRUE"), Some("true")),
            ("spin default 1 min -5 max 5", Some("-5"), Some("-5")),
            ("spin default 1 min -5 max 5", Some("+5"), Some("5")),
            ("combo default a var a var Very Bold", Some("very  BOLD"), Some("Very Bold")),
            ("string default x", Some("<empty>"), Some("")),
            ("string default x", None, Some("")),
            ("button", Some("true"), None),
        ] {
            assert_eq!(check(kind, value).unwrap().to_text().as_deref(), text, "{kind}");
        }
    }

    #[test]
    fn errors_say_what_the_option_takes() {
        let spin = "spin default 1 min 1 max 5";
        for (kind, value, error) in [
            ("check default false", Some("yes"), "true or false, not 'yes'"),
            (spin, Some("6"), "a whole number from 1 to 5, not '6'"),
            (spin, Some("0"), "a whole number from 1 to 5, not '0'"),
            (spin, None, "a whole number from 1 to 5, not ''"),
            ("combo default a var a var b", Some("c"), "one of a, b, not 'c'"),
        ] {
            assert_eq!(check(kind, value), Err(format!("option X takes {error}")));
        }
    }
}
