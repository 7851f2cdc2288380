//! What one viewer may know of an Alfred position.

use std::hint::select_unpredictable;
use std::iter::successors;

use serde::Serializer;

use super::legality::Choices;
use super::piles::Piles;
use super::rules::Rules;
use super::state::Alfred;
use crate::present::{listed, named};
use crate::{Card, CardSet, Faces, Game, Seat, Seats, Viewer};

/// Answers questions about a position with what its viewer may know, and gives no way to the
/// position itself.
#[derive(Clone, Copy)]
pub struct View<'a> {
    state: &'a Alfred,
    viewer: Viewer,
    recall: bool,
}

impl<'a> View<'a> {
    pub(super) fn new(state: &'a Alfred, viewer: Viewer, recall: bool) -> Self {
        View { state, viewer, recall: recall || viewer == Viewer::Referee }
    }

    /// The options in force.
    pub fn rules(&self) -> &'a Rules {
        &self.state.rules
    }

    /// The viewer's seat, if they have one.
    pub fn seat(&self) -> Option<Seat> {
        self.viewer.seat()
    }

    /// The top card of each pile.
    pub fn piles(&self) -> impl ExactSizeIterator<Item = Card> {
        (0..self.rules().piles).map(|pile| self.state.piles.top(pile))
    }

    /// The cards under a pile's top card, top first.
    pub fn buried(&self, top: Card) -> impl Iterator<Item = Card> {
        let below =
            |card: &Card| Some(self.state.covered[card.index()]).filter(|next| next != card);
        successors(Some(top), below).skip(1)
    }

    /// How many cards a seat has left.
    pub fn stack_size(&self, seat: Seat) -> u8 {
        self.state.stack(seat).len()
    }

    /// A seat's stack, top first, with `None` for each card that the viewer does not know.
    #[inline(always)]
    pub fn stack(&self, seat: Seat) -> impl ExactSizeIterator<Item = Option<Card>> {
        let known = self.known();
        self.state.stack(seat).iter().map(move |card| select_unpredictable(known.contains(card), Some(card), None))
    }

    /// The mover's card, if the viewer sees it.
    pub fn top_card(&self) -> Option<Card> {
        let mover = self.state.current()?;
        self.viewer.glimpse(mover, self.state.stack(mover).top())
    }

    /// The sum to match, while one stands.
    pub fn target(&self) -> Option<u8> {
        self.state.has_target().then_some(self.state.target)
    }

    /// Who set the target, while one stands.
    pub fn challenger(&self) -> Option<Seat> {
        self.state.has_target().then_some(self.state.challenger)
    }

    /// Failed challenges since a card was last placed.
    pub fn failed_challenges(&self) -> u8 {
        self.state.failures
    }

    /// The cards that lie on the piles.
    pub fn played(&self) -> CardSet {
        self.state.played
    }

    /// The cards whose place the viewer knows.
    pub fn known(&self) -> CardSet {
        if self.recall {
            return self.state.known_to(self.viewer);
        }
        self.top_card().map_or(self.played(), |card| self.played() | card)
    }

    pub(super) fn present<S: Serializer>(self, faces: Faces<'_>, to: S) -> Result<S::Ok, S::Error> {
        let table = || Seats::table(self.rules().players).iter();
        let buried = |top| listed(self.buried(top).map(|card| faces.of(card)));
        let stack = |seat| listed(self.stack(seat).map(|card| faces.of(card)));
        named!(to, "AlfredView", {
            piles: listed(self.piles().map(|card| faces.of(card))),
            stack_sizes: listed(table().map(|seat| self.stack_size(seat))),
            top_card: faces.of(self.top_card()),
            target: self.target(),
            challenger: self.challenger(),
            buried: self.recall.then(|| listed(self.piles().map(buried))),
            stacks: self.recall.then(|| listed(table().map(stack))),
        })
    }

    pub(super) fn pile_index(&self) -> &'a Piles {
        &self.state.piles
    }

    pub(super) fn choices(&self, rank: u8) -> Choices {
        self.state.choices(rank)
    }

    pub(super) fn matches(&self, rank: u8) -> u16 {
        self.state.matches(rank)
    }
}
