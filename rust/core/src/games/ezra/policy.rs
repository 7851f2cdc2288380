//! Rules of thumb for Ezra. Margins are counted in spreads, so they suit any card values.

use super::appraisal::{Appraisal, best_by};
use super::hand::Position;
use super::moves::{Kind, Move, MoveGroup};
use super::rules::Power;
use super::state::{Ezra, Phase, Source};
use super::view::View;
use crate::search::{Clue, Random, Strategy};
use crate::{Card, CardSet, Seat};

/// After this many rounds every bot calls and ends the game, however its hand looks.
const PATIENCE: f32 = 16.0;
/// The lead needed to call.
const CALL_MARGIN: f32 = 1.5;
/// The further lead needed for each own card that is a guess.
const GUESS_MARGIN: f32 = 0.5;
/// What it is worth to come to know an own card.
const CURIOSITY: f32 = 0.4;
/// How far below the mean a discard has to be for taking it to beat drawing.
const TAKE_MARGIN: f32 = 0.6;
/// How often, in percent, a beginner fails to recall a card.
const FORGETFULNESS: u32 = 35;
/// How often, in percent, a beginner snaps a card on a hunch.
const HUNCHES: u32 = 3;

impl Strategy for Ezra {
    const PLAYOUTS: u32 = 30_000;

    fn beginner_move(view: View<'_>, seat: Seat, random: &mut Random) -> Move {
        if view.phase() == Phase::Snap && random.chance(HUNCHES) {
            return random.move_of(MoveGroup::numbered(Kind::Snap, view.slots(seat)));
        }
        let forgotten: CardSet = Card::all().filter(|_| random.chance(FORGETFULNESS)).collect();
        Self::sound_move(view.forgetting(forgotten), seat)
    }

    fn sound_move(view: View<'_>, seat: Seat) -> Move {
        let appraisal = Appraisal::new(view, seat);
        match view.phase() {
            Phase::Peek => appraisal.opening_look(),
            Phase::Turn => appraisal.start_turn(),
            Phase::Holding => appraisal.use_held_card(),
            Phase::Power => appraisal.use_power(),
            Phase::Snap => appraisal.answer_window(),
            Phase::Give => own_move(Kind::Give, appraisal.worst_own().unwrap_or_default().0),
            Phase::Decision | Phase::Over => appraisal.decide(),
        }
    }

    fn is_worth_searching(view: View<'_>, seat: Seat, mv: Move) -> bool {
        match (view.phase(), mv.kind) {
            (Phase::Peek, _) => false,
            // Search alone could put off the end for ever.
            (Phase::Turn | Phase::Decision, _) => !Appraisal::new(view, seat).is_out_of_patience(),
            (_, Kind::Snap | Kind::Grab) => is_sure_snap(view, Position::named_by(seat, mv)),
            _ => true,
        }
    }

    fn clues(&self, seat: Seat, mv: Move, note: impl FnMut(Card, Clue)) {
        self.infer(seat, mv, note);
    }
}

fn own_move(kind: Kind, at: Position) -> Move {
    Move::numbered(kind, at.slot)
}

fn is_sure_snap(view: View<'_>, at: Position) -> bool {
    view.card_at(at).is_some_and(|card| view.goes_on_discard(card))
}

