use core::{hash::Hash, ops::ControlFlow};

use crate::Table;

/// What a run of a rule ends with.
pub(crate) type Ended<P> = (<P as Rule>::Output, <P as Rule>::Detail);

/// All that the drivers know of a procedure.
pub(crate) trait Rule {
    type State: Clone + Default + Eq + Hash;
    type Output: Ord + Hash;
    type Detail: Default;

    fn advance(
        &self,
        state: Self::State,
        table: &mut impl Table<Detail = Self::Detail>,
    ) -> ControlFlow<Self::Output, Self::State>;
}
