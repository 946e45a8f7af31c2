//! A game in progress.

use serde_json::{Value, json};
use steeplechase::bindings;
use steeplechase::board::{
    Color, Ending, Game, Man, Move, MoveKind, Position, Role, Rules, Square,
};
use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::notation::pgn::{self, Outcome, Reader, Record};
use steeplechase::notation::variants::Variants;
use steeplechase::notation::{fen, san};
use wasm_bindgen::prelude::*;

use crate::to_js;

/// A game, with its tags and the comments on its main line.
#[wasm_bindgen]
pub struct Board(Record);

impl Board {
    fn at(rules: Rules, text: Option<String>) -> Result<Board, JsError> {
        let start = text.map_or(Ok(Position::start(rules)), |text| fen::read(rules, &text))?;
        Ok(Board(Record::new(Game::new(start))))
    }

    pub(crate) fn game(&self) -> &Game {
        &self.0.game
    }

    fn position(&self) -> &Position {
        self.game().position()
    }
}

#[wasm_bindgen]
impl Board {
    /// The game `name`, which `variants` may define, from `text` or else from its start.
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: &str,
        variants: Option<String>,
        text: Option<String>,
    ) -> Result<Board, JsError> {
        let variants = variants.as_deref().map(Variants::read).transpose()?;
        Board::at(variants.unwrap_or_default().rules(name)?, text)
    }

    /// Starts the same game again, from `text` or else from its start.
    pub fn restart(&mut self, text: Option<String>) -> Result<(), JsError> {
        Board::at(self.position().rules(), text).map(|board| *self = board)
    }

    /// The first game of `text`. If its tags name no rules, it has those of this board.
    #[wasm_bindgen(js_name = readPgn)]
    pub fn read_pgn(&mut self, text: &str) -> Result<(), JsError> {
        let entry = Reader::from_text(text).next().ok_or(JsError::new("the PGN has no game"))??;
        let is_named = ["Variant", "Placement"].iter().any(|tag| entry.tags().get(tag).is_some());
        self.0 = if is_named { entry.record() } else { entry.record_as(self.position().rules()) }?;
        Ok(())
    }

    /// The game as PGN.
    pub fn pgn(&self) -> String {
        pgn::write(&self.0)
    }

    /// The name of the game.
    pub fn name(&self) -> String {
        self.position().rules().to_string()
    }

    /// The position.
    pub fn fen(&self) -> String {
        fen::write(self.position())
    }

    /// The position in plain text.
    pub fn diagram(&self) -> String {
        bindings::diagram(self.position())
    }

    /// Whether White is to move.
    #[wasm_bindgen(js_name = isWhitesTurn)]
    pub fn is_whites_turn(&self) -> bool {
        self.position().turn().is_white()
    }

    /// The move number.
    pub fn fullmoves(&self) -> u32 {
        self.position().fullmoves()
    }

    /// Whether the side to move is in check.
    #[wasm_bindgen(js_name = inCheck)]
    pub fn in_check(&self) -> bool {
        self.position().in_check()
    }

    /// Whether set-up plies are still to come.
    #[wasm_bindgen(js_name = inSetup)]
    pub fn in_setup(&self) -> bool {
        self.position().in_setup()
    }

    /// Whether the rules have ended the game.
    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.game().ending().is_some()
    }

    /// Whether they have ended it in the way that `name` says.
    #[wasm_bindgen(js_name = hasEndedBy)]
    pub fn has_ended_by(&self, name: &str) -> bool {
        use Ending::{Checkmate, FiftyMoves, InsufficientMaterial, Repetition, Stalemate};
        let endings = [Checkmate, Stalemate, InsufficientMaterial, Repetition, FiftyMoves];
        let ending = endings.into_iter().find(|ending| ending.to_string() == name);
        ending.is_some_and(|ending| bindings::has_ended_by(self.game(), ending))
    }

    /// The result by the rules, as PGN writes it.
    pub fn result(&self) -> String {
        Outcome::of(self.game()).to_string()
    }

    /// Why the rules have ended the game, in words.
    pub fn ending(&self) -> Option<String> {
        self.game().ending().map(|ending| ending.to_string())
    }

    /// The FEN's letters of the pieces in both hands.
    pub fn held(&self) -> String {
        let rules = self.position().rules();
        self.position().in_hand().into_iter().map(|man| rules.letter(man)).collect()
    }

    /// The number of files.
    pub fn files(&self) -> u8 {
        self.position().rules().files()
    }

    /// The number of ranks.
    pub fn ranks(&self) -> u8 {
        self.position().rules().ranks()
    }

    /// Each piece, under the name of its square.
    pub fn pieces(&self) -> JsValue {
        let rules = self.position().rules();
        let piece =
            |(square, man): (Square, Man)| (square.to_string(), describe_man(rules, man, square));
        to_js(&self.position().men().map(piece).collect())
    }

    /// The legal moves in SAN, with spaces between, as one string crosses to JavaScript fastest.
    pub fn sans(&self) -> String {
        let position = self.position();
        let moves = position.legal_moves().into_iter();
        moves.map(|mv| san::write(position, mv)).collect::<Vec<_>>().join(" ")
    }

    /// Each legal move, described.
    pub fn moves(&self) -> String {
        let moves = self.position().legal_moves().into_iter();
        moves.map(|mv| describe(self.position(), mv)).collect::<Vec<_>>().join("\n")
    }

    /// Each move played, described.
    pub fn history(&self) -> String {
        let plies = self.game().plies();
        plies.map(|(position, mv)| describe(&position, mv)).collect::<Vec<_>>().join("\n")
    }

    /// Plays a move in SAN or coordinates, and describes it.
    pub fn play(&mut self, text: &str) -> Result<String, JsError> {
        let mv = san::read(self.position(), text)?;
        let description = describe(self.position(), mv);
        self.0.game.play(mv)?;
        self.0.outcome = Outcome::of(self.game());
        Ok(description)
    }

    /// Takes back the last move, and describes it.
    pub fn undo(&mut self) -> Option<String> {
        let mv = bindings::take_back(&mut self.0.game)?;
        self.0.comments.remove(&(self.0.game.moves().len() + 1));
        self.0.outcome = Outcome::of(self.game());
        Some(describe(self.position(), mv))
    }

    /// The number of legal sequences of `depth` plies.
    pub fn perft(&self, depth: u8) -> f64 {
        self.position().perft(depth) as f64
    }

    /// Each tag's name and value.
    pub fn tags(&self) -> JsValue {
        let result = self.0.outcome.to_string();
        let own = self.0.tags.iter().filter(|(name, _)| *name != "Result");
        to_js(&json!(own.chain([("Result", &*result)]).collect::<Vec<_>>()))
    }

    /// Sets a tag.
    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), JsError> {
        if name.eq_ignore_ascii_case("Result") {
            self.0.outcome = bindings::read_outcome(value).map_err(|cause| JsError::new(&cause))?;
        } else {
            self.0.tags.set(name, value);
        }
        Ok(())
    }

    /// The comment on the present position.
    pub fn comment(&self) -> Option<String> {
        self.0.comments.get(&self.game().moves().len()).cloned()
    }

    /// Comments on the present position.
    #[wasm_bindgen(js_name = setComment)]
    pub fn set_comment(&mut self, text: String) {
        self.0.comments.insert(self.game().moves().len(), text);
    }
}

