//! What a position is worth: by a network where one can play the game, and otherwise by its rules.

mod handcrafted;

use std::sync::Arc;

use crate::board::chess::{self, Men};
use crate::board::fairy::{self, Pieces, Width};
use crate::board::{Move, Position, Rules, Searchable, on_board};
use crate::nnue::{self, MAX_EVALUATION, Network, VariantEvaluator, VariantWeights, Weights};
use handcrafted::Profile;

/// The evaluation of one game, which threads share.
#[derive(Clone)]
pub(crate) enum Evaluation {
    Chess(Arc<Weights>),
    /// The chess network in a game that is like chess, and any variant network that builds on it.
    StandIn(Arc<Weights>, Option<Arc<VariantWeights>>),
    Variant(Arc<VariantWeights>),
    Handcrafted(Arc<Profile>),
}

/// One thread's, along a path of moves.
pub(crate) enum Evaluator {
    Chess(nnue::Evaluator<Men>),
    StandIn(nnue::Evaluator<Pieces<u64>>, Option<VariantEvaluator>),
    Variant(VariantEvaluator),
    Handcrafted(Arc<Profile>),
}

impl Evaluation {
    /// By `network` if a user gave that and it can play the game. If not, by the built-in network
    /// for such games, if there is one.
    pub(crate) fn new(network: &Arc<Network>, rules: Rules) -> Evaluation {
        let given = Some(network).filter(|it| !it.is_embedded());
        let built_in = || Network::embedded_for(&*rules.definition()?);
        (given.and_then(|network| Evaluation::by(network, rules)))
            .or_else(|| Evaluation::by(&built_in()?, rules))
            .unwrap_or_else(|| Evaluation::untrained(rules))
    }

    /// `None` if `network` cannot play the game.
    pub(crate) fn by(network: &Arc<Network>, rules: Rules) -> Option<Evaluation> {
        let weights = |network| Arc::new(Weights::new(network, rules));
        Some(match (network.architecture.variant, rules.definition()) {
            (None, None) => Evaluation::Chess(weights(Arc::clone(network))),
            (None, Some(game)) if game.fits_the_chess_network() => {
                Evaluation::StandIn(weights(Arc::clone(network)), None)
            }
            (_, game) => match Arc::new(VariantWeights::new(network, &*game?)?) {
                own if own.builds_on_chess() => {
                    Evaluation::StandIn(weights(Network::embedded()), Some(own))
                }
                own => Evaluation::Variant(own),
            },
        })
    }

    /// Whether [`Evaluation::new`] made this with no use for a `network` that a user gave.
    pub(crate) fn passes_over(&self, network: &Arc<Network>) -> bool {
        let used = match self {
            Evaluation::Chess(weights) | Evaluation::StandIn(weights, None) => &weights.network,
            Evaluation::StandIn(_, Some(own)) | Evaluation::Variant(own) => &own.network,
            Evaluation::Handcrafted(_) => return !network.is_embedded(),
        };
        !network.is_embedded() && !Arc::ptr_eq(used, network)
    }

    /// With no network that has learnt this game.
    pub(crate) fn untrained(rules: Rules) -> Evaluation {
        let stretched = rules.definition().and_then(|game| Network::stretched_to(&game));
        Evaluation::by(&stretched.unwrap_or_else(Network::embedded), rules).unwrap_or_else(|| {
            let game = rules.definition().expect("the chess network plays all other games");
            Evaluation::Handcrafted(Arc::new(Profile::of(&game)))
        })
    }

    /// An evaluator for paths of up to `plies` moves.
    pub(crate) fn evaluator(&self, plies: usize) -> Evaluator {
        match self.clone() {
            Evaluation::Chess(weights) => Evaluator::Chess(nnue::Evaluator::new(weights, plies)),
            Evaluation::StandIn(weights, own) => Evaluator::StandIn(
                nnue::Evaluator::new(weights, plies),
                own.map(VariantEvaluator::new),
            ),
            Evaluation::Variant(weights) => Evaluator::Variant(VariantEvaluator::new(weights)),
            Evaluation::Handcrafted(profile) => Evaluator::Handcrafted(profile),
        }
    }
}

impl Evaluator {
    /// Starts a path at `position`, which is in play, and evaluates it.
    pub(crate) fn reset(&mut self, position: &Position) -> i32 {
        on_board!(position, it => it.start_path(self))
    }

