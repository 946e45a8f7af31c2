//! The manual's links lead somewhere, and the commands that a newcomer meets first work.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::common::steeplechase;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// As GitHub makes them from the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept = heading.chars().filter(|&it| it.is_alphanumeric() || " -_".contains(it));
        kept.collect::<String>().trim_start().replace(' ', "-").to_lowercase()
    };
    fs::read_to_string(page).unwrap().lines().filter(|it| it.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut count = 0;
    for page in [files_in("", "md"), files_in("docs", "md")].concat() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists()
                && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor));
            assert!(is_there, "{} links to {link}", page.display());
            count += 1;
        }
    }
    assert!(count > 100, "only {count} links were found");
}

/// The arguments of each command in `text`, which is in quotes of code or has a line of its own.
fn commands(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let pieces = text.split(['`', '\n']).map(|piece| piece.trim_start_matches([' ', '#']).trim());
    pieces.filter_map(|piece| {
        let rest = piece.strip_prefix("cargo run --release -- ");
        Some(rest.or(piece.strip_prefix("steeplechase "))?.split(' ').collect())
    })
}

#[test]
fn the_commands_of_the_readme_and_the_examples_work_at_a_small_size() {
    let (folder, examples) = (tempfile::tempdir().unwrap(), files_in("examples", "ini"));
    fs::create_dir(folder.path().join("examples")).unwrap();
    for example in &examples {
        fs::copy(example, folder.path().join(example.strip_prefix(root()).unwrap())).unwrap();
    }
    let pages = examples.into_iter().chain([root().join("README.md")]);
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    assert!(commands(&text).count() >= 7);
    for mut args in commands(&text) {
        let (smaller, says): (&[&str], _) = match args[0] {
            "selfplay" => (&["--nodes", "200"], "1."),
            "match" => (&["-rounds", "1", "-maxmoves", "3"], "Finished match"),
            "variants" => (&[], "half"),
            "learn" => (&[], "minishogi.nnue"),
            "play" => (&["--port", "0", "--no-open"], "http://127.0.0.1:"),
            "serve" => (&["--port", "0"], "http://127.0.0.1:"),
            other => panic!("give {other} a small size here"),
        };
        if let Some(at) = args.iter().position(|&arg| arg == "--minutes") {
            args[at + 1] = "0.02";
        }
        let mut command = steeplechase(&[&args, smaller].concat());
        let mut child = command.current_dir(folder.path()).stdout(Stdio::piped()).spawn().unwrap();
        let (lines, serves) =
            (BufReader::new(child.stdout.take().unwrap()).lines(), smaller.contains(&"--port"));
        let output: String =
            lines.take(if serves { 1 } else { usize::MAX }).map(Result::unwrap).collect();
        if serves {
            child.kill().unwrap();
        }
        assert!(child.wait().unwrap().success() || serves, "{args:?} failed after: {output}");
        assert!(output.contains(says), "{args:?} printed: {output}");
    }
}
