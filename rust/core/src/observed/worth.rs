//! The least and the most that a partly known hand could be worth.

use std::ops::RangeInclusive;

use super::ledger::Ledger;
use super::suits::dealt_by;
use crate::{Card, CardSet};

/// Unknown cards from more pools than make this many ways to count them are taken as of one pool,
/// which can only widen the range.
const MOST_COUNTS: usize = 256;

/// The tokens of one pool that no note has claimed, and how many of them the hand has.
struct Share {
    tokens: CardSet,
    count: usize,
}

impl Ledger {
    /// The range of `worth`, which adds up rank by rank, over all deals that fit the notes.
    pub fn worths(&self, hand: &[Card], worth: impl Fn(CardSet) -> i32) -> RangeInclusive<i32> {
        let hand: CardSet = hand.iter().map(|&label| self.token_of(label)).collect();
        let each = worth(Card::default().into());
        let only_counts = worth(self.deck) == each * self.deck.len() as i32;
        if only_counts && self.deck.iter().all(|card| worth(card.into()) == each) {
            return worth(hand)..=worth(hand);
        }
        let pinned = self.tokens(|piece| piece.is_pinned());
        let shares = self.shares(hand - pinned, pinned);
        let loose = shares.iter().fold(CardSet::EMPTY, |all, share| all | share.tokens);
        // By how many unknown cards have been taken from each share, as digits of one number.
        let mut ranges = vec![None; counts(&shares)];
        ranges[0] = Some((0, 0));
        for rank in 1..=Card::JOKER {
            let (cards, mut next) = (CardSet::of_rank(rank), vec![None; ranges.len()]);
            let mut alone = (cards & self.deck).iter().map(|card| worth(card.into()));
            let first = alone.next();
            let telling = if alone.all(|each| Some(each) == first) { 1 } else { usize::MAX };
            for taken in subsets(loose & cards) {
                let held = taken | (hand & pinned & cards);
                let ways = self.suits.ways(rank).take(telling);
                let worths = ways.map(|way| worth(held.map(|t| dealt_by(way, t))));
                let (low, high) =
                    worths.fold((i32::MAX, i32::MIN), |r, w| (r.0.min(w), r.1.max(w)));
                for (count, range) in ranges.iter().enumerate() {
                    if let (Some((least, most)), Some(count)) =
                        (range, counted(&shares, count, taken))
                    {
                        let (a, b): &mut (i32, i32) =
                            next[count].get_or_insert((i32::MAX, i32::MIN));
                        (*a, *b) = ((least + low).min(*a), (most + high).max(*b));
                    }
                }
            }
            ranges = next;
        }
        let (least, most) = ranges.pop().flatten().unwrap_or_default();
        least..=most
    }

    fn shares(&self, mut unknown: CardSet, pinned: CardSet) -> Vec<Share> {
        let mut shares = Vec::new();
        while let Some(token) = unknown.iter().next() {
            let pool = self.pieces[token.index()].id.pool;
            let tokens = self.tokens(|piece| piece.id.pool == pool) - pinned;
            shares.push(Share { tokens, count: (unknown & tokens).len() });
            unknown -= tokens;
        }
        if counts(&shares) <= MOST_COUNTS {
            return shares;
        }
        let merged =
            |a: Share, b: Share| Share { tokens: a.tokens | b.tokens, count: a.count + b.count };
        shares.into_iter().reduce(merged).into_iter().collect()
    }
}

fn counts(shares: &[Share]) -> usize {
    shares.iter().fold(1, |product, share| product.saturating_mul(share.count + 1))
}

/// `count` with these tokens added, unless the hand has no room for them.
fn counted(shares: &[Share], mut count: usize, taken: CardSet) -> Option<usize> {
    let mut unit = 1;
    for share in shares {
        let more = (taken & share.tokens).len();
        if count / unit % (share.count + 1) + more > share.count {
            return None;
        }
        count += more * unit;
        unit *= share.count + 1;
    }
    Some(count)
}

fn subsets(cards: CardSet) -> impl Iterator<Item = CardSet> {
    let members =
        move |mask: usize| cards.iter().enumerate().filter(move |(n, _)| mask >> n & 1 == 1);
    (0..1 << cards.len()).map(move |mask| members(mask).map(|(_, card)| card).collect())
}
