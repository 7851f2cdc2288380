//! Ezra as numbers. `docs/environments.md` has the layout.

use std::hint::select_unpredictable;

use super::hand::Position;
use super::rules::{Power, Rules, Snap, Take};
use super::state::{Ezra, Source};
use super::view::View;
use crate::learning::{ActionBlock, Encodable, Sheet};
use crate::{Card, Kind, Rules as _, Seats};

/// How many slots a hand may come to have: penalties have no cap.
#[inline]
fn slots(rules: &Rules) -> u8 {
    let hands_grow = rules.snap != Snap::None && rules.penalty_cards > 0;
    if hands_grow { 52 + rules.jokers } else { rules.hand_size }
}

impl Encodable for Ezra {
    fn action_blocks(rules: &Rules) -> Vec<ActionBlock> {
        let powers = || rules.deck().iter().filter_map(|card| rules.powers[card.index()]);
        let (has_windows, grabs) = (rules.snap != Snap::None, rules.snap == Snap::Any);
        let block =
            |kind, allowed, numbers| ActionBlock { kind, owners: u8::from(allowed), numbers };
        let aimed = |kind, allowed| ActionBlock {
            owners: u8::from(allowed) * rules.players,
            ..block(kind, allowed, slots(rules))
        };
        vec![
            block(Kind::Call, true, 1),
            block(Kind::Continue, rules.may_play_on, 1),
            block(Kind::Decline, has_windows, 1),
            block(Kind::Discard, true, 1),
            block(Kind::Draw, true, 1),
            block(Kind::End, rules.may_play_on, 1),
            block(Kind::Give, grabs, slots(rules)),
            aimed(Kind::Grab, grabs),
            block(Kind::Peek, rules.looks() > 0, rules.hand_size),
            aimed(Kind::Pick, powers().next().is_some()),
            block(Kind::Skip, true, 1),
            block(Kind::Snap, has_windows, slots(rules)),
            block(Kind::Swap, true, slots(rules)),
            block(Kind::Switch, powers().any(|power| power == Power::LookSwitch), 1),
            block(Kind::Take, rules.take != Take::Never, 1),
        ]
    }

    #[inline(always)]
    fn observe(view: View<'_>, sheet: &mut Sheet<'_>) {
        let rules = view.rules();
        let (players, slots) = (rules.players, usize::from(slots(rules)));
        let face = |card: Option<Card>| {
            let known = card.unwrap_or_default();
            let numbers = [known.rank(), rules.values.of(known) as u8];
            select_unpredictable(card.is_some(), numbers, [Sheet::UNKNOWN, 0])
        };
        let place = |at: Option<&Position>| {
            at.map_or([0, 0], |at| [at.owner.index() as u8 + 1, at.slot + 1])
        };
        let ranks = sheet.field("hand_ranks", [players.into(), slots]);
        let values = sheet.field("hand_values", [players.into(), slots]);
        let peeked = sheet.field("peeked", [players.into(), rules.hand_size.into()]);
        for seat in Seats::table(players).iter() {
            for (slot, card) in view.hand(seat) {
                let cell = seat.index() * slots + usize::from(slot);
                [ranks[cell], values[cell]] = face(card);
            }
            let size = usize::from(rules.hand_size);
            Sheet::spread(view.peeked_slots(seat), &mut peeked[seat.index() * size..][..size]);
        }
        let held = view.held();
        sheet.numbers("held", held.map_or([0, 0], |(_, card)| face(card)));
        sheet.one_of(
            "held_source",
            2,
            held.map(|(source, _)| usize::from(source == Source::Discard)),
        );
        sheet.numbers("discard_top", view.discards().next().map_or([0, 0], |top| face(Some(top))));
        sheet.rank_counts("discards", Card::JOKER.into(), view.discards().collect());
        sheet.numbers("stock_top", view.stock().next().map_or([0, 0], face));
        sheet.numbers("stock_size", [view.stock().len() as u8]);
        sheet.seat("mover", players, view.mover());
        sheet.seat("caller", players, view.caller());
        sheet.seats("last_lap", players, view.lap_seats());
        sheet.one_of("power", Power::ALL.len(), view.power().map(|power| power as usize));
        let picks = [place(view.picks().first()), place(view.picks().get(1))];
        sheet.field("picks", [2, 2]).copy_from_slice(picks.as_flattened());
        sheet.numbers("gap", place(view.gap().as_ref()));
        let turns_left =
            rules.max_turns.map_or(u32::MAX, |limit| limit.saturating_sub(view.turns()));
        sheet.numbers("turns_left", [turns_left.min(i8::MAX as u32) as u8]);
    }

    fn most_moves(rules: &Rules) -> Option<u64> {
        // A turn has a decision, a draw, a discard, three steps of a power, and a grab and a
        // give for each player. A last lap may run past the limit.
        let players = u64::from(rules.players);
        let turns = u64::from(rules.max_turns?) + players;
        Some(players * u64::from(rules.looks()) + turns * (6 + 2 * players))
    }

    fn widest_margin(rules: &Rules) -> u32 {
        let cards = rules.deck().iter().map(|card| u32::from(rules.values.of(card).unsigned_abs()));
        cards.sum::<u32>() + u32::from(rules.caller_bonus.max(rules.caller_penalty))
    }
}
