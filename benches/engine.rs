//! Perft, search and evaluation under each rule of play: `cargo bench --bench engine`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use steeplechase::board::{Game, Position};
use steeplechase::notation::fen;
use steeplechase::search::{Control, Limits, Searcher};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const SEARCH_NODES: u64 = 200_000;

fn measure(criterion: &mut Criterion, game: &str, position: Position) {
    let mut group = criterion.benchmark_group(game);
    group.sample_size(20).throughput(Throughput::Elements(position.perft(4)));
    group.bench_function("perft", |bencher| bencher.iter(|| black_box(&position).perft(4)));

    let (mut searcher, mut limits) = (Searcher::new(), Limits::default());
    limits.nodes = Some(SEARCH_NODES);
    group.throughput(Throughput::Elements(SEARCH_NODES)).bench_function("search", |bencher| {
        bencher.iter(|| {
            searcher.clear();
            searcher.search(&Game::new(position), &limits, &Control::new(), |_| {})
        });
    });
    group.throughput(Throughput::Elements(1)).bench_function("evaluation", |bencher| {
        bencher.iter(|| searcher.evaluate(black_box(&position)));
    });
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().configure_from_args();
    for game in ["chess", "dynamic", "filesharing", "nimble", "nimble-practice", "nimble-duck"] {
        measure(&mut criterion, game, fen::read(game.parse()?, KIWIPETE)?);
    }
    criterion.final_summary();
    Ok(())
}
