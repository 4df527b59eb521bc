//! Multiplying a table by the polynomial of one die.

use crate::count::big::table::Table;
use alloc::vec::Vec;
use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, Sign, UBig};

/// A polynomial, in whichever form has fewer terms: as it is, or times 1 − x, which leaves only the
/// ends of each run of equal weights.
pub(super) struct Multiplier {
    terms: Vec<(usize, Sign, UBig)>,
    is_differenced: bool,
    degree: usize,
}

impl Multiplier {
    pub(super) fn new(weights: &[UBig]) -> Self {
        let zero = UBig::ZERO;
        let neighbours = weights
            .iter()
            .chain([&zero])
            .zip([&zero].into_iter().chain(weights));
        let steps = neighbours
            .enumerate()
            .filter(|(_, (weight, before))| weight != before);
        let present = weights
            .iter()
            .enumerate()
            .filter(|(_, weight)| !weight.is_zero());
        let is_differenced = steps.clone().count() + 1 < present.clone().count();
        let terms = if is_differenced {
            let step = |(place, (weight, before)): (usize, (&UBig, &UBig))| {
                let change: IBig = weight.as_ibig() - before.as_ibig();
                (place, change.sign(), change.unsigned_abs())
            };
            steps.map(step).collect()
        } else {
            present
                .map(|(place, weight)| (place, Sign::Positive, weight.clone()))
                .collect()
        };
        Self {
            terms,
            is_differenced,
            degree: weights.len() - 1,
        }
    }

    /// Sets `product` to this times the first `rows` of `source`, and gives its rows.
    pub(super) fn multiply(&self, source: &Table, rows: usize, product: &mut Table) -> usize {
        let product_rows = rows + self.degree;
        product.clear(product_rows);
        for (place, sign, factor) in &self.terms {
            product.add_scaled(
                *place,
                source,
                0..rows.min(product_rows - place),
                *sign,
                factor,
            );
        }
        if self.is_differenced {
            product.accumulate(product_rows);
        }
        product_rows
    }
}
