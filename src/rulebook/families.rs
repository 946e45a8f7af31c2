//! The rules that chess lacks, in sentences.

use super::text::{Text, side, verb};
use crate::board::fairy::{Extinction, Flips, HandRules, Pass, Region, Tiebreak};
use crate::board::{Color, Payoff, Role};

impl Text<'_> {
    pub(super) fn families(&mut self) {
        let game = self.game;
        self.add(!game.has_king && game.royalty().is_none(), "There is no check.");
        game.goals.extinction.iter().for_each(|rules| self.extinction(rules));
        game.hands.iter().for_each(|rules| self.hands(rules));
        game.flips.iter().for_each(|rules| self.flips(rules));
        if let Some(blast) = &game.blast {
            self.add(
            true,
            "A capture blows up the capturer, and every piece next to that square but the pawns.",
        );
            self.add(
                !blast.immune.is_empty(),
                format!("No explosion harms the {}.", self.names(blast.immune)),
            );
        }
        for piece in game.army.iter() {
            let name = &piece.spec.name;
            self.add(piece.spec.spares_its_kind, format!("No {name} can take another {name}."));
            if let Some(zones) =
                piece.spec.steps_aside_from.filter(|zones| zones.white.on(game.size) != game.board)
            {
                self.add(
                    true,
                    format!(
                        "The {name} steps aside only from its own {}.",
                        self.squares(zones.white.on(game.size))
                    ),
                );
            }
        }
        let must_stay_mobile = game.army.iter().any(|piece| piece.spec.must_stay_mobile);
        self.add(must_stay_mobile, "No piece may stop where it could never move again.");
        self.add(
            !game.kings_may_face,
            "The kings may not face each other with nothing between them.",
        );
        self.endings();
    }

    fn extinction(&mut self, rules: &Extinction) {
        let names = match rules.kinds.contains(&None) {
            true => "piece".into(),
            false => self.names(rules.kinds.iter().flatten().copied().collect()),
        };
        if let Some((_, payoff)) = rules.result {
            let left = match rules.count {
                0 => format!("no {names}"),
                1 => format!("only one {names}"),
                count => format!("only {count} of its {names}s"),
            };
            self.add(true, format!("A side that has {left} left {}.", verb(payoff)));
            self.add(
                rules.allows_reply,
                "It gets one move to do the same to the other side, and play on.",
            );
        }
        let which = if rules.count == 0 { "A side's last" } else { "Each" };
        self.add(rules.are_royal, format!("{which} {names} can be checked and mated."));
        self.add(
            rules.are_royal && rules.has_duple_check,
            "A side with several must keep one of them safe.",
        );
    }

    fn hands(&mut self, rules: &HandRules) {
        self.add(rules.takes_captures, "A piece that you take goes to your hand.");
        self.add(rules.marks_promotions(), "A promoted piece gets there as what it was before.");
        self.add(
            rules.may_gate,
            "When a piece first leaves the back rank, one from your hand may take its square.",
        );
        if !rules.may_drop {
            return;
        }
        self.add(
            true,
            "In place of a move, you may drop a piece from your hand on an empty square.",
        );
        let urgent = self.names(rules.urgent);
        let is_any = self.game.army.iter().all(|piece| rules.urgent.has(piece.role));
        self.add(
            !urgent.is_empty(),
            format!("You must drop any {} that you can.", if is_any { "piece" } else { &urgent }),
        );
        for color in Color::ALL {
            let zone: Region = rules.zones[color].iter().flat_map(Region::squares).collect();
            self.add(
                zone != self.game.board,
                format!("{} drops only on {}.", side(color), self.squares(zone)),
            );
        }
        if let Some((role, limit)) = rules.file_limit {
            let name = self.name(role).to_owned();
            self.add(
                true,
                format!("No {name} may be dropped on a file that has {limit} of yours."),
            );
        }
        self.add(rules.may_drop_promoted, "A piece may be dropped promoted.");
        self.add(rules.paired.is_some(), "Your bishops must end up on both colours of squares.");
        self.add(!rules.may_check, "A drop may not give check.");
        self.add(rules.may_not_mate.is_some(), "A side that mates by dropping a pawn loses.");
    }

    fn flips(&mut self, rules: &Flips) {
        let pair = |role: Role| {
            Some(format!("{} to {}", self.name(role), self.name(rules.promotions[role.index()]?)))
        };
        let pairs: Vec<_> = self.game.army.iter().filter_map(|piece| pair(piece.role)).collect();
        let (duty, how) = (
            if rules.are_mandatory { "must" } else { "may" },
            if rules.need_a_capture { "captures" } else { "moves" },
        );
        let zone = self.game.side(Color::White).promotion_zone;
        let place = if zone == self.game.board {
            String::new()
        } else {
            format!(" to or from its own {}", self.squares(zone))
        };
        self.add(
            true,
            format!("A piece {duty} promote when it {how}{place}: {}.", pairs.join(", ")),
        );
        self.add(rules.can_demote, "A promoted piece turns back in the same way.");
    }

    fn endings(&mut self) {
        let (game, goals) = (self.game, &self.game.goals);
        let (repetition, payoff) = (goals.repetition, verb(goals.repetition.payoff));
        let who = if repetition.is_for_white { "White" } else { "the side to move" };
        self.add(repetition.payoff != Payoff::Draw, format!("After a repetition, {who} {payoff}."));
        self.add(
            repetition.forbids_perpetual_check,
            "A side that repeats with a check at every move loses.",
        );
        self.add(repetition.forbids_chasing, "A side that repeats by chasing one piece loses.");
        self.sentences.extend(goals.tiebreak.map(|tiebreak| match tiebreak {
            Tiebreak::Odds(color) => format!("{} wins what would be a draw.", side(color)),
            Tiebreak::MorePieces => "The side with more pieces wins what would be a draw.".into(),
            Tiebreak::Points => "The points of janggi decide what would be a draw.".into(),
        }));
        for color in Color::ALL {
            let (name, pass) = (side(color), game.side(color).pass);
            self.add(pass == Pass::Always, format!("{name} may pass."));
            self.add(pass == Pass::InStalemate, format!("{name} passes if it has no move."));
            let wing = match goals.castling_wins.map_or([false; 2], |wings| wings[color]) {
                [false, false] => continue,
                [true, true] => "",
                [is_king_side, _] => {
                    if is_king_side {
                        " kingside"
                    } else {
                        " queenside"
                    }
                }
            };
            self.add(true, format!("{name} wins by castling{wing}, and loses once it cannot."));
        }
        let is_opposite = game.castling.as_ref().is_some_and(|castling| castling.is_opposite);
        self.add(is_opposite, "The sides may not castle on the same wing.");
    }
}
