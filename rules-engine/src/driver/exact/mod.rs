//! The drivers that compute exact odds.

pub(crate) mod chain;
pub(crate) mod explorer;
pub(crate) mod linear;
mod pool;
pub(super) mod rows;
pub(super) mod solve;
pub(super) mod solver;
mod tally;
