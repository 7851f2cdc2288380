//! An Alfred position and how moves change it.

use super::events::Event;
use super::piles::Piles;
use super::rules::Rules;
use super::stack::Stack;
use super::view::View;
use crate::{
    Card, CardSet, Game, Kind, Move, MoveGroup, Outcome, Refusal, Seat, Seating, Seats, Shuffler,
    Viewer, Witness,
};

pub(super) const MAX_PLAYERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Challenge,
    Answer,
    Run,
    Closing,
    Over,
}

/// A position of Alfred.
#[derive(Clone, Copy, Debug)]
pub struct Alfred {
    pub(super) rules: Rules,
    pub(super) seating: Seating,
    pub(super) phase: Phase,
    pub(super) mover: Seat,
    pub(super) piles: Piles,
    /// The sum to match; it means nothing in `Challenge` and `Over`, like `challenger`.
    pub(super) target: u8,
    pub(super) challenger: Seat,
    /// Failed challenges since a card was last placed.
    pub(super) failures: u8,
    /// Every card on a pile.
    pub(super) played: CardSet,
    /// For each placed card, the one that it covers. A pile's first card covers itself.
    pub(super) covered: [Card; Card::COUNT],
    stacks: [Stack; MAX_PLAYERS],
    /// The cards that each player has seen and passed.
    passed: [CardSet; MAX_PLAYERS],
}

impl Alfred {
    #[inline]
    pub(super) fn stack(&self, seat: Seat) -> &Stack {
        &self.stacks[seat.index() % MAX_PLAYERS]
    }

    #[inline]
    fn stack_mut(&mut self, seat: Seat) -> &mut Stack {
        &mut self.stacks[seat.index() % MAX_PLAYERS]
    }

    #[inline]
    pub(super) fn has_target(&self) -> bool {
        matches!(self.phase, Phase::Answer | Phase::Run | Phase::Closing)
    }

    /// Replaces the cards in the stacks.
    pub(super) fn relabel_stacks(&mut self, relabel: impl Fn(Card) -> Card) {
        for (stack, passed) in self.stacks.iter_mut().zip(&mut self.passed) {
            *stack = Stack::new(stack.iter().map(&relabel));
            *passed = passed.map(&relabel);
        }
    }

    #[inline]
    fn place(&mut self, seat: Seat, pile: u8, witness: &mut impl Witness<Event>) {
        let (card, below) = (self.stack(seat).top(), self.piles.top(pile));
        let is_match = self.matches(card.rank()) >> pile & 1 == 1;
        self.stack_mut(seat).remove_top();
        self.piles.cover(pile, card);
        self.covered[card.index()] = below;
        self.played |= card;
        self.failures = 0;
        let was_last = self.stack(seat).len() == 0;
        if is_match {
            witness.note(seat, |_| Event::Matched { pile, card });
            self.phase = match self.phase {
                _ if was_last => Phase::Over,
                Phase::Closing => Phase::Closing,
                _ => Phase::Run,
            };
        } else {
            let target = below.rank() + card.rank();
            witness.note(seat, |_| Event::Challenged { pile, card, target });
            (self.target, self.challenger) = (target, seat);
            self.mover = self.seating.seats().after(seat);
            self.phase = if was_last { Phase::Closing } else { Phase::Answer };
        }
    }

    #[inline]
    fn pass(&mut self, seat: Seat, witness: &mut impl Witness<Event>) {
        let card = self.stack(seat).top();
        witness.note(seat, |viewer| Event::Passed { card: viewer.glimpse(seat, card) });
        self.stack_mut(seat).put_top_under();
        self.passed[seat.index() % MAX_PLAYERS] |= card;
        self.mover = self.seating.seats().after(seat);
        let came_round = self.mover == self.challenger;
        self.phase = match self.phase {
            Phase::Answer if came_round => Phase::Challenge,
            Phase::Closing if came_round => Phase::Over,
            Phase::Challenge | Phase::Run => {
                self.failures += 1;
                if self.is_stalemate() { Phase::Over } else { Phase::Challenge }
            }
            unchanged => unchanged,
        };
    }

    #[inline]
    pub(super) fn is_stalemate(&self) -> bool {
        usize::from(self.failures) == self.seating.seats().len()
    }
}

impl Game for Alfred {
    type Rules = Rules;
    type Event = Event;
    type View<'a> = View<'a>;

    const TITLE: &'static str = "Alfred";
    const KINDS: &'static [Kind] = &[Kind::Pass, Kind::Place];
    const PHASES: &'static [&'static str] = &["challenge", "answer", "run", "closing", "over"];

    fn deal(rules: &Rules, seating: Seating, deck: &[Card]) -> Self {
        let (tops, rest) = deck.split_at(rules.piles.into());
        let mut game = Alfred {
            rules: *rules,
            seating,
            phase: Phase::Challenge,
            mover: seating.starter(),
            piles: Piles::new(tops),
            target: 0,
            challenger: seating.dealer(),
            failures: 0,
            played: tops.iter().copied().collect(),
            covered: [Card::default(); Card::COUNT],
            stacks: Default::default(),
            passed: Default::default(),
        };
        for &top in tops {
            game.covered[top.index()] = top;
        }
        let seats = seating.seats();
        for (first, seat) in seats.clockwise(seating.starter()).enumerate() {
            *game.stack_mut(seat) = Stack::new(rest[first..].iter().step_by(seats.len()).copied());
        }
        game
    }

    #[inline]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    fn seating(&self) -> Seating {
        self.seating
    }

    #[inline]
    fn phase(&self) -> usize {
        self.phase as usize
    }

    #[inline]
    fn active(&self) -> Seats {
        self.current().map_or(Seats::NONE, Seats::only)
    }

    #[inline]
    fn current(&self) -> Option<Seat> {
        (self.phase != Phase::Over).then_some(self.mover)
    }

    #[inline(always)]
    fn offer(&self, seat: Seat, mut emit: impl FnMut(MoveGroup)) {
        let choices = self.choices(self.stack(seat).top().rank());
        emit(MoveGroup::bare(Kind::Pass, choices.may_pass));
        emit(MoveGroup::numbered(Kind::Place, choices.piles.into()));
    }

    fn explain(&self, seat: Seat, mv: Move) -> Refusal {
        self.why_not(self.stack(seat).top(), mv)
    }

    #[inline]
    fn apply(
        &mut self,
        seat: Seat,
        mv: Move,
        _shuffler: &mut impl Shuffler,
        witness: &mut impl Witness<Event>,
    ) {
        match mv.kind {
            Kind::Place => self.place(seat, mv.number as u8, witness),
            _ => self.pass(seat, witness),
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Over).then(|| self.score())
    }

    #[inline]
    fn view(&self, viewer: Viewer, recall: bool) -> View<'_> {
        View::new(self, viewer, recall)
    }

    #[inline]
    fn known_to(&self, seat: Seat) -> CardSet {
        let known = self.played | self.passed[seat.index() % MAX_PLAYERS];
        if self.current() == Some(seat) { known | self.stack(seat).top() } else { known }
    }
}
