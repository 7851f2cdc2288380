//! Ezra's options, view and events.

use cardrules_core::games::ezra::{
    Event, Ezra, Position, Power, Rules, Snap, Source, Take, Values, View,
};
use cardrules_core::{Card, CardSet, Game, Logged, Seat, Seats};
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, intern};

use super::{Binding, option};
use crate::card::Shared;
use crate::objects::{Cache, Import, Object, build, try_tuple, tuple};

const MODULE: &str = "cardrules.games.ezra";

impl Binding for Ezra {
    fn read_rules(rules: &Object<'_>) -> PyResult<Rules> {
        let jokers: u8 = option(rules, "jokers")?;
        let values: [Option<i8>; Card::COUNT] = by_card(rules, "values")?.extract()?;
        let powers: [Option<String>; Card::COUNT] = by_card(rules, "powers")?.extract()?;
        let power = |name: Option<String>| {
            Power::ALL.into_iter().find(|power| Some(power.name()) == name.as_deref())
        };
        Ok(Rules {
            players: option(rules, "players")?,
            hand_size: option(rules, "hand_size")?,
            peeks: option(rules, "peeks")?,
            jokers,
            values: Values::new(CardSet::deck(jokers.min(2)), |card| values[card.index()]),
            powers: powers.map(power),
            take: match option::<String>(rules, "take")?.as_str() {
                "must_keep" => Take::MustKeep,
                "never" => Take::Never,
                _ => Take::MayReturn,
            },
            snap: match option::<String>(rules, "snap")?.as_str() {
                "any" => Snap::Any,
                "none" => Snap::None,
                _ => Snap::Own,
            },
            first_snap_only: option::<String>(rules, "snap_limit")? == "first",
            discarder_may_snap: option(rules, "discarder_may_snap")?,
            penalty_cards: option(rules, "penalty_cards")?,
            lock_caller: option(rules, "lock_caller")?,
            may_play_on: option(rules, "may_play_on")?,
            empty_hand_calls: option(rules, "empty_hand_calls")?,
            caller_wins_ties: option(rules, "caller_wins_ties")?,
            caller_bonus: option(rules, "caller_bonus")?,
            caller_penalty: option(rules, "caller_penalty")?,
            elimination_score: option(rules, "elimination_score")?,
            stop_at_first_out: option(rules, "stop_at_first_out")?,
            max_turns: option(rules, "max_turns")?,
            max_games: option(rules, "max_games")?,
        })
    }

    fn phase_member(py: Python<'_>, phase: usize) -> PyResult<Object<'_>> {
        static PHASES: Cache<{ Ezra::PHASES.len() }> = Cache::new();
        PHASES.get(py, phase, || build!(py, MODULE, "EzraPhase", (Self::PHASES[phase],)))
    }

    fn view_class() -> &'static Import {
        static CLASS: Import = Import::new(MODULE, "EzraView");
        &CLASS
    }

    fn add_view_fields<'py>(
        py: Python<'py>,
        view: View<'_>,
        fields: &mut Vec<Object<'py>>,
    ) -> PyResult<()> {
        let table = || Seats::table(view.rules().players).iter();
        let held = view.held().map(|(source, card)| held(py, source, card)).transpose()?;
        fields.extend([
            try_tuple(py, table().map(|seat| hand(py, &view, seat)))?,
            try_tuple(py, table().map(|seat| peeked(py, &view, seat)))?,
            view.stock().len().into_bound_py_any(py)?,
            view.discards().next().map(Shared).into_bound_py_any(py)?,
            view.discards().len().into_bound_py_any(py)?,
            view.mover().map(Seat::index).into_bound_py_any(py)?,
            held.into_bound_py_any(py)?,
            view.caller().map(Seat::index).into_bound_py_any(py)?,
            tuple(py, view.last_lap().map(Seat::index))?,
            view.power().map(Power::name).into_bound_py_any(py)?,
            try_tuple(py, view.picks().iter().map(|&at| position(py, at)))?,
            view.gap().map(|at| position(py, at)).transpose()?.into_bound_py_any(py)?,
        ]);
        if view.has_recall() {
            fields.push(tuple(py, view.discards().map(Shared))?);
            fields.push(tuple(py, view.stock().map(|card| card.map(Shared)))?);
        }
        Ok(())
    }

    fn event(py: Python<'_>, Logged { ply, actor, event }: Logged<Event>) -> PyResult<Object<'_>> {
        macro_rules! event {
            ($name:literal $(, $field:expr)*) => {
                build!(py, MODULE, $name, (ply, actor.index() $(, $field)*))
            };
        }
        match event {
            Event::Looked { at, card } => {
                event!("Looked", at.owner.index(), at.slot, card.map(Shared))
            }
            Event::Drew { card } => event!("Drew", card.map(Shared)),
            Event::Took { card } => event!("Took", Shared(card)),
            Event::Swapped { slot, card } => event!("Swapped", slot, Shared(card)),
            Event::Discarded { card } => event!("Discarded", Shared(card)),
            Event::Snapped { at, card, right } => {
                event!("Snapped", at.owner.index(), at.slot, Shared(card), right)
            }
            Event::Declined => event!("Declined"),
            Event::Penalized { slot, card } => event!("Penalized", slot, card.map(Shared)),
            Event::Gave { slot, to } => event!("Gave", slot, to.owner.index(), to.slot),
            Event::Picked { at } => event!("Picked", at.owner.index(), at.slot),
            Event::Switched { first, second } => {
                event!("Switched", position(py, first)?, position(py, second)?)
            }
            Event::Skipped => event!("Skipped"),
            Event::Reshuffled { count } => event!("Reshuffled", count),
            Event::Called { automatic } => event!("Called", automatic),
            Event::Continued => event!("Continued"),
        }
    }
}

/// An option's value for each card, from its card keys.
fn by_card<'py>(rules: &Object<'py>, name: &str) -> PyResult<Object<'py>> {
    build!(rules.py(), "cardrules.engine._card_keys", "by_card", (rules.getattr(name)?,))
}

fn position(py: Python<'_>, at: Position) -> PyResult<Object<'_>> {
    build!(py, MODULE, "Position", (at.owner.index(), at.slot))
}

fn held(py: Python<'_>, source: Source, card: Option<Card>) -> PyResult<Object<'_>> {
    let source = match source {
        Source::Stock => intern!(py, "stock"),
        Source::Discard => intern!(py, "discard"),
    };
    build!(py, MODULE, "Held", (source, card.map(Shared)))
}

fn hand<'py>(py: Python<'py>, view: &View<'_>, seat: Seat) -> PyResult<Object<'py>> {
    static FACE_DOWN: Cache<1024> = Cache::new();
    let slot =
        |(slot, card): (u8, Option<Card>)| build!(py, MODULE, "Slot", (slot, card.map(Shared)));
    let make = || try_tuple(py, view.hand(seat).map(slot));
    match usize::try_from(view.slots(seat)) {
        Ok(slots) if view.hand(seat).all(|(_, card)| card.is_none()) => {
            FACE_DOWN.get(py, slots, make)
        }
        _ => make(),
    }
}

fn peeked<'py>(py: Python<'py>, view: &View<'_>, seat: Seat) -> PyResult<Object<'py>> {
    static SLOTS: Cache<256> = Cache::new();
    let key = view.peeked(seat).map(|slot| 1 << slot).sum();
    SLOTS.get(py, key, || tuple(py, view.peeked(seat)))
}
