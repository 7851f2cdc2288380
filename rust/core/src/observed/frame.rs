//! One moment of an observed game, and what a line does to it.

use std::cell::Cell;

use super::ledger::{Clash, Demand, Ledger, PieceId, Reshuffle};
use super::observable::{Needs, Observable, Premise};
use crate::moment::Moment;
use crate::{
    Card, Face, Faces, Game, Holding, Line, Move, Pile, Rules, Seat, Seating, SetupError,
    Unwatched, Viewer, Witness,
};

/// Why a line is not taken.
#[derive(Clone, Copy, Debug)]
pub enum Objection {
    /// The rules forbid the move whatever the card, or with the card as noted.
    Illegal,
    ShowsNoCard,
    Needs(Needs),
    /// The player has this many cards.
    WrongCount(usize),
    Clash(PieceId, Demand, Clash),
}

/// The card that a move shows to its player.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub card: Card,
    /// Whether the viewer who was asked about sees it too.
    pub is_shared: bool,
    pub follows_reshuffle: bool,
}

struct Watcher<'a, G> {
    mover: Seat,
    viewer: Viewer,
    has_reshuffled: &'a Cell<bool>,
    sighting: Option<Sighting>,
    game: std::marker::PhantomData<G>,
}

impl<G: Game> Witness<G::Event> for Watcher<'_, G> {
    fn note(&mut self, _actor: Seat, event: impl Fn(Viewer) -> G::Event) {
        let seen_by = |viewer| G::card_in(&mut event(viewer)).and_then(|face| face.card());
        self.sighting = self.sighting.or_else(|| {
            let card = seen_by(Viewer::Seat(self.mover))?;
            let follows_reshuffle = self.has_reshuffled.get();
            Some(Sighting { card, is_shared: seen_by(self.viewer).is_some(), follows_reshuffle })
        });
    }
}

/// Plays a legal move, and says what it showed and what it reshuffled.
pub fn watch<G: Game>(
    moment: &mut Moment<G>,
    (mover, mv): (Seat, Move<G::Kind>),
    reshuffle: impl Fn(usize, &mut [Card]),
    viewer: Viewer,
) -> (Option<Sighting>, Option<Pile>) {
    let (has_reshuffled, mut order) = (&Cell::new(false), None);
    let mut watcher =
        Watcher::<G> { mover, viewer, has_reshuffled, sighting: None, game: Default::default() };
    let keep = |index, cards: &mut [Card]| {
        reshuffle(index, cards);
        has_reshuffled.set(true);
        order = Some(cards.iter().copied().collect());
    };
    moment.advance((mover, mv), keep, &mut watcher);
    (watcher.sighting, order)
}

/// The cards of a hand that a note of `count` cards is about.
pub fn noted_cards<G: Game>(state: &G, seat: Seat, count: usize) -> Result<Pile, Objection> {
    let held = state.held_by(seat);
    let fits =
        count == held.len() || G::HOLDING == Holding::Stack && (1..held.len()).contains(&count);
    let first = || held.iter().copied().take(count).collect();
    fits.then(first).ok_or(Objection::WrongCount(held.len()))
}

/// A position on one deal that fits the notes, and what else its cards could be.
#[derive(Clone, Copy)]
pub struct Frame<G> {
    pub moment: Moment<G>,
    pub ledger: Ledger,
}

impl<G: Observable> Frame<G> {
    /// The deal. With no `face_up`, not even the cards that it turns up are known.
    pub fn dealt(
        rules: &G::Rules,
        seating: Seating,
        face_up: Option<&[Face]>,
        number: u32,
    ) -> Result<Self, SetupError> {
        let (mut ledger, mut deck): (_, Pile) =
            (Ledger::new(rules.deck()), rules.deck().iter().collect());
        if let Some(faces) = face_up {
            let first = G::turned_up(rules, seating, &deck).start;
            for (&label, &face) in deck[first..].iter().zip(faces) {
                face.rank().ok_or(SetupError::VagueFaceUp(face))?;
                ledger
                    .demand(label, Demand::Noted(face))
                    .or(Err(SetupError::ImpossibleFaceUp(face)))?;
            }
            if let Some(labels) = ledger.relabel() {
                deck.iter_mut().for_each(|card| *card = labels[card.index()]);
            }
            let (given, turned) = (faces.len(), G::turned_up(rules, seating, &deck).len());
            if given != turned {
                return Err(SetupError::FaceUpCount { given, turned });
            }
        }
        Ok(Frame { moment: Moment::dealt(G::deal(rules, seating, &deck), number), ledger })
    }

