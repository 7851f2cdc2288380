//! Alfred as numbers. `docs/environments.md` has the layout.

use std::hint::select_unpredictable;

use super::rules::Rules;
use super::state::{Alfred, Kind};
use super::view::View;
use crate::learning::{ActionBlock, Encodable, Writer};
use crate::{Card, Seats};

const CARDS: u8 = 52;

impl Encodable for Alfred {
    fn action_blocks(rules: &Rules) -> Vec<ActionBlock<Kind>> {
        vec![
            ActionBlock { kind: Kind::Pass, owners: 1, numbers: 1 },
            ActionBlock { kind: Kind::Place, owners: 1, numbers: rules.piles },
        ]
    }

    #[inline(always)]
    fn observe(view: View<'_>, writer: &mut Writer<'_>) {
        let Rules { players, piles, .. } = *view.rules();
        for (rank, top) in writer.field("piles", [piles.into()]).iter_mut().zip(view.piles()) {
            *rank = top.rank();
        }
        writer.numbers("top_card", [view.top_card().map_or(0, Card::rank)]);
        writer.numbers("target", [view.target().unwrap_or(0)]);
        writer.seat("challenger", players, view.challenger());
        writer.numbers("failed_challenges", [view.failed_challenges()]);
        writer.rank_counts("played", 13, view.played());
        let sizes = writer.field("stack_sizes", [players.into()]);
        Seats::table(players).iter().for_each(|seat| sizes[seat.index()] = view.stack_size(seat));
        // Two players may be all who are left of a larger table.
        let own_stack = writer.field("stack", [(CARDS - piles).div_ceil(2).into()]);
        let Some(seat) = view.seat() else { return };
        for (depth, card) in view.stack(seat).enumerate() {
            own_stack[depth] = select_unpredictable(card.is_some(), card.unwrap_or_default().rank(), Writer::UNKNOWN);
        }
    }

    fn most_moves(rules: &Rules) -> Option<u64> {
        // Between two placements, each player may pass once in answer and fail one challenge.
        Some(u64::from(CARDS) * (2 * u64::from(rules.players) + 1))
    }

    fn widest_margin(rules: &Rules) -> u32 {
        (CARDS - rules.piles).into()
    }
}
