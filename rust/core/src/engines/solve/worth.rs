//! Ranks the ends of a game for player 0: by payoff, and then by how soon they come.

use crate::engines::value::Value;

/// The depth of an end that chance leads to, or whose depth is of no interest.
pub(super) const NEVER: i32 = i32::MAX / 2;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Rank {
    pub amount: f64,
    /// The depth of the end: negated for a gain, which is better sooner, and zero for a draw.
    pub haste: i32,
}

impl Rank {
    pub fn new(amount: f64, depth: i32) -> Self {
        Self { amount, haste: (i32::from(amount < 0.0) - i32::from(amount > 0.0)) * depth }
    }

    pub fn depth(self) -> Option<usize> {
        (self.amount != 0.0 && self.haste.abs() < NEVER).then_some(self.haste.unsigned_abs() as _)
    }

    /// The same end, seen from this many plies further up.
    pub fn deeper(self, plies: i32) -> Self {
        self.depth().map_or(self, |depth| Self::new(self.amount, depth as i32 + plies))
    }

    /// The next rank up or down.
    pub fn nudged(self, step: i32) -> Self {
        Self { haste: self.haste + step, ..self }
    }

    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

/// A rank, and how far rounding may have moved its amount.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    pub rank: Rank,
    pub slack: f64,
}

impl Worth {
    pub fn exact(rank: Rank) -> Self {
        Self { rank, slack: 0.0 }
    }

    pub fn value(self) -> Value {
        Value { amount: self.rank.amount, slack: self.slack }
    }

    pub fn ties(self, other: Self) -> bool {
        let is_as_soon = self.rank.depth() == other.rank.depth();
        is_as_soon && self.value().ties(other.value())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Range {
    pub low: Rank,
    pub high: Rank,
}

impl Range {
    pub const ANY: Self = Self {
        low: Rank { amount: f64::NEG_INFINITY, haste: -NEVER - 1 },
        high: Rank { amount: f64::INFINITY, haste: NEVER + 1 },
    };

    pub fn around(rank: Rank) -> Self {
        Self { low: rank.nudged(-1), high: rank.nudged(1) }
    }

    pub fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn deeper(self, plies: i32) -> Self {
        Self { low: self.low.deeper(plies), high: self.high.deeper(plies) }
    }

    /// A bound that makes a search in this window needless, if there is one.
    pub fn settle(self, window: Self) -> Option<Rank> {
        if self.low >= window.high || self.low == self.high {
            Some(self.low)
        } else {
            (self.high <= window.low).then_some(self.high)
        }
    }
}
