//! One coefficient of a pool's generating function, with no table.
//!
//! The coefficient of x^k in (1 − x^s)^n / (1 − x)^(r+1) is Σ (−1)^j·C(n, j)·C(k − s·j + r, r).
//! With r = n − 1 that is the ways for n dice of s sides to total n + k, and with r = n the ways to
//! total at most that.
//!
//! The terms can be far wider than a `Count`, but the sum is not, so everything is done modulo
//! 2^256. Odd numbers can be divided by there; factors of two are counted apart.

use super::Dice;
use crate::count::Count;

/// `dice` has at least 2 sides and its outcomes fit a `Count`, so there are at most 255 dice.
pub(super) const fn coefficient(dice: Dice, mut k: u64, r: u32) -> Count {
    let n = dice.count();
    let twos_of_r_factorial = r - r.count_ones();
    let mut sum = Count::ZERO;
    // C(n, j) is `odd_choices` times 2^`twos_of_choices`.
    let mut odd_choices = Count::ONE;
    let mut twos_of_choices = 0;
    let mut j = 0;
    loop {
        let mut term = odd_choices;
        let twos = twos_of_choices + multiply_by_odd_parts(&mut term, k, r);
        multiply_by_twos(&mut term, twos - twos_of_r_factorial);
        if j % 2 == 0 {
            sum.add(&term);
        } else {
            sum.subtract(&term);
        }

        if k < dice.sides() as u64 || j == n {
            break;
        }
        k -= dice.sides() as u64;
        j += 1;
        twos_of_choices += multiply_by_odd_parts(&mut odd_choices, (n - j) as u64, 1);
        twos_of_choices -= divide_by_odd_part(&mut odd_choices, j);
    }

    let mut factor = r;
    while factor > 2 {
        divide_by_odd_part(&mut sum, factor);
        factor -= 1;
    }
    sum
}

/// Multiplies by the odd parts of `below + 1` to `below + factors`, and returns their twos.
const fn multiply_by_odd_parts(product: &mut Count, below: u64, mut factors: u32) -> u32 {
    let mut twos = 0;
    while factors > 0 {
        // Gather small factors in one word, to spare wide multiplies.
        let mut gathered = 1;
        loop {
            let factor = below + factors as u64;
            let zeros = factor.trailing_zeros() % u64::BITS;
            twos += zeros;
            gathered *= factor >> zeros;
            factors -= 1;
            if factors == 0 || (gathered | factor) >> 32 != 0 {
                break;
            }
        }
        product.scale(gathered);
    }
    twos
}

const fn multiply_by_twos(product: &mut Count, mut twos: u32) {
    while twos >= 32 {
        product.scale(1 << 32);
        twos -= 32;
    }
    product.scale((1u32 << twos) as u64);
}

/// Divides by the odd part of a `divisor` above 0, and returns its twos.
const fn divide_by_odd_part(dividend: &mut Count, divisor: u32) -> u32 {
    let twos = divisor.trailing_zeros() % u32::BITS;
    dividend.divide_exactly(divisor >> twos);
    twos
}
