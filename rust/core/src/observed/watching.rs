//! Finding out which cards a move shows, by playing it.

use std::cell::Cell;

use crate::moment::Moment;
use crate::{Card, CardSet, Game, Move, Pile, Seat, Viewer, Witness};

/// What one move showed and reshuffled.
#[derive(Clone, Copy, Default)]
pub struct Watched {
    /// The card that a note on the move is about.
    pub subject: Option<Card>,
    /// Whether that card came from the reshuffle.
    pub follows_reshuffle: bool,
    /// The cards that were shown to the viewer who was asked about.
    pub shown: CardSet,
    pub reshuffled: Option<Pile>,
}

struct Watcher<'a, G> {
    mover: Seat,
    viewer: Viewer,
    has_reshuffled: &'a Cell<bool>,
    watched: Watched,
    game: std::marker::PhantomData<G>,
}

impl<G: Game> Witness<G::Event> for Watcher<'_, G> {
    fn note(&mut self, _actor: Seat, event: impl Fn(Viewer) -> G::Event) {
        let seen_by = |viewer| G::card_in(&mut event(viewer)).and_then(|face| face.card());
        if self.watched.subject.is_none() {
            self.watched.subject = seen_by(Viewer::Seat(self.mover));
            self.watched.follows_reshuffle =
                self.watched.subject.is_some() && self.has_reshuffled.get();
        }
        if let Some(card) = seen_by(self.viewer) {
            self.watched.shown |= card;
        }
    }
}

/// Plays a legal move.
pub fn watch<G: Game>(
    moment: &mut Moment<G>,
    (mover, mv): (Seat, Move<G::Kind>),
    reshuffle: impl Fn(usize, &mut [Card]),
    viewer: Viewer,
) -> Watched {
    let (has_reshuffled, mut reshuffled) = (&Cell::new(false), None);
    let watched = Watched { subject: moment.state.subject(mover, mv), ..Default::default() };
    let mut watcher =
        Watcher::<G> { mover, viewer, has_reshuffled, watched, game: Default::default() };
    let keep = |index, cards: &mut [Card]| {
        reshuffle(index, cards);
        has_reshuffled.set(true);
        reshuffled = Some(cards.iter().copied().collect());
    };
    moment.advance((mover, mv), keep, &mut watcher);
    Watched { reshuffled, ..watcher.watched }
}
