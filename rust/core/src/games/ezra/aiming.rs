//! A bot's choice among face-down cards: which to snap, to look at and to switch.

use super::appraisal::{Appraisal, CURIOSITY};
use super::choices::Power;
use super::hand::Position;
use super::moves::{Kind, Move};
use super::powers::Aim;

impl Appraisal<'_> {
    pub(super) fn is_sure_snap(&self, at: Position) -> bool {
        self.view.card_at(at).is_some_and(|card| self.view.goes_on_discard(card))
    }

    pub(super) fn answer_window(&self) -> Move {
        let mut best = (Move::bare(Kind::Decline), -f32::EPSILON);
        if !self.view.could_snap() {
            return best.0;
        }
        self.view.offer(self.seat, |group| {
            for mv in group.moves().filter(|mv| mv.kind != Kind::Decline) {
                let at = Position::named_by(self.seat, mv);
                if !self.is_sure_snap(at) {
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

    pub(super) fn use_power(&self) -> Move {
        let is_own = |at: Position| at.owner == self.seat;
        let pick_if = |wanted: &dyn Fn(Position) -> Option<f32>| {
            let best = self.best_aim(Kind::Pick, |at| wanted(at).unwrap_or(f32::MIN));
            best.filter(|&(_, merit)| merit > f32::MIN).map(|(mv, _)| mv)
        };
        let gain = |theirs, own| self.worth(own) - self.worth(theirs);
        let looks = self.view.power() == Some(Power::LookSwitch);
        let pays = |theirs| {
            let is_blind = self.view.power() == Some(Power::Switch);
            let is_enough = |(worst, _)| !is_blind || gain(theirs, worst) > CURIOSITY * self.spread;
            !is_own(theirs) && self.worst_own().is_some_and(is_enough)
        };
        let wanted = match (self.view.power(), self.view.picks()) {
            (Some(Power::Peek | Power::Spy | Power::Look), _) => pick_if(&|at| {
                (!self.is_known(at)).then(|| if is_own(at) { f32::MAX } else { -self.total(at.owner) })
            }),
            (_, []) if self.view.aim() == Aim::Own => {
                let has_target = self.rivals().iter().any(|rival| self.cards_of(rival).any(pays));
                pick_if(&|at| has_target.then(|| self.worth(at)))
            }
            (_, []) => pick_if(&|at| pays(at).then(|| -self.worth(at))),
            (_, &[first]) if is_own(first) => {
                pick_if(&|at| Some(gain(at, first)).filter(|&gain| !is_own(at) && (looks || gain > 0.0)))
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