    pub fn state(&self) -> &G {
        &self.moment.state
    }

    /// Takes a line whose player may move or is in play. After an objection the frame serves only
    /// to explain it.
    pub fn take(
        &mut self,
        seat: Seat,
        line: &Line<Move<G::Kind>>,
        witness: &mut impl Witness<G::Event>,
    ) -> Result<Option<Reshuffle>, Objection> {
        match *line {
            Line::Move(mv, shown) => self.play(seat, mv, shown, witness),
            Line::Has(ref faces) => {
                let cards = noted_cards(self.state(), seat, faces.len())?;
                for (&label, &face) in cards.iter().zip(faces) {
                    self.demand(label, Demand::Noted(face))?;
                }
                self.relabel();
                Ok(None)
            }
        }
    }

    /// Takes a line that was taken before.
    pub fn retake(&mut self, (seat, line): &(Seat, Line<Move<G::Kind>>)) {
        let taken = self.take(*seat, line, &mut Unwatched);
        debug_assert!(taken.is_ok());
    }

    /// Changes to a deal in which the move is legal, if one fits the notes and `shown`.
    pub fn allow(&mut self, seat: Seat, mv: Move<G::Kind>, shown: Face) -> Result<(), Objection> {
        if let Some(Premise::Among(label, cards)) = self.state().premise(seat, mv) {
            self.demand(label, Demand::Noted(shown))?;
            if !(self.ledger.piece(label).noted.cards() & cards).is_empty() {
                self.demand(label, Demand::Among(cards))?;
            }
            self.relabel();
        }
        self.state().is_legal(seat, mv).then_some(()).ok_or(Objection::Illegal)
    }

    fn play(
        &mut self,
        seat: Seat,
        mv: Move<G::Kind>,
        shown: Face,
        witness: &mut impl Witness<G::Event>,
    ) -> Result<Option<Reshuffle>, Objection> {
        self.allow(seat, mv, shown)?;
        // A reshuffle leaves the cards as they lie, and the ledger forgets which is which.
        let (sighting, order) =
            watch(&mut self.moment.clone(), (seat, mv), |_, _| (), Viewer::Spectator);
        let is_first = sighting.is_some_and(|sighting| sighting.follows_reshuffle);
        let mut ended = order.filter(|_| is_first).map(|order| self.ledger.reshuffle(&order));
        match sighting {
            Some(sighting) => self.take_note(seat, mv, sighting, shown)?,
            None if shown != Face::UNKNOWN => return Err(Objection::ShowsNoCard),
            None => {}
        }
        let reshuffle = |_, order: &mut [Card]| {
            ended.get_or_insert_with(|| self.ledger.reshuffle(order));
        };
        self.moment.advance((seat, mv), reshuffle, witness);
        Ok(ended)
    }

    fn take_note(
        &mut self,
        seat: Seat,
        mv: Move<G::Kind>,
        seen: Sighting,
        shown: Face,
    ) -> Result<(), Objection> {
        self.demand(seen.card, Demand::Noted(shown))?;
        let is_ranked = self.ledger.piece(seen.card).is_pinned();
        self.relabel();
        let needs = match (seen.is_shared, is_ranked) {
            (false, _) => None,
            (true, false) => Some(Needs::Rank),
            (true, true) => self.state().undecided(seat, mv, Faces::Noted(&self.ledger.faces())),
        };
        needs.map_or(Ok(()), |needs| Err(Objection::Needs(needs)))
    }

    fn demand(&mut self, label: Card, demand: Demand) -> Result<(), Objection> {
        let id = self.ledger.piece(label).id;
        self.ledger.demand(label, demand).map_err(|clash| Objection::Clash(id, demand, clash))
    }

    fn relabel(&mut self) {
        if let Some(labels) = self.ledger.relabel() {
            self.moment.state.relabel(|card| labels[card.index()]);
        }
    }
}
