//! The highest or lowest k of weighted dice.
//!
//! With the last kept die fixed, the kept sum is a polynomial in P, the die of the faces before it.
//! Horner's rule evaluates that with k multiplications by P.

use super::Job;
use super::at_least::{AtLeast, binomials};
use crate::count::big::table::Table;
use crate::odds::budget::{cost, product_cost};
use crate::odds::{Budget, DistributionError};
use alloc::vec;
use alloc::vec::Vec;
use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, Sign, UBig};

/// `None` if the kept dice are not at an end.
pub(super) fn estimate(job: &Job) -> Option<u64> {
    let (faces, kept, width) = (
        job.faces.len() as u64,
        u64::from(job.window.kept),
        job.width as u64,
    );
    let runs = job
        .faces
        .windows(2)
        .map(|pair| match pair[0].place.abs_diff(pair[1].place) {
            1 => u64::from(pair[0].weight != pair[1].weight),
            _ => 2,
        });
    let terms = faces.min(runs.sum::<u64>() + 3).min(job.rows);
    let rows = cost([job.reach(), kept, kept - 1]) / 2;
    let products = cost([rows, terms + 1, width, job.die_width as u64]);
    let per_die = AtLeast::advance_cost(job.die_width, job.width) + product_cost(width, width);
    let rest = cost([faces, kept, per_die]).saturating_add(cost([job.reach(), 30 + kept * width]));
    (job.window.before == 0).then_some(products.saturating_add(rest))
}

pub(super) fn add_ways(
    job: &Job,
    ways: &mut Table,
    budget: &mut Budget,
) -> Result<(), DistributionError> {
    let kept = job.window.kept as usize;
    let (mut sum, mut next) = (
        budget.table(job.rows, job.width)?,
        budget.table(job.rows, job.width)?,
    );
    let span = (ways.len() - 1) / kept;
    budget.rows(cost([(span + kept) as u64, 8]), job.die_width)?;
    budget.rows(kept as u64, job.width)?;
    let mut earlier = vec![UBig::ZERO; span + 1];
    let choices = binomials(job.window.count(), job.window.kept - 1);
    for face in &job.faces {
        let die = Multiplier::new(&earlier[face.reach.clone()]);
        let mut tail = AtLeast::new(&face.weight, &face.later, job.window.after, budget)?;
        let (mut rows, offset) = (1, face.place - face.reach.start);
        sum.clear(1);
        for (choices, showing) in choices.iter().rev().zip(1..) {
            // One die that shows this face is left out of `sum` until the end.
            if showing > 1 {
                rows = die.multiply(&sum, rows, &mut next);
                core::mem::swap(&mut sum, &mut next);
            }
            sum.add(
                (showing - 1) * offset,
                Sign::Positive,
                &(tail.advance() * choices),
            );
        }
        ways.add_scaled(
            kept * face.reach.start + offset,
            &sum,
            0..rows,
            Sign::Positive,
            &UBig::ONE,
        );
        earlier[face.place] += &face.weight;
    }
    Ok(())
}

/// A polynomial, in whichever form has fewer terms: as it is, or times 1 − x, which leaves only the
/// ends of each run of equal weights.
struct Multiplier {
    terms: Vec<(usize, Sign, UBig)>,
    is_differenced: bool,
    degree: usize,
}

impl Multiplier {
    fn new(weights: &[UBig]) -> Self {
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
    fn multiply(&self, source: &Table, rows: usize, product: &mut Table) -> usize {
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
