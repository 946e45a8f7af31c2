//! Where the rules of a game depart from chess.

use crate::board::fairy::{Definition, Region, Side};
use crate::board::{Color, FIFTY_MOVES, Payoff, Rank, Role, Size, Square};

/// The rules that are no piece's own, in sentences, as far as they differ from chess.
pub(crate) fn departures(game: &Definition) -> Vec<String> {
    let (goals, mut all) = (&game.goals, Vec::new());
    let mut add = |applies: bool, sentence: String| all.extend(applies.then_some(sentence));
    let outcome = |payoff| ["loses", "draws", "wins"][payoff as usize];
    for color in Color::ALL {
        let name = color.fold_wb("White", "Black");
        if let Some(flag) = &goals.flag {
            let bearers: Vec<_> =
                game.army.iter().filter(|it| flag.bearers[color].has(it.role)).collect();
            let bearer = if let [only] = bearers[..] { &only.spec.name } else { "piece" };
            let pieces = match flag.count {
                0 | 1 => format!("one {bearer}"),
                count => format!("{count} {bearer}s"),
            };
            let zone = listed(flag.zones[color], game.size);
            add(flag.zones[color].any(), format!("{name} wins by bringing {pieces} to {zone}."));
        }
        let checks = game.usual_checks()[color as usize];
        add(goals.counts_checks, format!("{name} wins with check number {checks}."));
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
                true => format!("{name} {what} {}.", listed(zone, game.size)),
                false => format!("{name} {never}."),
            };
            add(has_promoters && zone != usual, sentence);
        }
        let is_like_chess =
            game.has_king && game.flips.is_none() && game.army.get(Role::Pawn).is_some();
        add(
            !has_promoters && is_like_chess && game.size == Size::CHESS,
            format!("No piece of {name}'s promotes: see pawnTypes."),
        );
        add(
            has_promoters && choices != ["knight", "bishop", "rook", "queen"],
            match choices[..] {
                [] => format!("{name} has nothing to promote to: see promotionPieceTypes."),
                _ => format!("{name} promotes to: {}.", choices.join(", ")),
            },
        );
    }
    let flag = goals.flag.as_ref();
    add(flag.is_some_and(|it| it.allows_reply), "The other side gets one more move.".into());
    add(flag.is_some_and(|it| it.must_be_safe), "The piece must be safe there.".into());
    add(
        goals.checkmate != Payoff::Loss,
        format!("The side that is mated {}.", outcome(goals.checkmate)),
    );
    add(
        goals.stalemate != Payoff::Draw,
        format!("The side that is stalemated {}.", outcome(goals.stalemate)),
    );
    add(!game.may_check, "No move may give check.".into());
    add(game.must_capture, "A side that can capture must do so.".into());
    add(game.castling.is_none() || game.start.castling.is_empty(), "Nobody castles.".into());
    add(
        goals.draws.move_limit != Some(FIFTY_MOVES),
        goals.draws.move_limit.map_or("No limit on idle moves ends the game.".into(), |plies| {
            format!("The fifty-move rule is one of {} moves.", plies / 2)
        }),
    );
    add(
        goals.draws.repetitions != Some(3),
        goals.draws.repetitions.map_or("A repetition does not end the game.".into(), |count| {
            format!("A position that occurs {count} times ends the game.")
        }),
    );
    super::families::sentences(game, |zone| listed(zone, game.size))
        .into_iter()
        .for_each(|sentence| add(true, sentence));
    for piece in game.army.iter() {
        add(
            !piece.spec.arises,
            format!("The {} never reaches the board: see startFen.", piece.spec.name),
        );
    }
    for piece in game.army.iter().filter(|piece| piece.spec.has_pooled_moves(game.size)) {
        add(
            true,
            format!(
                "As in Fairy-Stockfish, the {} has more moves than {} means: each of its rides and \
                 hops reaches all of its squares on that line.",
                piece.spec.name, piece.spec.betza
            ),
        );
    }
    all
}

/// Whole ranks by number, and other squares by name.
fn listed(zone: Region, size: Size) -> String {
    let is_whole =
        |rank| size.files().iter().all(|&file| zone.contains(Square::from((file, rank))));
    let ranks = size.ranks().iter().filter(|&&rank| is_whole(rank)).map(|it| format!("rank {it}"));
    let others = size.squares().filter(|&it| zone.contains(it) && !is_whole(it.rank()));
    ranks.chain(others.map(|it| it.to_string())).collect::<Vec<_>>().join(" or ")
}
