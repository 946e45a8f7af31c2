//! What the engine announces: its features, its options, and the boards of its games.

use uci::{OptionDecl, OptionKind};

use crate::board::{Color, Position, Role, Rule};
use crate::engine::games::PLAIN_RULES;
use crate::engine::{Engine, NAME, games, options};
use crate::notation::fen;

const FEATURES: &str = "ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 highlight=1 \
    nps=1 memory=1 smp=1 debug=1 colors=0 draw=0 name=0 sigint=0 egt=\"syzygy\"";

/// The options for which the protocol has commands of its own, or no use.
const UNLISTED: [&str; 7] =
    ["UCI_Variant", "UCI_Chess960", "UCI_ShowWDL", "Ponder", "Hash", "Threads", "SyzygyPath"];

/// The games that XBoard sets up by itself.
const NATIVE: &str = "chess chess960 nocastle crazyhouse losers suicide giveaway atomic 3check shatranj \
    shogi gothic capablanca knightmate caparandom berolina janus seirawan grand spartan xiangqi";

/// The letters of XBoard's pictures, in its order. The king's comes after them.
const PICTURES: &str = "PNBRQFEACWMOHIJGDVLSU";
/// How far on in that order a piece's promoted form is.
const PROMOTED: usize = 11;
/// XBoard takes this picture's piece for a pawn.
const LANCE: usize = 18;

pub(super) fn features(engine: &Engine) -> Vec<String> {
    let options = options::declarations(engine).into_iter();
    let options =
        options.filter(|option| !UNLISTED.contains(&option.name.as_str())).filter_map(option);
    let first = ["done=0".into(), format!("myname=\"{NAME}\" {FEATURES}"), variants(engine)];
    first
        .into_iter()
        .chain(options)
        .chain(["done=1".into()])
        .map(|it| format!("feature {it}"))
        .collect()
}

/// The feature that lists the games. XBoard can show neither a mirrored placement nor a swap.
pub(super) fn variants(engine: &Engine) -> String {
    let mut names = games::names(&engine.variants, engine.first_game);
    let is_hidden = |name: &str| ["jockey", "queenswap", "chess4", "filesharing"].contains(&name);
    names.retain(|name| !is_hidden(name));
    names.splice(..2, ["normal", "fischerandom"].map(String::from));
    format!("variants=\"{}\"", names.join(","))
}

/// A name has no spaces, as some clients would take its second word for its type.
fn option(OptionDecl { name, kind }: OptionDecl) -> Option<String> {
    let control = match kind {
        OptionKind::Check { default } => format!("check {}", u8::from(default)),
        OptionKind::Spin { default, min, max } => format!("spin {default} {min} {max}"),
        OptionKind::Button => "button".into(),
        OptionKind::String { default } => format!("file {}", default.replace('"', "")),
        OptionKind::Combo { .. } => return None,
    };
    Some(format!("option=\"{} -{control}\"", name.replace(' ', "")))
}

/// The name and the value in UCI of an option as the GUI sets it.
pub(super) fn as_in_uci(
    engine: &Engine,
    name: &str,
    value: Option<String>,
) -> (String, Option<String>) {
    let is_meant =
        |option: &OptionDecl| option.name.replace(' ', "").eq_ignore_ascii_case(name.trim());
    match options::declarations(engine).into_iter().find(is_meant) {
        Some(OptionDecl { name, kind: OptionKind::Check { .. } }) => {
            (name, value.map(|text| text.replace('0', "false").replace('1', "true")))
        }
        option => (option.map_or(name.into(), |option| option.name), value),
    }
}

/// The board and the pieces of a game that XBoard has to be taught, and its first position.
pub(super) fn setup(position: &Position) -> Option<String> {
    setup_under(position, None)
}

