//! The sections of a file, and their settings, as text.

use crate::notation::text::Lines;
use crate::notation::{Place, ReadError, excerpt};

const MAX_BYTES: usize = 1 << 20;
const MAX_SECTIONS: usize = 1000;

#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub(super) key: String,
    pub(super) value: String,
    pub(super) place: Place,
}

impl Setting {
    pub(super) fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        let [key, value] =
            [&self.key, &self.value].map(|text| excerpt(text).replace(char::is_control, " "));
        let has_comment = self.value.contains(['#', ';']);
        let hint = if has_comment { " (a comment needs a line of its own)" } else { "" };
        self.place.error(format!("{key} = {value}: {cause}{hint}"))
    }
}

#[derive(Debug)]
pub(super) struct Section {
    pub(super) name: String,
    pub(super) parent: Option<String>,
    pub(super) place: Place,
    pub(super) settings: Vec<Setting>,
    /// Its first line that is no setting.
    pub(super) fault: Option<ReadError>,
}

pub(super) fn read(mut lines: Lines) -> Result<Vec<Section>, ReadError> {
    let (mut sections, mut bytes) = (Vec::<Section>::new(), 0);
    while lines.advance()? {
        let (line, place) = (lines.line().trim(), lines.place());
        bytes += lines.line().len() + 1;
        if bytes > MAX_BYTES {
            return Err(place
                .at(0)
                .error(format!("a file of games has at most {} MiB", MAX_BYTES >> 20)));
        } else if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        let unread = |wanted| place.error(format!("expected {wanted}, not {:?}", excerpt(line)));
        if let Some(heading) = line.strip_prefix('[') {
            if sections.len() == MAX_SECTIONS {
                return Err(place.error(format!("a file has at most {MAX_SECTIONS} games")));
            }
            let (names, rest) = heading.split_once(']').unzip();
            let (name, parent) =
                names.unwrap_or(heading).split_once(':').unwrap_or((names.unwrap_or(heading), ""));
            sections.push(Section {
                name: name.trim().into(),
                parent: Some(parent.trim().to_owned()).filter(|parent| !parent.is_empty()),
                place: place.clone(),
                settings: Vec::new(),
                fault: rest.is_none().then(|| unread("a heading such as [mygame:chess]")),
            });
        } else if let Some(section) = sections.last_mut() {
            match line.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
                Some((_, "")) => {}
                Some((key, value)) => {
                    section.settings.push(Setting {
                        key: key.into(),
                        value: value.into(),
                        place: place.clone(),
                    });
                }
                None => _ = section.fault.get_or_insert_with(|| unread("key = value")),
            }
        }
    }
    if sections.is_empty() {
        let cause = "it defines no game: each starts with a line such as [mygame:chess]";
        return Err(lines.place().at(0).error(cause));
    }
    Ok(sections)
}
