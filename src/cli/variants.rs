//! `steeplechase variants`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::games::rules_in;
use crate::board::fairy::{Definition, PieceSpec, PieceType};
use crate::board::{Position, Rule, Rules};
use crate::notation::variants::Variants;
use crate::notation::{diagram, fen};
use crate::rulebook::{Portrait, departures, is_usual};

const LEGEND: &str = "* moves or captures, o only moves, x only captures, 1 moves from its starting \
                      zone, # is a piece to hop over";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file in the format of Fairy-Stockfish's variants.ini [default: the built-in games]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// The game to draw [default: the file's, if it has only one]
    #[arg(long, value_name = "GAME")]
    variant: Option<String>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let out = &mut io::stdout();
    let is_game =
        |path: &&PathBuf| !path.exists() && path.to_string_lossy().parse::<Rules>().is_ok();
    if let Some(name) = args.file.as_ref().filter(is_game) {
        bail!("there is no such file: to see that game, add --variant before {}", name.display());
    }
    let variants = args.file.as_deref().map(Variants::open).transpose()?;
    if let Some(name) = args.variant {
        return draw(out, rules_in(variants.as_ref(), &name)?);
    }
    let Some(variants) = variants else {
        for (name, caption) in Variants::built_in().captions() {
            writeln!(out, "{name:<16} {}", caption.sentence)?;
        }
        return Ok(());
    };
    let mut loaded = Vec::new();
    for (name, refusal) in variants.games() {
        match refusal {
            Some(cause) => writeln!(out, "refused  {name}: {cause}")?,
            None => writeln!(out, "loads    {name}")?,
        }
        loaded.extend(refusal.is_none().then_some(name));
    }
    let all = variants.games().count();
    writeln!(out, "\nLoaded {} of {all}.", loaded.len())?;
    ensure!(!loaded.is_empty(), "no game of the file can be played");
    match loaded[..] {
        [only] if all == 1 => {
            writeln!(out).map_err(Into::into).and_then(|()| draw(out, variants.rules(only)?))
        }
        _ => Ok(writeln!(out, "Add --variant GAME to see a game's start and its pieces.")?),
    }
}

fn draw(out: &mut impl Write, rules: Rules) -> Result<()> {
    let start = Position::start(rules);
    writeln!(out, "{}\n\n{}\nFen: {}", rules.title(), diagram::draw(&start), fen::write(&start))?;
    let Some(game) = &rules.definition() else { return Ok(()) };
    let captions =
        [Some(&game.caption.sentence).filter(|it| !it.is_empty()), game.caption.credit.as_ref()];
    for sentence in captions.into_iter().flatten().chain(&departures(game)) {
        writeln!(out, "{sentence}")?;
    }
    if rules.needs_a_file() {
        writeln!(out, "\nThis name needs no file: {}", rules.portable())?;
    }
    writeln!(out, "\n{LEGEND}")?;
    let mut pieces: Vec<_> = game.army.iter().collect();
    pieces.sort_by_key(|piece| is_usual(piece));
    for piece in pieces {
        let PieceType { spec: PieceSpec { letter, name, betza, .. }, worth, height, .. } = piece;
        write!(out, "\n{letter}: {name}, {}", if betza.is_empty() { "no moves" } else { betza })?;
        if *worth > 0 {
            write!(out, ", worth about {:.1} pawns", f64::from(*worth) / 100.0)?;
        }
        if rules.has(Rule::Nimble) {
            write!(out, ", height {height}")?;
        }
        write!(out, "\n{}", moves(rules, game, piece))?;
    }
    Ok(())
}

fn moves(rules: Rules, game: &Definition, piece: &PieceType) -> String {
    let portrait = Portrait::of(game, piece);
    diagram::draw_cells(game.size, |square| {
        let sign = match (portrait.moves.contains(square), portrait.captures.contains(square)) {
            _ if square == portrait.square => rules.letter(piece.role.of(portrait.color)),
            _ if portrait.screens.contains(square) => '#',
            (true, true) => '*',
            (true, false) => 'o',
            (false, true) => 'x',
            _ if portrait.first_moves.contains(square) => '1',
            _ => ' ',
        };
        sign.into()
    })
}
