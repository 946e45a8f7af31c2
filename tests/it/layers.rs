//! Imports run one way: between the folders of `src`, and between the files of a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module or an item, by its names from the root of the crate.
type Name = Vec<String>;

/// What each module names by a `use`, or by a path from `crate` or `super`. Tests are left out.
fn imports(path: &Path, module: Name, all: &mut BTreeMap<Name, Vec<Name>>) {
    if path.is_dir() {
        for file in fs::read_dir(path).unwrap().map(|file| file.unwrap().path()) {
            let stem = file.file_stem().unwrap().to_str().unwrap().to_owned();
            let part = Some(stem).filter(|stem| stem != "mod");
            imports(&file, module.iter().cloned().chain(part).collect(), all);
        }
    } else if path.extension().is_some_and(|it| it == "rs") && !module.contains(&"tests".into()) {
        let text = fs::read_to_string(path).unwrap();
        let lines = text.lines().take_while(|line| !line.ends_with("mod tests {"));
        let code = Vec::from_iter(lines.filter_map(|line| line.split("//").next())).join(" ");
        let uses = code.match_indices(" use ").map(|(at, word)| at + word.len());
        let paths = ["crate::", "super::"].into_iter().flat_map(|root| code.match_indices(root));
        let paths = paths.map(|(at, _)| at).filter(|&at| !code[..at].ends_with([':', '$']));
        let names = uses.chain(paths).flat_map(|at| expand(&code[at..], module.clone()).0);
        all.insert(module.clone(), names.collect());
    }
}

/// The names in the path or tree of paths that starts `text`, and the text after it.
fn expand(text: &str, mut name: Name) -> (Vec<Name>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut names = Vec::new();
        loop {
            let (more, after) = expand(rest, name.clone());
            names.extend(more);
            match after.split_at(after.find([',', '}']).unwrap() + 1) {
                (skipped, after) if skipped.ends_with('}') => return (names, after),
                (_, after) => rest = after,
            }
        }
    }
    let (word, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
    match word {
        "crate" => name.clear(),
        "super" => _ = name.pop(),
        "self" | "" => {}
        _ => name.push(word.into()),
    }
    rest.strip_prefix("::").map_or((vec![name.clone()], rest), |rest| expand(rest, name))
}

/// Each import, as the two parts of one module that it ties. A module and its own part are no tie.
fn ties() -> BTreeSet<(Name, Name)> {
    let mut all = BTreeMap::new();
    imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut all);
    let home = |name: &Name| {
        let length = (0..=name.len()).rfind(|&length| all.contains_key(&name[..length]))?;
        // An item that a module only passes on is from one of its parts.
        let (module, item) = (&name[..length], name.get(length));
        let part = |source: &&Name| source.len() > length + 1 && source.starts_with(module);
        let source = all[module].iter().filter(part).find(|source| source.last() == item);
        let source = source.map(|it| &it[..=length]).filter(|&it| all.contains_key(it));
        Some(source.unwrap_or(module).to_vec())
    };
    let tie = |from: &Name, to: Name| {
        let fork = from.iter().zip(&to).position(|(ours, theirs)| ours != theirs)?;
        Some((from[..=fork].to_vec(), to[..=fork].to_vec()))
    };
    all.iter()
        .flat_map(|(from, names)| names.iter().filter_map(|to| tie(from, home(to)?)))
        .collect()
}

#[test]
fn a_folder_imports_only_those_that_the_architecture_lists_before_it() {
    let rows = include_str!("../../docs/architecture.md").lines();
    let order = Vec::from_iter(
        rows.filter_map(|row| row.strip_prefix("| `src/")?.split(['/', '.']).next()),
    );
    let rank = |name: &str| {
        let rank = order.iter().position(|&listed| listed == name);
        let is_folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name).is_dir();
        assert!(rank.is_some() || !is_folder, "docs/architecture.md lacks src/{name}/");
        rank
    };
    let ties = ties();
    assert!(ties.contains(&(vec!["search".into()], vec!["board".into()])));
    for (from, to) in ties.iter().filter(|(from, _)| from.len() == 1) {
        let ranks = rank(&from[0]).zip(rank(&to[0]));
        assert!(ranks.is_none_or(|(from, to)| to < from), "{from:?} imports {to:?}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut ties = ties();
    // What is left without the loose ends is circles.
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = ties.iter().cloned().unzip();
        let count = ties.len();
        ties.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if ties.len() == count {
            break;
        }
    }
    let lines = ties.iter().map(|(from, to)| format!("\n{} -> {}", from.join("::"), to.join("::")));
    assert!(ties.is_empty(), "{}", lines.collect::<String>());
}