    #[inline(always)]
    pub(crate) fn has_variant_network(&self) -> bool {
        matches!(self, Evaluator::Variant(_) | Evaluator::StandIn(_, Some(_)))
    }

    /// For the evaluations that follow no path.
    #[inline(always)]
    fn afresh<W: Width>(&mut self, position: &fairy::Position<W>) -> i32 {
        match self {
            Evaluator::Variant(network) => bounded(network.evaluate(position)),
            Evaluator::Handcrafted(profile) => handcrafted::evaluate(position, profile),
            _ => unreachable!("it is another game's"),
        }
    }
}

/// The chess network's `value`, with what any variant network adds to it.
#[inline(always)]
fn corrected(
    value: i32,
    own: &mut Option<VariantEvaluator>,
    position: &fairy::Position<u64>,
) -> i32 {
    bounded(value + own.as_mut().map_or(0, |own| own.evaluate(position)))
}

#[inline(always)]
fn bounded(value: i32) -> i32 {
    value.clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

/// A position that an [`Evaluator`] for its game can follow. Values are for the side to move, in
/// the [network's units](nnue::UNITS_PER_CENTIPAWN).
pub(crate) trait Evaluated: Searchable {
    /// Starts a path here, and evaluates the position.
    fn start_path(&self, evaluator: &mut Evaluator) -> i32;
    /// Steps down the path by `mv`, and writes the new position into `next`.
    fn make(&self, mv: Self::Move, next: &mut Self, evaluator: &mut Evaluator);
    fn unmake(evaluator: &mut Evaluator);
    /// The position must have the pieces that are at the end of the path.
    fn evaluate(&self, evaluator: &mut Evaluator) -> i32;

    /// The position, if it is in one of the 160 games.
    #[inline(always)]
    fn as_chess(&self) -> Option<&chess::Position> {
        None
    }
}

#[inline(always)]
fn of_chess(evaluator: &mut Evaluator) -> &mut nnue::Evaluator<Men> {
    let Evaluator::Chess(network) = evaluator else { unreachable!("it is another game's") };
    network
}

impl Evaluated for chess::Position {
    fn start_path(&self, evaluator: &mut Evaluator) -> i32 {
        of_chess(evaluator).reset(self)
    }

    #[inline(always)]
    fn make(&self, mv: chess::Move, next: &mut Self, evaluator: &mut Evaluator) {
        self.play_into(mv, next, of_chess(evaluator).push());
    }

    #[inline(always)]
    fn unmake(evaluator: &mut Evaluator) {
        of_chess(evaluator).pop();
    }

    #[inline(always)]
    fn evaluate(&self, evaluator: &mut Evaluator) -> i32 {
        of_chess(evaluator).evaluate(self)
    }

    #[inline(always)]
    fn as_chess(&self) -> Option<&chess::Position> {
        Some(self)
    }
}

impl Evaluated for fairy::Position<'_, u64> {
    fn start_path(&self, evaluator: &mut Evaluator) -> i32 {
        let Evaluator::StandIn(network, own) = evaluator else { return evaluator.afresh(self) };
        corrected(network.reset(self), own, self)
    }

    #[inline(always)]
    fn make(&self, mv: Move, next: &mut Self, evaluator: &mut Evaluator) {
        match evaluator {
            Evaluator::StandIn(network, _) => {
                let step = network.push();
                self.play_into(mv, next, step);
                step.find_kings(&next.pieces);
            }
            _ => self.play_into(mv, next, &mut ()),
        }
    }

    #[inline(always)]
    fn unmake(evaluator: &mut Evaluator) {
        if let Evaluator::StandIn(network, _) = evaluator {
            network.pop();
        }
    }

    fn evaluate(&self, evaluator: &mut Evaluator) -> i32 {
        let Evaluator::StandIn(network, own) = evaluator else { return evaluator.afresh(self) };
        corrected(network.evaluate(self), own, self)
    }
}

impl Evaluated for fairy::Position<'_, u128> {
    fn start_path(&self, evaluator: &mut Evaluator) -> i32 {
        self.evaluate(evaluator)
    }

    #[inline(always)]
    fn make(&self, mv: Move, next: &mut Self, _: &mut Evaluator) {
        self.play_into(mv, next, &mut ());
    }

    #[inline(always)]
    fn unmake(_: &mut Evaluator) {}

    fn evaluate(&self, evaluator: &mut Evaluator) -> i32 {
        evaluator.afresh(self)
    }
}

#[cfg(test)]
mod tests;
