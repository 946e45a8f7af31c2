use std::collections::HashSet;

use super::*;

fn finish(mut setup: Placement) -> Placement {
    while let Some(&ply) = setup.choices().first() {
        setup = setup.after(ply);
    }
    setup
}

#[test]
fn every_jockey_sequence_is_legal_and_ends_in_its_own_array() {
    let mut layer = vec![(Placement::start(), Position::start(JOCKEY))];
    for _ in 0..8 {
        let next = |(setup, jockey): (Placement, Position)| {
            assert_eq!(setup.choices().len(), jockey.legal_moves().len());
            jockey.legal_moves().into_iter().map(move |mv| {
                let text = coordinate::write(&jockey, mv, Default::default());
                (setup.after(setup.read(&text).unwrap()), jockey.after(mv))
            })
        };
        layer = layer.into_iter().flat_map(next).collect();
    }
    assert_eq!(layer.len(), 17_280);
    let (mut arrays, mut with_rights) = (HashSet::new(), 0);
    for (setup, jockey) in layer {
        let setup = finish(setup);
        let array = setup.array().unwrap();
        assert_eq!(*setup.for_search(&Game::new(array)).unwrap().position(), jockey);
        arrays.insert(jockey.key());
        with_rights += usize::from(array.castling_rooks().next().is_some());
    }
    // The second figure is Cute Chess's.
    assert_eq!((arrays.len(), with_rights), (2_700, 972));
}

#[test]
fn any_legal_plies_can_be_finished_and_read_back_from_their_fens() {
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..200 {
        let mut setup = Placement::start();
        for _ in 0..16 {
            let read = Placement::from_draft(&fen::read_draft(Rules::CHESS, &setup.fen()).unwrap())
                .unwrap();
            assert_eq!(read.ranks, setup.ranks);
            setup = setup.after(*setup.plies().choose(&mut chance).unwrap());
        }
        for color in Color::ALL {
            let bishops =
                setup.array().unwrap().as_chess().unwrap().board().of(color, Role::Bishop);
            assert_eq!((bishops & Bitboard::DARK_SQUARES).count(), 1);
        }
    }
}

#[test]
fn a_ply_is_rated_for_its_own_side() {
    let kings_apart = |array: &Position| {
        let [white, black] = Color::ALL.map(|color| array.king(color).unwrap().file());
        100 * (white - black)
    };
    let mut setup = Placement::start();
    for best in ["K@h1", "K@h8"] {
        let ply =
            setup.plies().into_iter().max_by_key(|&ply| setup.rate(ply, kings_apart)).unwrap();
        assert_eq!(ply.to_string(), best);
        setup = setup.after(ply);
    }
}
