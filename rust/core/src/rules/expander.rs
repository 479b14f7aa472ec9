//! The rules as a trait object, for code that makes lists of children. A call for each parent costs
//! little, and all such code shares one copy of the game's own.

use super::fallible::Rules;
use super::game::ChildCounts;
use crate::runtime::cpu::accelerated;
use crate::runtime::error::Result;

pub(crate) trait Expander<State>: Sync {
    /// [`Rules::choices`].
    fn count_moves(&self, state: &State) -> Result<usize>;

    /// Counts the children as [`Rules::consume`] does, and adds the unfinished ones to a list.
    fn expand_into(
        &self,
        state: &State,
        needs_outcomes: bool,
        children: &mut Vec<State>,
    ) -> Result<ChildCounts>;
}

impl<G: Rules> Expander<G::State> for G {
    #[inline(never)]
    fn count_moves(&self, state: &G::State) -> Result<usize> {
        self.choices(state)
    }

    #[inline(never)]
    fn expand_into(
        &self,
        state: &G::State,
        needs_outcomes: bool,
        children: &mut Vec<G::State>,
    ) -> Result<ChildCounts> {
        accelerated(
            #[inline(always)]
            || {
                self.consume(
                    state.clone(),
                    needs_outcomes,
                    #[inline(always)]
                    |child| children.push(child),
                )
            },
        )
    }
}
