//! Type-erased rituals and procedures, for choosing a ritual at run time.

pub(crate) mod compiled;
pub(crate) mod erased;
pub(crate) mod procedure;
pub(crate) mod ritual;
