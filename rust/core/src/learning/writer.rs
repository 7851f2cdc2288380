//! Writing an observation. The code that fills it in also names its fields, so the two agree.

use crate::{CardSet, Seat, Seats};

/// A named part of an observation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// Its dimensions.
    pub shape: Vec<usize>,
}

/// Zeroed bytes, to be read as signed, that are handed out field by field.
pub struct Writer<'a> {
    rest: &'a mut [u8],
    fields: Option<&'a mut Vec<Field>>,
}

impl<'a> Writer<'a> {
    /// What stands for a card that is there, but unknown: −1.
    pub const UNKNOWN: u8 = u8::MAX;

    pub(super) fn new(bytes: &'a mut [u8], fields: Option<&'a mut Vec<Field>>) -> Self {
        Writer { rest: bytes, fields }
    }

    /// The next field's bytes.
    #[inline(always)]
    pub fn field<const N: usize>(&mut self, name: &'static str, shape: [usize; N]) -> &'a mut [u8] {
        if let Some(fields) = &mut self.fields {
            fields.push(Field { name, shape: shape.to_vec() });
        }
        let (field, rest) = std::mem::take(&mut self.rest).split_at_mut(shape.iter().product());
        self.rest = rest;
        field
    }

    /// A field of these numbers.
    #[inline(always)]
    pub fn numbers<const N: usize>(&mut self, name: &'static str, numbers: [u8; N]) {
        self.field(name, [N]).copy_from_slice(&numbers);
    }

    /// A field with 1 at this place, if there is one.
    #[inline(always)]
    pub fn one_of(&mut self, name: &'static str, size: usize, place: Option<usize>) {
        self.field(name, [size])[place.unwrap_or(0)] = place.is_some().into();
    }

    /// A field with 1 for these seats.
    #[inline(always)]
    pub fn seats(&mut self, name: &'static str, players: u8, seats: Seats) {
        Self::spread(seats.mask(), self.rest);
        self.field(name, [players.into()]);
    }

    /// A field with 1 for this seat, if there is one.
    #[inline(always)]
    pub fn seat(&mut self, name: &'static str, players: u8, seat: Option<Seat>) {
        self.one_of(name, players.into(), seat.map(Seat::index));
    }

    /// Writes one bit to each of the first eight bytes, as far as there are any.
    #[inline(always)]
    pub fn spread(bits: u8, bytes: &mut [u8]) {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let own_bits = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
        overwrite(bytes, ((own_bits + 0x7F * ONES) >> 7 & ONES).to_le_bytes());
    }

    /// A field with the number of cards of each rank, from the ace up.
    #[inline(always)]
    pub fn rank_counts(&mut self, name: &'static str, ranks: usize, cards: CardSet) {
        // A rank is four bits of the mask, and they are all counted at once.
        const PAIRS: u64 = 0x5555_5555_5555_5555;
        const FOURS: u64 = 0x3333_3333_3333_3333;
        let pairs = cards.mask() - (cards.mask() >> 1 & PAIRS);
        let counts = (pairs & FOURS) + (pairs >> 2 & FOURS);
        let one_to_a_byte = |eight: u64| {
            let fours = (eight | eight << 16) & 0x0000_FFFF_0000_FFFF;
            let twos = (fours | fours << 8) & 0x00FF_00FF_00FF_00FF;
            ((twos | twos << 4) & 0x0F0F_0F0F_0F0F_0F0F).to_le_bytes()
        };
        overwrite(self.rest, one_to_a_byte(counts & 0xFFFF_FFFF));
        overwrite(&mut self.rest[8..], one_to_a_byte(counts >> 32));
        self.field(name, [ranks]);
    }
}

/// One wide store beats a loop of unknown length. It may put zeros on the zeros of later fields.
#[inline(always)]
fn overwrite(bytes: &mut [u8], new: [u8; 8]) {
    match bytes.first_chunk_mut() {
        Some(first) => *first = new,
        None => bytes.iter_mut().zip(new).for_each(|(byte, new)| *byte = new),
    }
}
