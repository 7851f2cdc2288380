//! Bit-mask helpers.

/// The positions of a mask's set bits, lowest first.
#[derive(Clone, Copy, Debug)]
pub struct Bits(pub u64);

impl Iterator for Bits {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let size = count(self.0) as usize;
        (size, Some(size))
    }
}

impl ExactSizeIterator for Bits {}

/// For each byte, the positions of its set bits.
static POSITIONS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        let (mut rest, mut found) = (byte, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            found += 1;
        }
        byte += 1;
    }
    table
};

static COUNTS: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// How many bits are set. Portable x86-64 has no instruction for this, and most masks are short.
#[inline(always)]
pub fn count(mask: u64) -> u32 {
    if mask >> 16 != 0 {
        return mask.count_ones();
    }
    u32::from(COUNTS[mask as u8 as usize] + COUNTS[(mask >> 8) as u8 as usize])
}

/// The position of set bit number `n`, which must exist. Short masks take no branch on `n`.
#[inline(always)]
pub fn nth(mask: u64, n: u32) -> u8 {
    if mask >> 16 != 0 {
        return nth_of_long(mask, n);
    }
    let low = u32::from(COUNTS[mask as u8 as usize]);
    let (shift, n) = std::hint::select_unpredictable(n < low, (0, n), (8, n.wrapping_sub(low)));
    shift + POSITIONS[(mask >> shift) as u8 as usize][n as usize & 7]
}

fn nth_of_long(mask: u64, n: u32) -> u8 {
    // Byte `i` of `running` counts the bits of bytes 0 to `i`; those with `n` or fewer are skipped.
    const ONES: u64 = 0x0101_0101_0101_0101;
    let running = u64::from_le_bytes(mask.to_le_bytes().map(|byte| COUNTS[usize::from(byte)]))
        .wrapping_mul(ONES);
    let skipped = ((u64::from(n | 0x80) * ONES - running) >> 7 & ONES).wrapping_mul(ONES) >> 56;
    let shift = skipped as u8 * 8 % 64;
    let before = (running << 8 >> shift) as u8;
    shift + POSITIONS[(mask >> shift) as u8 as usize][usize::from(n as u8 - before) & 7]
}

/// Whether bit `position` is set. Positions past the mask's end are not.
#[inline(always)]
pub fn has(mask: u64, position: u16) -> bool {
    position < 64 && mask >> position & 1 == 1
}

/// Folds a word into a running hash. Not for secrets.
#[inline(always)]
pub fn mix(hash: u64, word: u64) -> u64 {
    let spread = (hash ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    spread ^ spread >> 29
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_agree_with_plain_iteration() {
        for mask in (0..1 << 16).chain([1 << 16, 0xF0F0_0000_1234, u64::MAX]) {
            assert_eq!(count(mask), mask.count_ones());
            for (n, position) in Bits(mask).enumerate() {
                assert_eq!(nth(mask, n as u32), position);
            }
        }
    }
}
