//! Seeded games and seeded damage.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use touchmove::{
    Move, Position,
    pgn::{GameTree, Nag, NodeId},
};

use crate::{each, positions::Positions, tree};

fn random_tree(start: Position, rng: &mut Xoshiro256PlusPlus) -> GameTree {
    let mut game = GameTree::new(start);
    let mut ids = vec![NodeId::ROOT];
    for _ in 0..60 {
        let parent = if rng.random_bool(0.8) { ids.last() } else { ids.choose(rng) };
        let parent = *parent.unwrap();
        let moves = game.node(parent).unwrap().position().legal_moves();
        let Some(&mv) = moves.choose(rng) else { continue };
        let mut node = game.add(parent, mv).unwrap();
        if rng.random_bool(0.2) {
            node.nags_mut().push(Nag(rng.random()));
        }
        if rng.random_bool(0.2) {
            let words = ["é", "(", "1-0", ";", "%", "[A \"b\"]", "[%clk 0:00:01]", "*", "plan"];
            let words: Vec<_> =
                (0..rng.random_range(0..40)).map(|_| *words.choose(rng).unwrap()).collect();
            node.comments_mut().push(words.join(" "));
        }
        ids.push(node.id());
    }
    game
}

type Contents = (usize, Option<Move>, Position, Vec<Nag>, Vec<String>);

/// Every node with its depth, parents first.
fn contents(game: &GameTree) -> Vec<Contents> {
    let (mut all, mut waiting) = (Vec::new(), vec![(0, game.root())]);
    while let Some((depth, node)) = waiting.pop() {
        let (nags, comments) = (node.nags().to_vec(), node.comments().to_vec());
        all.push((depth, node.played(), *node.position(), nags, comments));
        waiting.extend(game.children(node.id()).map(|child| (depth + 1, child)));
    }
    all
}

#[test]
fn random_trees_survive_being_written_and_read() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for start in Positions::new(2).step_by(7).take(500) {
        let game = random_tree(start, &mut rng);
        assert!(contents(&tree(&game.to_string())) == contents(&game), "{game}");
    }
}

#[test]
fn damaged_games_never_panic_and_what_is_accepted_can_be_written_and_read() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let sound =
        "[Event \"A\"]\n[Result \"1-0\"]\n\n1. e4 {a} (1. d4 $1 d5) e5 ; b\n2. Nf3! 1-0\n\n";
    let noise = b"[]{}()\"\\;%$*-.01/ \r\n\0\xa0\xc2\xbd\xe2\x80e8Q";
    for _ in 0..30_000 {
        let mut text = sound.repeat(2).into_bytes();
        for _ in 0..rng.random_range(1..6) {
            let at = rng.random_range(..text.len());
            let end = (at + rng.random_range(0..4)).min(text.len());
            text.splice(at..end, noise.choose(&mut rng).copied());
        }
        text.truncate(rng.random_range(..2 * text.len()));
        each(&text[..], |game| {
            game.tags().for_each(|tag| drop(tag.value()));
            assert_eq!(game.check().err(), game.to_tree().err());
            if let Ok(read) = game.to_tree() {
                assert_eq!(tree(&read.to_string()).end().position(), read.end().position());
            }
        });
    }
}
