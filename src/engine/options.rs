//! The UCI options: one row each, with its declaration and its effect.

use std::env;
use std::fs::File;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use uci::{OptionDecl, OptionKind, OptionValue};

use super::output::{complain, note, set_log};
use super::{Engine, games};
use crate::notation::excerpt;
use crate::notation::variants::Variants;
#[cfg(feature = "tune")]
use crate::search::params::{PARAMS, Param};
use crate::search::{Searcher, Strength};
use crate::tablebase::{MAX_PIECES, Tablebases};

pub(super) const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);
pub(super) const DEFAULT_ELO: u32 = 1500;

/// An effect that fails must leave the old value in force, but for that of `UCI_Variant`.
fn table(engine: &Engine) -> impl Iterator<Item = Setting> + use<> {
    let settings = basics(engine).into_iter().chain(knowledge()).chain(handicaps());
    #[cfg(feature = "tune")]
    let settings = settings.chain(PARAMS.iter().map(|param| {
        let kind = OptionKind::Spin {
            default: param.default.into(),
            min: param.min.into(),
            max: param.max.into(),
        };
        Setting { declaration: OptionDecl::new(param.name, kind), effect: Effect::Param(param) }
    }));
    settings
}

fn basics(engine: &Engine) -> Vec<Setting> {
    let names = games::names(&engine.variants, engine.first_game);
    let mut variant_path = string("VariantPath", read_variants);
    variant_path.declaration.kind = OptionKind::String { default: engine.first_path.clone() };
    vec![
        open_combo("UCI_Variant", engine.first_game.to_string(), names, |engine, name| {
            engine.situation.set_variant(name, &engine.variants)?;
            Ok(games::description(engine.situation.rules()).map_or(Ok(()), note)?)
        }),
        variant_path,
        check("UCI_Chess960", false, |engine, on| engine.situation.set_chess960(on)),
        spin("Hash", Searcher::DEFAULT_HASH, 1..=Searcher::MAX_HASH, |engine, mebibytes| {
            Ok(engine.searcher.lock().set_hash(mebibytes)?)
        }),
        button("Clear Hash", |engine| engine.searcher.lock().clear()),
        spin("Threads", 1, 1..=Searcher::MAX_THREADS, |engine, threads| {
            Ok(engine.searcher.lock().set_threads(threads)?)
        }),
        spin("MultiPV", 1, 1..=500, |engine, lines| {
            engine.lines = lines;
            Ok(())
        }),
        // It only tells the GUI that `go ponder` works.
        check("Ponder", false, |_, _| {}),
        spin("Move Overhead", DEFAULT_OVERHEAD.as_millis() as usize, 0..=5000, |engine, millis| {
            engine.overhead = Duration::from_millis(millis as u64);
            Ok(())
        }),
        // Many GUIs keep a spin in 32 signed bits.
        spin("Seed", 0, 0..=i32::MAX as usize, |engine, seed| {
            engine.searcher.lock().set_seed((seed > 0).then_some(seed as u64));
            Ok(())
        }),
        string("Debug Log File", |_, path| {
            let open = |path: &str| {
                let file = File::options().append(true).create(true).open(path);
                file.with_context(|| format!("cannot open {}", excerpt(path)))
            };
            path.map(open).transpose().map(set_log)
        }),
    ]
}

fn read_variants(engine: &mut Engine, path: Option<&str>) -> Result<()> {
    let Some(path) = path else {
        engine.variants = Variants::default();
        return Ok(());
    };
    engine.variants = Variants::open(Path::new(path))?;
    let refused = engine.variants.games().filter(|(_, refusal)| refusal.is_some()).count();
    let loaded = engine.variants.games().count() - refused;
    note(format_args!(
        "games loaded: {loaded}, refused: {refused} ('steeplechase variants' says why)"
    ))?;
    engine.situation.set_files(&engine.variants)
}

fn knowledge() -> Vec<Setting> {
    vec![
        string("EvalFile", |engine, path| {
            let loaded = engine.searcher.lock().set_network(path.map(Path::new));
            loaded.with_context(|| format!("cannot load {}", excerpt(path.unwrap_or_default())))
        }),
        string("SyzygyPath", |engine, folders| {
            let mut paths: Vec<_> = folders.into_iter().flat_map(env::split_paths).collect();
            paths.retain(|path| !path.as_os_str().is_empty());
            let mut found = Tablebases::find(&paths);
            let errors = std::mem::take(&mut found.errors);
            for error in &errors {
                complain(format_args!("cannot read the Syzygy tables: {error}"))?;
            }
            if errors.is_empty() || found.files > 0 {
                let files = engine.searcher.lock().use_tablebases(found);
                folders.map_or(Ok(()), |_| note(format_args!("found {files} Syzygy files")))?;
            }
            Ok(())
        }),
        spin("SyzygyProbeLimit", MAX_PIECES, 0..=MAX_PIECES, |engine, pieces| {
            engine.searcher.lock().set_probing(|probing| probing.limit = pieces);
            Ok(())
        }),
        spin("SyzygyProbeDepth", 1, 1..=100, |engine, depth| {
            engine.searcher.lock().set_probing(|probing| probing.depth = depth as i32);
            Ok(())
        }),
        check("Syzygy50MoveRule", true, |engine, on| {
            engine.searcher.lock().set_probing(|probing| probing.counts_fifty_moves = on);
        }),
        check("UCI_ShowWDL", false, |engine, on| engine.shows_chances = on),
    ]
}