impl Appraisal<'_> {
    fn is_out_of_patience(&self) -> bool {
        self.rounds >= PATIENCE
    }

    fn worst_own(&self) -> Option<(Position, f32)> {
        best_by(self.own_cards(), |at| self.worth(at))
    }

    /// The legal move of one kind whose card has the highest merit.
    fn best_aim(&self, kind: Kind, merit: impl Fn(Position) -> f32) -> Option<(Move, f32)> {
        let mut best = None;
        self.view.offer(self.seat, |group| {
            if group.kind == kind {
                let moves = best.map(|(mv, _)| mv).into_iter().chain(group.moves());
                best = best_by(moves, |mv| merit(Position::named_by(self.seat, mv)));
            }
        });
        best
    }

    /// The near row first, as people do.
    fn opening_look(&self) -> Move {
        let nearest = self.best_aim(Kind::Peek, |at| at.slot.into());
        nearest.map_or(Move::bare(Kind::Peek), |(mv, _)| mv)
    }

    fn start_turn(&self) -> Move {
        let allows = |kind| self.view.allows(self.seat, kind);
        let kind = if allows(Kind::Call) && self.is_ready_to_call() {
            Kind::Call
        } else if allows(Kind::Take) && (self.wants_discard() || !allows(Kind::Draw)) {
            Kind::Take
        } else if allows(Kind::Draw) {
            Kind::Draw
        } else {
            Kind::Skip
        };
        Move::bare(kind)
    }

    fn is_ready_to_call(&self) -> bool {
        let guesses = self.own_cards().filter(|&at| !self.is_known(at)).count() as f32;
        let doubt = CALL_MARGIN * (1.0 - self.rounds / PATIENCE) + GUESS_MARGIN * guesses;
        self.is_out_of_patience() || self.lead() >= doubt * self.spread
    }

    fn decide(&self) -> Move {
        let is_behind = self.lead() < -GUESS_MARGIN * self.spread;
        Move::bare(if is_behind && !self.is_out_of_patience() { Kind::Continue } else { Kind::End })
    }

    fn wants_discard(&self) -> bool {
        let Some(top) = self.view.discards().next() else { return false };
        let margin = TAKE_MARGIN * self.spread;
        self.value(top) < self.mean - margin
            && self.best_swap(top).is_some_and(|(_, gain)| gain > margin)
    }

    /// What the seat could snap off its own hand after discarding `card`, which is `not` there.
    fn follow_up(&self, card: Card, not: Option<Position>) -> f32 {
        if !self.view.rules().discarder_may_snap {
            return 0.0;
        }
        let others = self.own_cards().filter(|&at| Some(at) != not);
        let twins =
            others.filter_map(|at| self.view.card_at(at)).filter(|c| c.rank() == card.rank());
        twins.map(|twin| self.value(twin)).fold(0.0, f32::max)
    }

    fn best_swap(&self, incoming: Card) -> Option<(Position, f32)> {
        let relief = |at| match self.view.card_at(at) {
            Some(card) => self.value(card) + self.follow_up(card, Some(at)),
            None => self.mean + CURIOSITY * self.spread,
        };
        best_by(self.own_cards(), relief).map(|(at, relief)| (at, relief - self.value(incoming)))
    }

    fn use_held_card(&self) -> Move {
        let discard = Move::bare(Kind::Discard);
        let Some((source, Some(card))) = self.view.held() else { return discard };
        let has_power = source == Source::Stock && self.view.rules().powers.of(card).is_some();
        let to_beat = self.follow_up(card, None) + f32::from(has_power) * CURIOSITY * self.spread;
        match self.best_swap(card) {
            Some((at, gain)) if gain > to_beat || !self.view.allows(self.seat, Kind::Discard) => {
                own_move(Kind::Swap, at)
            }
            _ => discard,
        }
    }

    fn answer_window(&self) -> Move {
        let mut best = (Move::bare(Kind::Decline), -f32::EPSILON);
        if !self.view.could_snap() {
            return best.0;
        }
        self.view.offer(self.seat, |group| {
            for mv in group.moves().filter(|mv| mv.kind != Kind::Decline) {
                let at = Position::named_by(self.seat, mv);
                if !is_sure_snap(self.view, at) {
                    continue;
                }
                // After a grab the worst own card goes to the rival, who is rid of the other.
                let gain = match (mv.kind, self.worst_own()) {
                    (Kind::Grab, Some((_, worst))) => 2.0 * worst - self.worth(at),
                    _ => self.worth(at),
                };
                if gain > best.1 {
                    best = (mv, gain);
                }
            }
        });
        best.0
    }

    fn use_power(&self) -> Move {
        let is_own = |at: Position| at.owner == self.seat;
        let pick_if = |wanted: &dyn Fn(Position) -> Option<f32>| {
            let best = self.best_aim(Kind::Pick, |at| wanted(at).unwrap_or(f32::MIN));
            best.filter(|&(_, merit)| merit > f32::MIN).map(|(mv, _)| mv)
        };
        let gain = |theirs, own| self.worth(own) - self.worth(theirs);
        let looks = self.view.power() == Some(Power::LookSwitch);
        let wanted = match (self.view.power(), self.view.picks()) {
            (Some(Power::Peek | Power::Spy), _) => {
                pick_if(&|at| (!self.is_known(at)).then(|| -self.total(at.owner)))
            }
            (_, []) => pick_if(&|at| {
                let pays = |(worst, _)| looks || gain(at, worst) > CURIOSITY * self.spread;
                (!is_own(at) && self.worst_own().is_some_and(pays)).then(|| -self.worth(at))
            }),
            (_, &[first]) if is_own(first) => {
                pick_if(&|at| Some(gain(at, first)).filter(|&gain| looks || gain > 0.0))
            }
            (_, &[first]) => pick_if(&|at| {
                Some(gain(first, at)).filter(|&gain| is_own(at) && (looks || gain > 0.0))
            }),
            (_, &[first, second, ..]) => {
                let pays = is_own(second) && gain(first, second) > 0.0
                    || is_own(first) && gain(second, first) > 0.0;
                pays.then_some(Move::bare(Kind::Switch))
            }
        };
        wanted.unwrap_or(Move::bare(Kind::Skip))
    }
}
