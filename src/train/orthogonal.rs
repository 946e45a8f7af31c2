//! Evening out a layer's step, as the Muon optimiser does (Jordan and others, 2024).
//!
//! A plain step moves nearly all the neurons in the same few ways, so they learn much the same.

use super::model::Row;
use super::tail::dot;
use crate::nnue::kernels::TILE;

/// Each doubles the weak directions. The very weakest are noise, and are left behind.
const ITERATIONS: usize = 5;
/// The greatest value of x(2 − x)² between 0 and 1, rounded up.
const PEAK: f32 = 1.19;
/// The rows that stay in the cache together.
const BLOCK: usize = 64;

/// Brings the larger singular values of `rows` close to each other, by Newton–Schulz iteration.
/// The sum of their squares stays as it is.
#[inline(always)]
pub(super) fn orthogonalise(rows: &mut [Row]) {
    let size = norm(rows);
    if size < f32::EPSILON {
        return;
    }
    let (mut gram, mut turn) = (gram_matrix(rows), diagonal(1.0));
    let mut largest = norm(&gram);
    for _ in 0..ITERATIONS {
        scale(&mut gram, largest.recip());
        let mut factor = diagonal(2.0);
        factor.iter_mut().zip(&gram).for_each(|(factor, gram)| factor.add_times(-1.0, gram));
        multiply(&mut turn, &factor);
        multiply(&mut gram, &factor);
        multiply(&mut gram, &factor);
        largest = PEAK;
    }
    multiply(rows, &turn);
    scale(rows, size / norm(rows));
}

fn diagonal(value: f32) -> Vec<Row> {
    let mut matrix = vec![Row::ZERO; TILE];
    matrix.iter_mut().enumerate().for_each(|(at, row)| row.0[at] = value);
    matrix
}

#[inline(always)]
fn gram_matrix(rows: &[Row]) -> Vec<Row> {
    let mut gram = vec![Row::ZERO; TILE];
    for block in rows.chunks(BLOCK) {
        for (at, sums) in gram.iter_mut().enumerate() {
            let mut sum = *sums;
            for row in block {
                sum.add_times(row.0[at], row);
            }
            *sums = sum;
        }
    }
    gram
}

#[inline(always)]
fn multiply(rows: &mut [Row], square: &[Row]) {
    for row in rows.iter_mut().filter(|row| **row != Row::ZERO) {
        let mut product = Row::ZERO;
        for (&factor, other) in row.0.iter().zip(square) {
            product.add_times(factor, other);
        }
        *row = product;
    }
}

#[inline(always)]
fn scale(rows: &mut [Row], factor: f32) {
    rows.iter_mut().flat_map(|row| &mut row.0).for_each(|number| *number *= factor);
}

#[inline(always)]
fn norm(rows: &[Row]) -> f32 {
    let mut squares = 0.0;
    for row in rows {
        squares += dot(&row.0, &row.0);
    }
    squares.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weak_direction_catches_up_with_a_strong_one_and_neither_turns() {
        let mut rows = [Row::ZERO; 3];
        rows[0].0[..2].copy_from_slice(&[3.0, 4.0]);
        rows[2].0[..2].copy_from_slice(&[0.4, -0.3]);
        let size = norm(&rows);
        orthogonalise(&mut rows);
        assert!((norm(&rows) - size).abs() < 1e-4);
        assert!((0.8..1.25).contains(&(norm(&rows[2..]) / norm(&rows[..1]))));
        assert!(rows[0].0[0] > 0.0 && (rows[0].0[0] / rows[0].0[1] - 0.75).abs() < 1e-3);
        assert!(rows[2].0[0] > 0.0 && (rows[2].0[1] / rows[2].0[0] + 0.75).abs() < 1e-3);
        assert!(rows[1] == Row::ZERO);

        let mut still = [Row::ZERO; 3];
        orthogonalise(&mut still);
        assert!(still == [Row::ZERO; 3]);
    }
}
