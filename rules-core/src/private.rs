//! What the expansions of this crate's macros refer to. None of it is public API.

pub use alloc::borrow::Cow;

#[cfg(feature = "runtime")]
pub use rules_macros::map_schema_types;
#[cfg(feature = "runtime")]
pub use schemars;
pub use serde;

#[cfg(feature = "runtime")]
pub use crate::data::schema::*;
pub use crate::data::{
    field::{Omissible, Plain},
    range::{RangeField, Ranged, bound},
};

/// serde and schemars take their own paths as strings, in which `$crate` has no meaning. Each
/// expansion imports this module with a glob, which may be repeated in a scope, and its strings
/// begin with `__rules_core`.
pub mod scope {
    pub use crate::__private as __rules_core;
}

/// Does nothing. A call makes the compiler report a missing trait at the field's type `T`.
pub const fn assert_data<T: crate::data::Data>() {}
