//! The drivers that run a rule: sampling with a generator, replay of answers, and exact solution.

mod budget;
pub(crate) mod exact;
mod replay;
mod rule;
mod sample;

#[doc(hidden)]
pub use self::exact::rows::Rows;
pub use self::{budget::Budget, exact::solver::Solver, replay::Feed};
pub(crate) use self::{
    budget::{Fault, Meter},
    exact::solve::solve,
    rule::Rule,
    sample::perform,
};
