//! Analyses of prepared rituals: breakdowns, comparisons, sweeps and careers.

pub(crate) mod aspect;
pub(crate) mod axis;
pub(crate) mod breakdown;
pub(crate) mod career_runner;
pub(crate) mod column;
pub(crate) mod grid;
pub(crate) mod inert_list;
pub(crate) mod modifier_search;
mod odds_serde;
pub(crate) mod ranking;
mod restore;
