//! Picks the members of a population that go on.

use rand::RngExt;

use super::plan::Random;

/// Picks about `size` indices, each with a chance in proportion to e to its score, and gives the
/// logarithm of that chance. Those whose chance would pass one are kept for certain (Fearnhead and
/// Clifford's resampling).
pub(super) fn resample(
    mut scores: Vec<f64>,
    size: usize,
    random: &mut Random,
) -> Vec<(usize, f64)> {
    let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    scores.iter_mut().for_each(|score| *score = (*score - best).max(-700.0).exp());

    let mut certain_from = f64::INFINITY;
    for _ in 0..2 {
        let certain = scores.iter().filter(|&&score| score >= certain_from).count();
        let rest: f64 =
            scores.iter().map(|&score| if score < certain_from { score } else { 0.0 }).sum();
        if certain < size {
            certain_from = rest / (size - certain) as f64;
        }
    }

    let (mut sampler, mut survivors) = (Systematic::new(random), Vec::with_capacity(size + 1));
    for (index, score) in scores.into_iter().enumerate() {
        let chance = (score / certain_from).min(1.0);
        if sampler.keeps(chance) {
            survivors.push((index, if chance < 1.0 { chance.ln() } else { 0.0 }));
        }
    }
    survivors
}

/// Systematic sampling: each item is kept with its own chance, but the kept are evenly spread.
pub(super) struct Systematic(f64);

impl Systematic {
    pub fn new(random: &mut Random) -> Self {
        Self(random.random())
    }

    #[inline]
    pub fn keeps(&mut self, chance: f64) -> bool {
        self.0 += chance;
        let is_kept = self.0 >= 1.0;
        self.0 -= if is_kept { 1.0 } else { 0.0 };
        is_kept
    }

    /// How many of an item to keep, where that many on average may be more than one.
    #[inline]
    pub fn copies(&mut self, expected: f64) -> usize {
        self.0 += expected;
        let copies = self.0 as u32;
        self.0 -= f64::from(copies);
        copies as usize
    }

    /// [`Self::keeps`] for so many items of one chance. Returns the indices of those that are kept.
    #[inline]
    pub fn among(&mut self, items: usize, chance: f64) -> impl Iterator<Item = usize> + use<> {
        let before = self.0;
        let index = move |kept| ((kept as f64 - before) / chance) as usize;
        (1..=self.copies(chance * items as f64)).map(move |kept| index(kept).min(items - 1))
    }
}
