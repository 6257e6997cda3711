//! Conversion of a generator's 64-bit words to faces. Seeded results depend on every detail here,
//! so none of it may change.

use rand_core::Rng;

use super::sum::Dice;

/// The dice that share a word use at most this many bits, so under 1 word in 256 is redrawn.
const SHARED_BITS: u32 = 56;
/// Bounds the rejection loop, so that a degenerate generator cannot hang the caller.
const MAX_REDRAWS: u32 = 64;

impl Dice {
    /// Rolls each die once, passes its face to `on_face`, and returns the sum plus the constant.
    ///
    /// Multiplying a word by the number of sides leaves a face in the high half of the product, and
    /// the remaining randomness in the low half (Brackett-Rozinsky and Lemire's batched ranged
    /// integers).
    #[inline(always)]
    pub(super) fn roll_each(
        self,
        rng: &mut (impl Rng + ?Sized),
        mut on_face: impl FnMut(u16),
    ) -> i32 {
        let (sides, mut total, mut remaining) = (u64::from(self.sides), self.bonus, self.count());
        // Dice from a house rule are not constants, so the commonest counts are specialized.
        match remaining {
            1 => return total + roll_batch(sides, 1, u16::BITS, rng, on_face),
            2 => return total + roll_batch(sides, 2, u16::BITS, rng, on_face),
            _ => {}
        }
        let bits = u64::BITS - sides.leading_zeros();
        while remaining > 0 {
            let count =
                if remaining * bits <= SHARED_BITS { remaining } else { SHARED_BITS / bits };
            total += roll_batch(sides, count, bits, rng, &mut on_face);
            remaining -= count;
        }
        total
    }
}

/// Rolls `count` dice from one word, and returns their sum. `sides` must fit in `bits` bits.
#[inline(always)]
fn roll_batch(
    sides: u64,
    count: u32,
    bits: u32,
    rng: &mut (impl Rng + ?Sized),
    on_face: impl FnMut(u16),
) -> i32 {
    let mut word = rng.next_u64();
    let (mut sum, rest) = extract_faces(word, sides, count, |_| ());
    if rest >> (count * bits) == 0 {
        word = redraw_if_biased(word, sides.pow(count), rng);
        (sum, _) = extract_faces(word, sides, count, |_| ());
    }
    extract_faces(word, sides, count, on_face);
    sum
}

/// Extracts `count` faces from `word`. Returns their sum and the remainder of the word.
#[inline(always)]
fn extract_faces(
    mut word: u64,
    sides: u64,
    count: u32,
    mut on_face: impl FnMut(u16),
) -> (i32, u64) {
    let mut sum = 0;
    for _ in 0..count {
        let product = u128::from(word) * u128::from(sides);
        let face = (product >> 64) as u16 + 1;
        word = product as u64;
        sum += i32::from(face);
        on_face(face);
    }
    (sum, word)
}

/// Rejection sampling: replaces `word` while it is one of the few that would bias the outcomes.
#[cold]
fn redraw_if_biased(mut word: u64, outcome_count: u64, rng: &mut (impl Rng + ?Sized)) -> u64 {
    let threshold = outcome_count.wrapping_neg() % outcome_count;
    for _ in 0..MAX_REDRAWS {
        if word.wrapping_mul(outcome_count) >= threshold {
            break;
        }
        word = rng.next_u64();
    }
    word
}
