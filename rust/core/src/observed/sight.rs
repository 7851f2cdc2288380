//! A game as one viewer saw it: the notes that they could have kept.

use super::frame::watch;
use super::game::Observed;
use super::observable::Observable;
use crate::search::Random;
use crate::{Card, CardSet, Face, History, Holding, Line, Log, Misuse, Seat, Viewer};

/// How many deals stand for the cards that a bot's seat saw and nobody noted.
const BELIEFS: usize = 15;

impl<G: Observable> Observed<G> {
    /// A dealt game with notes of exactly the cards that `viewer` saw.
    pub fn of(game: &History<G>, viewer: Viewer) -> Self {
        Self::noting(game, viewer, |_, _, card| card.into()).scored_like(game)
    }

    /// The game up to `ply`, with notes of only the cards that `viewer` had seen by then, and all
    /// that any note says of those.
    pub fn seen_by(&self, viewer: Viewer, ply: usize) -> Option<Self> {
        if self.is_score_pad() {
            return self.at(ply);
        }
        let noted = self.now.ledger.hindsight(&self.reshuffles);
        let whole = self.complete(&mut Random::new(0, 0)).at(ply)?;
        let seen = Self::noting(&whole, viewer, |pool, place, _| noted[pool][place]);
        Some(if ply == self.ply() { seen.scored_like(self) } else { seen })
    }

    /// Whole games that an active seat may have seen, for a bot to judge by.
    pub fn beliefs(&self, seat: Seat, seed: u128) -> Result<Vec<History<G>>, Misuse> {
        let seen = self.seen_by(Viewer::Seat(seat), self.ply());
        let is_noted = |seen: &Self| {
            seen.state().in_hand(seat).iter().all(|card| seen.now.ledger.piece(card).is_pinned())
        };
        let seen = seen.filter(is_noted).ok_or(Misuse::NotNoted(seat.index()))?;
        let mut random = Random::new(seed, seen.now.moment.trail.hash());
        Ok((0..BELIEFS).map(|_| seen.complete(&mut random)).collect())
    }

    /// Everyone hears the scores.
    fn scored_like(mut self, game: &impl Log) -> Self {
        if let (None, Some(outcome)) = (self.outcome, game.outcome()) {
            let scores = outcome.scores.of_table(crate::Rules::players(self.state().rules()));
            let entered =
                self.enter(&scores.iter().map(|&score| score.into()).collect::<Vec<_>>(), None);
            debug_assert!(entered.is_ok());
        }
        self
    }

    /// `face` is given a card's pool, its place there, and the card.
    fn noting(
        game: &History<G>,
        viewer: Viewer,
        face: impl Fn(usize, usize, Card) -> Face,
    ) -> Self {
        let (rules, seating, deck) = (game.state().rules(), game.state().seating(), game.deck());
        let mut faces = [Face::UNKNOWN; Card::COUNT];
        let shuffle = |faces: &mut [Face], pool, order: &[Card]| {
            order
                .iter()
                .enumerate()
                .for_each(|(place, &card)| faces[card.index()] = face(pool, place, card));
        };
        shuffle(&mut faces, 0, deck);
        let face_up = &deck[G::turned_up(rules, seating, deck)];
        let noted = face_up.iter().map(|card| faces[card.index()]).collect();
        let mut seen = Observed::deal(*rules, seating, Some(noted), game.number())
            .unwrap_or_else(|error| unreachable!("these cards were dealt: {error}"));
        let (mut told, mut moment): (CardSet, _) =
            (face_up.iter().copied().collect(), game.moment_at(0));
        for (seat, mv) in game.moves() {
            let before = moment.state;
            let (sighting, order) =
                watch(&mut moment, (seat, mv), game.shuffles().reshuffler(), viewer);
            let shown =
                sighting.filter(|sighting| sighting.is_shared).map(|sighting| sighting.card);
            let shown_set: CardSet = shown.into_iter().collect();
            told |= seen.note_hands(&before, viewer, told | shown_set, &faces);
            if let Some(order) = order {
                shuffle(&mut faces, moment.reshuffles, &order);
                told -= order.set();
            }
            told |= shown_set;
            seen.add(seat, Line::Move(mv, shown.map_or(Face::UNKNOWN, |card| faces[card.index()])));
        }
        seen.note_hands(&moment.state, viewer, told, &faces);
        seen
    }

    /// Notes each hand in which `viewer` knows a card that is not `told`, and returns all they know.
    fn note_hands(&mut self, state: &G, viewer: Viewer, told: CardSet, faces: &[Face]) -> CardSet {
        let known = state.known_to(viewer);
        let news = (known - told).filter(|card| faces[card.index()] != Face::UNKNOWN);
        for seat in state.seating().seats().iter().filter(|_| !news.is_empty()) {
            let held = state.held_by(seat);
            let Some(last) = held.iter().rposition(|&card| news.contains(card)) else { continue };
            let listed = if G::HOLDING == Holding::Stack { &held[..=last] } else { &held };
            let face = |&card: &Card| {
                if known.contains(card) { faces[card.index()] } else { Face::UNKNOWN }
            };
            self.add(seat, Line::Has(listed.iter().map(face).collect()));
        }
        known
    }

    fn add(&mut self, seat: Seat, line: Line<crate::Move<G::Kind>>) {
        if let Err(refusal) = self.push((seat, line)) {
            unreachable!("true notes are taken, but these got {}", refusal.code);
        }
    }
}
