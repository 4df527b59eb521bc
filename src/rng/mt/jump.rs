//! Jumps of any length, in either direction.
//!
//! Sliding the table by one word is a linear map T over GF(2) whose characteristic polynomial p has
//! degree 19937. So T^n = g(T), where g is x^n modulo p, and g(T) applied to a table is the
//! exclusive or of some of the next 19937 tables (Haramoto and others, "Efficient jump ahead for
//! F2-linear random number generators", 2008).

use super::Mt19937;
use super::recurrence::WORDS;
use super::table::{self, Table};
use crate::simd::dispatch;

/// Up to this many steps, twisting through them is quicker than the polynomial.
const LONGEST_WALK: u64 = 1 << 21;

impl Mt19937 {
    /// Skips `steps` words.
    ///
    /// The time grows only with the logarithm of `steps`. Beyond about two million steps it uses
    /// 8 KB of stack.
    pub fn jump(&mut self, steps: u64) {
        let mut index = self.index();
        if steps > LONGEST_WALK {
            slide(&mut self.table, steps, Direction::Forwards);
        } else {
            let mut ahead = index as u32 + steps as u32;
            while ahead > WORDS as u32 {
                self.twist();
                ahead -= WORDS as u32;
            }
            index = ahead as usize;
        }
        self.move_to(index);
    }

    /// Undoes `steps` draws, at about the cost of [`jump`](Self::jump). It can go back past the
    /// seeding.
    pub fn jump_back(&mut self, steps: u64) {
        let mut index = self.index() as u32;
        if steps > LONGEST_WALK {
            slide(&mut self.table, steps, Direction::Backwards);
        } else {
            while index < steps as u32 {
                table::untwist(&mut self.table, 0);
                index += WORDS as u32;
            }
            index -= steps as u32;
        }
        self.move_to(index as usize);
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Forwards,
    Backwards,
}

// Out of line, so that short jumps do not carry its stack frame.
#[inline(never)]
fn slide(table: &mut Table, steps: u64, direction: Direction) {
    let mut power = Polynomial([0; 2 * WORDS]);
    power.flip(0);
    for bit in (0..u64::BITS - steps.leading_zeros()).rev() {
        power.square();
        if (steps >> bit) & 1 == 1 {
            match direction {
                Direction::Forwards => power.multiply_by_x(),
                Direction::Backwards => power.divide_by_x(),
            }
        }
    }
    dispatch(
        #[inline(always)]
        |_| power.apply_to(table),
    );
}

const DEGREE: usize = 19937;

/// The exponents of p below `DEGREE`, as Berlekamp-Massey finds them from any output bit.
#[rustfmt::skip]
const LOWER_TERMS: [u16; 134] = [
    0, 1189, 1416, 1585, 1643, 1870, 2493, 2773, 3000, 3227, 3454, 3681, 3908, 4135, 4362, 4753,
    5661, 6337, 6569, 7129, 7477, 7525, 7583, 7752, 7979, 8206, 9505, 9901, 9969, 10128, 10693,
    10761, 10920, 11089, 11147, 11157, 11215, 11321, 11374, 11384, 11485, 11611, 11712, 11717,
    11838, 11881, 11944, 11997, 12277, 12335, 12393, 12504, 12509, 12620, 12673, 12731, 12736,
    12789, 12905, 12958, 12963, 13137, 13185, 13190, 13243, 13301, 13412, 13528, 13533, 13639,
    13697, 13760, 13813, 13866, 14093, 14151, 14209, 14320, 14325, 14436, 14547, 14552, 14605,
    14721, 14774, 14779, 14953, 15001, 15006, 15059, 15117, 15228, 15344, 15349, 15455, 15513,
    15576, 15629, 15682, 15909, 15967, 16025, 16136, 16141, 16252, 16363, 16368, 16421, 16537,
    16590, 16595, 16817, 16822, 16875, 16933, 17044, 17160, 17271, 17329, 17445, 17498, 17725,
    17783, 17841, 17952, 18068, 18179, 18237, 18406, 18633, 18691, 18860, 19087, 19314,
];

/// A polynomial over GF(2) modulo p, lowest term first, with room for its square.
struct Polynomial([u32; 2 * WORDS]);

impl Polynomial {
    fn has(&self, exponent: usize) -> bool {
        let word = self.0.get(exponent / 32);
        word.is_some_and(|word| (word >> (exponent % 32)) & 1 == 1)
    }

    fn flip(&mut self, exponent: usize) {
        if let Some(word) = self.0.get_mut(exponent / 32) {
            *word ^= 1 << (exponent % 32);
        }
    }

    fn add_p(&mut self) {
        self.flip(DEGREE);
        for exponent in LOWER_TERMS {
            self.flip(exponent.into());
        }
    }

    fn multiply_by_x(&mut self) {
        let mut carry = 0;
        for word in &mut self.0[..WORDS] {
            (*word, carry) = ((*word << 1) | carry, *word >> 31);
        }
        if self.has(DEGREE) {
            self.add_p();
        }
    }

    fn divide_by_x(&mut self) {
        if self.has(0) {
            self.add_p();
        }
        let mut carry = 0;
        for word in self.0[..WORDS].iter_mut().rev() {
            (*word, carry) = ((*word >> 1) | carry, *word << 31);
        }
    }

    fn square(&mut self) {
        // Over GF(2), squaring doubles each exponent.
        for index in (0..WORDS).rev() {
            let word = self.0[index];
            self.0[2 * index + 1] = interleave_zeros(word >> 16);
            self.0[2 * index] = interleave_zeros(word & 0xFFFF);
        }
        // From the top, replace x^DEGREE by the lower terms, 32 exponents at a time. They lie at
        // least 623 below it, so they never land in the part that is already clear.
        const SHIFT: usize = DEGREE % 32;
        for offset in (0..WORDS).rev() {
            let at = offset + DEGREE / 32;
            let excess = (self.0[at] >> SHIFT) | (self.0[at + 1] << (32 - SHIFT));
            if excess == 0 {
                continue;
            }
            self.0[at] &= (1 << SHIFT) - 1;
            self.0[at + 1] = 0;
            for &exponent in &LOWER_TERMS {
                let shifted = u64::from(excess) << (exponent % 32);
                let at = offset + usize::from(exponent / 32);
                if let Some([low, high, ..]) = self.0.get_mut(at..) {
                    *low ^= shifted as u32;
                    *high ^= (shifted >> 32) as u32;
                }
            }
        }
    }

    #[inline(always)]
    fn apply_to(&self, table: &mut Table) {
        let mut sum = [0; WORDS];
        let mut oldest = 0;
        for exponent in 0..DEGREE {
            if oldest >= WORDS {
                oldest = 0;
            }
            if self.has(exponent) {
                let (newer, older) = table.split_at(oldest);
                let (first, last) = sum.split_at_mut(older.len());
                xor_into(first, older);
                xor_into(last, newer);
            }
            table::twist_at(table, oldest);
            oldest += 1;
        }
        *table = sum;
    }
}

#[inline(always)]
fn xor_into(sum: &mut [u32], words: &[u32]) {
    for (total, word) in sum.iter_mut().zip(words) {
        *total ^= word;
    }
}

fn interleave_zeros(mut half: u32) -> u32 {
    half = (half | (half << 8)) & 0x00FF_00FF;
    half = (half | (half << 4)) & 0x0F0F_0F0F;
    half = (half | (half << 2)) & 0x3333_3333;
    (half | (half << 1)) & 0x5555_5555
}