fn handicaps() -> Vec<Setting> {
    let top = Strength::MAX_LEVEL as usize;
    let ratings = Strength::MIN_ELO as usize..=Strength::MAX_ELO as usize;
    vec![
        spin("Skill Level", top, 0..=top, |engine, level| {
            engine.handicap.by_level = Strength::level(level as u32);
            Ok(())
        }),
        check("UCI_LimitStrength", false, |engine, on| engine.handicap.uses_elo = on),
        spin("UCI_Elo", DEFAULT_ELO as usize, ratings, |engine, rating| {
            engine.handicap.by_elo = Strength::elo(rating as u32);
            Ok(())
        }),
    ]
}

pub(super) fn declarations(engine: &Engine) -> Vec<OptionDecl> {
    table(engine).map(|setting| setting.declaration).collect()
}

/// Obeys `setoption`.
pub(super) fn set(engine: &mut Engine, name: &str, value: Option<&str>) -> Result<()> {
    let Setting { declaration, effect } = table(engine)
        .find(|setting| setting.declaration.is_named(name))
        .with_context(|| format!("unknown option '{}': 'uci' lists them", excerpt(name)))?;
    match (effect, declaration.check(value)) {
        (Effect::Text(apply), _) => apply(engine, value.unwrap_or_default())?,
        (Effect::String(apply), checked) => {
            apply(engine, checked?.to_text().as_deref().filter(|text| !text.is_empty()))?;
        }
        (Effect::Button(apply), _) => apply(engine),
        (Effect::Check(apply), checked) => apply(engine, checked? == OptionValue::Check(true)),
        #[cfg(feature = "tune")]
        (Effect::Param(param), checked) => {
            if let OptionValue::Spin(number) = checked? {
                param.set(number.try_into()?);
            }
        }
        (Effect::Spin(apply), checked) => {
            if let OptionValue::Spin(number) = checked? {
                apply(engine, usize::try_from(number)?)?;
            }
        }
    }
    Ok(())
}

struct Setting {
    declaration: OptionDecl,
    effect: Effect,
}

enum Effect {
    Check(fn(&mut Engine, bool)),
    Spin(fn(&mut Engine, usize) -> Result<()>),
    Button(fn(&mut Engine)),
    #[cfg(feature = "tune")]
    Param(&'static Param),
    /// Takes `None` for the empty string.
    String(fn(&mut Engine, Option<&str>) -> Result<()>),
    /// Takes the value as it was sent, and checks it itself.
    Text(fn(&mut Engine, &str) -> Result<()>),
}

fn check(name: &str, default: bool, apply: fn(&mut Engine, bool)) -> Setting {
    let kind = OptionKind::Check { default };
    Setting { declaration: OptionDecl::new(name, kind), effect: Effect::Check(apply) }
}

fn spin(
    name: &str,
    default: usize,
    range: RangeInclusive<usize>,
    apply: fn(&mut Engine, usize) -> Result<()>,
) -> Setting {
    let [default, min, max] = [default, *range.start(), *range.end()].map(|number| number as i64);
    let kind = OptionKind::Spin { default, min, max };
    Setting { declaration: OptionDecl::new(name, kind), effect: Effect::Spin(apply) }
}

fn button(name: &str, apply: fn(&mut Engine)) -> Setting {
    let kind = OptionKind::Button;
    Setting { declaration: OptionDecl::new(name, kind), effect: Effect::Button(apply) }
}

fn string(name: &str, apply: fn(&mut Engine, Option<&str>) -> Result<()>) -> Setting {
    let kind = OptionKind::String { default: String::new() };
    Setting { declaration: OptionDecl::new(name, kind), effect: Effect::String(apply) }
}

/// A combo that takes more values than it lists.
fn open_combo(
    name: &str,
    default: String,
    choices: Vec<String>,
    apply: fn(&mut Engine, &str) -> Result<()>,
) -> Setting {
    let kind = OptionKind::Combo { default, choices };
    Setting { declaration: OptionDecl::new(name, kind), effect: Effect::Text(apply) }
}
