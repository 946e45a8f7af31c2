//! Where the rules of a game depart from chess.

use super::text::{Text, side, verb};
use crate::board::fairy::{Castling, Definition, PieceSpec, Region, Side};
use crate::board::{Color, FIFTY_MOVES, File, Payoff, Rank, Role, Size};

/// The rules that are no piece's own, in sentences, as far as they differ from chess.
pub(crate) fn departures(game: &Definition) -> Vec<String> {
    let mut text = Text { game, sentences: Vec::new() };
    for color in Color::ALL {
        text.goals_of(color);
        text.pawns_of(color);
    }
    text.changed_rules();
    text.families();
    text.surprises();
    text.sentences
}

impl Text<'_> {
    fn goals_of(&mut self, color: Color) {
        let (game, name) = (self.game, side(color));
        if let Some(flag) = &game.goals.flag {
            let bearers: Vec<_> =
                game.army.iter().filter(|it| flag.bearers[color].has(it.role)).collect();
            let bearer = if let [only] = bearers[..] { &only.spec.name } else { "piece" };
            let pieces = match flag.count {
                0 | 1 => format!("one {bearer}"),
                count => format!("{count} {bearer}s"),
            };
            let zone = self.squares(flag.zones[color]);
            self.add(
                flag.zones[color].any(),
                format!("{name} wins by bringing {pieces} to {zone}."),
            );
        }
        let checks = game.usual_checks()[color as usize];
        self.add(game.goals.counts_checks, format!("{name} wins with check number {checks}."));
    }

    fn pawns_of(&mut self, color: Color) {
        let (game, name) = (self.game, side(color));
        let choices: Vec<&str> =
            game.side(color).promotions.iter().map(|&it| &*game.army[it].spec.name).collect();
        let has_promoters = game.army.iter().any(|piece| game.promotes(piece.role, color));
        let Side { promotion_zone, double_steps, triple_steps, .. } = *game.side(color);
        for (zone, usual, what, never) in [
            (promotion_zone, Some(game.size.last_rank), "promotes on", "never promotes"),
            (double_steps, Some(Rank::Second), "has a double step from", "has no double step"),
            (triple_steps, None, "has a triple step from", "has no triple step"),
        ] {
            let usual = usual.map(|rank| game.size.relative_rank(color, rank));
            let usual = Region::of(game.size, |square| Some(square.rank()) == usual);
            let sentence = match zone.any() {
                true => format!("{name} {what} {}.", self.squares(zone)),
                false => format!("{name} {never}."),
            };
            self.add(has_promoters && zone != usual, sentence);
        }
        let is_like_chess =
            game.has_king && game.flips.is_none() && game.army.get(Role::Pawn).is_some();
        self.add(
            !has_promoters && is_like_chess && game.size == Size::CHESS,
            format!("No piece of {name}'s promotes: see pawnTypes."),
        );
        self.add(
            has_promoters && choices != ["knight", "bishop", "rook", "queen"],
            match choices[..] {
                [] => format!("{name} has nothing to promote to: see promotionPieceTypes."),
                _ => format!("{name} promotes to: {}.", choices.join(", ")),
            },
        );
    }

    fn changed_rules(&mut self) {
        let (game, goals) = (self.game, &self.game.goals);
        let flag = goals.flag.as_ref();
        self.add(flag.is_some_and(|it| it.allows_reply), "The other side gets one more move.");
        self.add(flag.is_some_and(|it| it.must_be_safe), "The piece must be safe there.");
        self.add(
            goals.checkmate != Payoff::Loss,
            format!("The side that is mated {}.", verb(goals.checkmate)),
        );
        let (own, other) = (verb(goals.stalemate), verb(-goals.stalemate));
        let stalemate = match goals.stalemate_counts_pieces {
            true => format!(
                "A stalemated side {own} if it has fewer pieces, and {other} if it has more."
            ),
            false => format!("The side that is stalemated {own}."),
        };
        self.add(goals.stalemate != Payoff::Draw, stalemate);
        self.add(!game.may_check, "No move may give check.");
        self.add(game.must_capture, "A side that can capture must do so.");
        match game.castling.as_ref().filter(|_| !game.start.castling.is_empty()) {
            Some(&Castling { king_files: [right, left], .. }) => self.add(
                (right, left, game.size.last_file) != (File::G, File::C, File::H),
                format!("A king that castles goes to the {left}-file or the {right}-file."),
            ),
            None => self.add(true, "Nobody castles."),
        }
        self.add(
            goals.draws.move_limit != Some(FIFTY_MOVES),
            goals
                .draws
                .move_limit
                .map_or("No limit on idle moves ends the game.".into(), |plies| {
                    format!("The fifty-move rule applies after {} moves.", plies / 2)
                }),
        );
        self.add(
            goals.draws.repetitions != Some(3),
            goals.draws.repetitions.map_or("A repetition does not end the game.".into(), |count| {
                format!("A position that occurs {count} times ends the game.")
            }),
        );
    }

    /// What the game's author may not have meant.
    fn surprises(&mut self) {
        let game = self.game;
        for piece in game.army.iter().filter(|piece| !piece.spec.arises) {
            let name = &piece.spec.name;
            self.sentences.push(format!("The {name} never reaches the board: see startFen."));
        }
        for color in Color::ALL {
            let zone = game.side(color).double_steps;
            let pawns = game.start.men().filter(|&(_, man)| man == Role::Pawn.of(color));
            let in_zone: Vec<bool> = pawns.map(|(square, _)| zone.contains(square)).collect();
            self.add(
                zone.any() && !in_zone.is_empty() && !in_zone.contains(&true),
                format!(
                    "No pawn of {0}'s starts where it has a double step: see doubleStepRegion{0}.",
                    side(color)
                ),
            );
        }
        for piece in game.army.iter().filter(|piece| piece.spec.strides.has_lame_ride) {
            let PieceSpec { name, betza, .. } = &piece.spec;
            self.sentences
                .push(format!("A rider cannot be lame, so the {name} ignores the n of {betza}."));
        }
        for piece in game.army.iter().filter(|piece| piece.spec.has_pooled_moves(game.size)) {
            self.sentences.push(format!(
                "As in Fairy-Stockfish, the {} has more moves than {} means: each of its rides and \
                 hops reaches all of its squares on that line.",
                piece.spec.name, piece.spec.betza
            ));
        }
    }
}
