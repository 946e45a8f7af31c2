//! From the settings of the rules that chess lacks to those rules, with a role for each kind of piece.

use shakmaty::ByColor;

use super::{role, roles};
use crate::board::fairy::{Army, Blast, Extinction, Flips, HandRules, Region, Roles};
use crate::board::{Color, Ending, Payoff, Rank, Role, Square};
use crate::notation::variants::kinds::Kind;
use crate::notation::variants::spec::Spec;

pub(super) fn hands(spec: &Spec, army: &Army) -> Option<HandRules> {
    let (own, size) = (&spec.hands, spec.size);
    let named = |key, applies: bool| role(spec, army, Kind::named(key)).filter(|_| applies);
    let zone = |color: Color, role: Role| {
        let Some(piece) = army.get(role) else { return Region::EMPTY };
        Region::of(size, |square| {
            let is_home = size.relative_rank(color, square.rank()) == Rank::First;
            let would_promote = spec.promotion_zones[color].contains(square);
            let suits = match piece.spec.key {
                "pawn" => {
                    (own.pawns_on_first_rank || !is_home)
                        && (own.pawns_in_promotion_zone || !would_promote)
                }
                "rook" => is_home || !own.rooks_on_first_rank,
                _ => true,
            };
            suits && own.zones[color].contains(square) && piece.spec.zones[color].contains(square)
        })
    };
    (own.rules.may_drop || own.rules.may_gate || own.rules.takes_captures).then(|| HandRules {
        urgent: match own.urgent {
            _ if !own.must_drop || !own.rules.may_drop => Roles::default(),
            Some(kind) => role(spec, army, kind).into_iter().collect(),
            None => Role::EVERY.into_iter().collect(),
        },
        file_limit: own
            .undoubled
            .and_then(|kind| Some((role(spec, army, kind)?, own.file_limit as usize))),
        paired: named("bishop", own.pairs_bishops),
        may_not_mate: named("shogiPawn", own.forbids_pawn_mate),
        zones: ByColor::new_with(|color| {
            Role::EVERY.iter().map(|&role| zone(color, role)).collect()
        }),
        files: size
            .files()
            .iter()
            .map(|&file| Region::of(size, |it: Square| it.file() == file))
            .collect(),
        ..own.rules.clone()
    })
}

pub(super) fn flips(spec: &Spec, army: &Army) -> Option<Flips> {
    let mut flips = spec.flips.clone();
    for (&kind, traits) in spec.traits.iter().filter(|(kind, _)| **kind != Kind::KING) {
        if let Some(own) = role(spec, army, kind) {
            flips.promotions[own.index()] = traits.promoted.and_then(|kind| role(spec, army, kind));
        }
    }
    flips.promotions.iter().any(Option::is_some).then_some(flips)
}

pub(super) fn blast(spec: &Spec, army: &Army) -> Option<Blast> {
    let immune = || roles(spec, army, &spec.blast_immune);
    spec.explodes.then(|| Blast {
        immune: immune().collect(),
        sheltered: immune().chain(role(spec, army, Kind::PAWN)).collect(),
    })
}

pub(super) fn extinction(spec: &Spec, army: &Army) -> Option<Extinction> {
    let own = &spec.extinction;
    let in_game =
        |kind: &Option<Kind>| kind.map_or(Some(None), |kind| role(spec, army, kind).map(Some));
    let kinds: Vec<_> = own.kinds.iter().filter_map(in_game).collect();
    let ending = |payoff| match (&kinds[..], own.count) {
        _ if payoff == Payoff::Win => Ending::Giveaway,
        ([None], 1) if army.get(Role::King).is_some() => Ending::BareKing,
        ([Some(Role::King)], 0) if spec.explodes => Ending::Explosion,
        _ => Ending::Extinction,
    };
    // Only an explosion can take a royal piece.
    let result = own.payoff.filter(|_| !own.are_royal || spec.explodes).map(|it| (ending(it), it));
    (result.is_some() || own.are_royal).then_some(Extinction {
        kinds,
        count: own.count as usize,
        opponents_count: own.opponents_count as usize,
        allows_reply: own.allows_reply,
        result,
        are_royal: own.are_royal,
        has_duple_check: own.has_duple_check,
    })
}