fn side(color: Color) -> &'static str {
    color.fold_wb("w", "b")
}

fn kind(rules: Rules, man: Man) -> String {
    rules.letter(man).to_ascii_lowercase().into()
}

fn describe_man(rules: Rules, man: Man, square: Square) -> Value {
    let (square, color) = (square.to_string(), side(man.color()));
    let mut piece =
        json!({ "square": square, "type": kind(rules, man), "color": color, "jumps": man.jumps() });
    if let Some(origin) = bindings::origin(rules, man) {
        piece["promotedFrom"] = kind(rules, origin).into();
    }
    piece
}

/// The fields of a move, with tabs between, as `move.js` reads them.
pub(crate) fn describe(position: &Position, mv: Move) -> String {
    let after = position.play(mv).expect("the move is legal");
    let letter = |role: Option<Role>| {
        role.map_or(String::new(), |role| kind(position.rules(), role.of(Color::Black)))
    };
    let mover = mv.dropped().or_else(|| position.man_at(mv.from()).map(Man::role));
    let turned = || after.man_at(mv.to()).map(Man::role).filter(|_| mv.drops_promoted());
    let flag = match mv.kind() {
        MoveKind::Castle if mv.to() > mv.from() => "k",
        MoveKind::Castle => "q",
        MoveKind::EnPassant => "e",
        MoveKind::PawnJump => "j",
        MoveKind::PawnSwap => "s",
        MoveKind::Drop if !position.in_setup() => "d",
        MoveKind::Pass => "-",
        _ => "",
    };
    [
        san::write(position, mv),
        coordinate::write(position, mv, Castling::Usual),
        side(position.turn()).into(),
        letter(mover),
        letter(position.captured(mv)),
        letter(mv.promotion().or_else(turned)),
        letter(mv.gated()),
        mv.from().to_string(),
        bindings::landing(position, mv).to_string(),
        flag.into(),
        fen::write(position),
        fen::write(&after),
    ]
    .join("\t")
}
