//! Crazy Eights as numbers. `docs/environments.md` has the layout.

use super::rules::Rules;
use super::state::{CrazyEights, Kind};
use super::view::View;
use crate::learning::{ActionBlock, Encodable, Writer};
use crate::{CardSet, Rules as _, Scoring, Seats};

const CARDS: u8 = 52;

impl Encodable for CrazyEights {
    fn action_blocks(_rules: &Rules) -> Vec<ActionBlock<Kind>> {
        let blocks = [(Kind::Draw, 1), (Kind::Name, 4), (Kind::Pass, 1), (Kind::Play, CARDS)];
        blocks.map(|(kind, numbers)| ActionBlock { kind, owners: 1, numbers }).to_vec()
    }

    #[inline(always)]
    fn observe(view: View<'_>, writer: &mut Writer<'_>) {
        let rules = view.rules();
        let mut cards = |name, cards: CardSet| {
            let bytes = writer.field(name, [CARDS.into()]).chunks_mut(8);
            bytes.zip(cards.mask().to_le_bytes()).for_each(|(bytes, bits)| Writer::spread(bits, bytes));
        };
        cards("hand", view.seat().map_or(CardSet::EMPTY, |seat| view.hand(seat)));
        cards("discards", view.discards().collect());
        writer.numbers("top_rank", [view.discards().next().map_or(0, |card| card.rank())]);
        writer.one_of("suit", 4, view.suit().map(|suit| suit as usize));
        let sizes = writer.field("hand_sizes", [rules.players.into()]);
        Seats::table(rules.players).iter().for_each(|seat| sizes[seat.index()] = view.hand_size(seat) as u8);
        writer.numbers("stock_size", [view.stock().len() as u8]);
        writer.numbers("clockwise", [view.is_clockwise().into()]);
        let [draws, owed, passes] = view.counts();
        writer.numbers("draws", [draws]);
        writer.numbers("owed", [owed]);
        writer.numbers("passes", [passes]);
        writer.numbers("plays_left", [(rules.max_turns - view.plays()).min(i8::MAX as u32) as u8]);
    }

    fn most_moves(rules: &Rules) -> Option<u64> {
        // A card that is played may be named and drawn again, and any move starts a round of passes.
        let moves = 3 * u64::from(rules.max_turns) + u64::from(CARDS);
        Some(moves * (u64::from(rules.players) + 2))
    }

    fn widest_margin(rules: &Rules) -> u32 {
        Self::worth(rules, rules.deck()).unsigned_abs()
    }
}
