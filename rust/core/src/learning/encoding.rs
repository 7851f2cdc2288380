//! One rule set's actions and observations.

use super::actions::{ActionBlock, ActionSpace};
use super::writer::{Field, Writer};
use crate::{Card, Game, Rules, Seat, Seating, Viewer};

/// More than any observation needs.
const SCRATCH_BYTES: usize = 1 << 14;

/// What a game has to say about itself to be learned.
pub trait Encodable: Game {
    /// Every move that these rules may allow, in the order of their kinds.
    fn action_blocks(rules: &Self::Rules) -> Vec<ActionBlock<Self::Kind>>;

    /// How many of the first phases can come up under these rules.
    fn phase_count(_rules: &Self::Rules) -> usize {
        Self::PHASES.len()
    }

    /// Writes a recall view, in fields whose shapes depend on the rules alone.
    fn observe(view: Self::View<'_>, writer: &mut Writer<'_>);

    /// No game has more moves than this, if the rules make every game end.
    fn most_moves(rules: &Self::Rules) -> Option<u64>;

    /// No two scores of one game differ by more than this.
    fn widest_margin(rules: &Self::Rules) -> u32;
}

/// Turns positions of one rule set into numbers.
pub struct Encoder<G: Encodable> {
    rules: G::Rules,
    actions: ActionSpace<G::Kind>,
    fields: Vec<Field>,
    size: usize,
}

impl<G: Encodable> Encoder<G> {
    /// The encoder for playable rules.
    pub fn new(rules: G::Rules) -> Self {
        let deck: Vec<Card> = rules.deck().iter().collect();
        let any_deal = G::deal(&rules, Seating::full(rules.players()), &deck);
        let (mut scratch, mut fields) = (vec![0; SCRATCH_BYTES], Vec::new());
        write(&any_deal, Seat::default(), &mut Writer::new(&mut scratch, Some(&mut fields)));
        let size = fields.iter().map(|field| field.shape.iter().product::<usize>()).sum();
        Encoder { rules, actions: ActionSpace::new(G::action_blocks(&rules)), fields, size }
    }

    /// The options that it is for.
    pub fn rules(&self) -> &G::Rules {
        &self.rules
    }

    /// The numbered moves.
    pub fn actions(&self) -> &ActionSpace<G::Kind> {
        &self.actions
    }

    /// The parts of an observation, in order.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The length of an observation.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Fills zeroed bytes with what `seat` knows of a position of these rules.
    pub fn observe(&self, state: &G, seat: Seat, observation: &mut [u8]) {
        write(state, seat, &mut Writer::new(observation, None));
    }
}

#[inline(always)]
fn write<G: Encodable>(state: &G, seat: Seat, writer: &mut Writer<'_>) {
    let (players, seating) = (state.rules().players(), state.seating());
    writer.seat("player", players, Some(seat));
    writer.seats("seats", players, seating.seats());
    writer.seat("dealer", players, Some(seating.dealer()));
    writer.seats("active_players", players, state.active());
    writer.one_of("phase", G::phase_count(state.rules()), Some(state.phase()));
    G::observe(state.view(Viewer::Seat(seat), true), writer);
}