/// The answer to `variant` may reach XBoard after it has sent a FEN, and then replaces that. It
/// takes another position only with another parent game, so these lines go there and back.
pub(super) fn restoration(position: &Position) -> Vec<String> {
    let is_needed = position.key() != Position::start(position.rules()).key();
    let parents = [Some("normal"), None].into_iter().filter(|_| is_needed);
    parents.filter_map(|parent| setup_under(position, parent)).collect()
}

fn setup_under(position: &Position, parent: Option<&str>) -> Option<String> {
    let rules = position.rules();
    let is_native =
        NATIVE.split(' ').any(|name| name == rules.to_string()) && !rules.needs_a_file();
    (!is_native && (rules.is_defined() || PLAIN_RULES.includes(rules))).then_some(())?;
    let (game, start) = (rules.definition(), Position::orthodox(rules));
    let hands = game.as_ref().and_then(|game| game.hands.as_ref()).filter(|_| rules.has_hands());
    let flips = game.as_ref().and_then(|game| game.flips.as_ref());
    let own_parent = match hands {
        _ if flips.is_some() => "shogi",
        Some(hands) if hands.may_gate => "seirawan",
        Some(hands) if hands.takes_captures => "crazyhouse",
        Some(_) => "bughouse",
        None if game.as_ref().is_some_and(|game| game.blast.is_some()) => "atomic",
        // XBoard knows the name but starts otherwise, and would ask the opponent for any other parent.
        None if rules.to_string() == "courier" => "courier",
        None => "fairy",
    };
    let parent = parent.unwrap_or(own_parent);
    let promoted = |role: Role| flips.and_then(|flips| flips.promotions[role.index()]);
    let at_first: Vec<_> = start.men().map(|(_, man)| man).chain(start.in_hand()).collect();
    let mut kinds: Vec<Role> = match &game {
        Some(game) => game.army.iter().map(|piece| piece.role).collect(),
        None => {
            Role::ALL.into_iter().filter(|it| rules.has(Rule::Nimble) || !it.is_extra()).collect()
        }
    };
    let is_only_promoted = |role: Role| {
        Role::EVERY.into_iter().any(|other| promoted(other) == Some(role))
            && at_first.iter().all(|man| man.origin().unwrap_or(man.role()) != role)
    };
    kinds.retain(|&role| role != Role::King && !is_only_promoted(role));

    let marks_pawns = hands.is_some_and(|hands| hands.marks_promotions()) && flips.is_none();
    let room = if flips.is_some() || marks_pawns { PROMOTED - 1 } else { PICTURES.len() };
    let own_picture =
        |role: Role| PICTURES[..room].find(rules.role_letter(role)).filter(|&it| it != LANCE);
    kinds.sort_by_key(|&role| own_picture(role).is_none());
    let mut table = vec!['.'; PICTURES.len()];
    for &role in &kinds {
        let spare = || (1..room).rfind(|&slot| table[slot] == '.' && slot != LANCE);
        let slot = own_picture(role).or_else(spare)?;
        table[slot] = rules.role_letter(role);
        if promoted(role).is_some() {
            table[slot + PROMOTED] = '+';
        } else if marks_pawns && slot > 0 {
            table[slot + PROMOTED] = '~';
        }
    }
    let has_king = at_first.iter().any(|man| man.role() == Role::King);
    table.push(if has_king { rules.letter(Role::King.of(Color::White)) } else { '.' });

    let table = String::from_iter(table);
    let holds_king = start.in_hand().iter().any(|man| man.role() == Role::King);
    let holdings = hands.map_or(0, |_| kinds.len() + usize::from(holds_king));
    let fields = fen::write(position).replace("[]", "[-]");
    let fields: Vec<_> = fields.split(' ').take(4).collect();
    Some(format!(
        "setup ({table}{}) {}x{}+{holdings}_{parent} {} {} {}",
        table.to_lowercase(),
        rules.files(),
        rules.ranks(),
        fields.join(" "),
        position.halfmoves(),
        position.fullmoves()
    ))
}
