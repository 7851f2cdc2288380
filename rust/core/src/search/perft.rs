//! Counting move sequences, to compare one implementation of the rules with another.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Game, History};

/// The number of sequences of `depth` moves by the current player. A game that ends sooner counts
/// as none. Once `stop` is set it returns early, with a count that means nothing.
pub fn perft<G: Game>(game: &History<G>, depth: usize, stop: &AtomicBool) -> u64 {
    // Depth first on a stack of our own, since Ezra's lines have no end.
    let mut pending = vec![(game.position(), depth)];
    let mut count = 0;
    while let Some((position, depth)) = pending.pop() {
        if stop.load(Ordering::Relaxed) {
            break;
        }
        match position.state.current() {
            _ if depth == 0 => count += 1,
            None => {}
            Some(seat) if depth == 1 => {
                position.state.offer(seat, |group| count += group.moves().len() as u64);
            }
            Some(seat) => position.state.offer(seat, |group| {
                let after = |mv| (position.after(seat, mv, game.shuffles()), depth - 1);
                pending.extend(group.moves().map(after));
            }),
        }
    }
    count
}
