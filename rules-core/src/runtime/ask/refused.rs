//! A refusal as part of a reply.

use alloc::string::{String, ToString};

use rules_engine::{Code, Refusal};
use serde::{Deserialize, Serialize};

use crate::runtime::analysis::grid::is_unsolved;

/// The refusal of one point of a sweep or one cast of a career, which does not fail the request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refused {
    /// The English message, prefixed with the field.
    pub refused: String,
    /// The kind of refusal.
    pub code: Code,
    /// The path of the field at fault.
    pub field: String,
}

impl Refused {
    /// Whether the point's odds are unknown, because it is over its budget or its script failed.
    /// Any other refused point has inputs that are not allowed.
    pub fn is_unsolved(&self) -> bool {
        is_unsolved(self.code)
    }
}

impl From<Refusal> for Refused {
    fn from(error: Refusal) -> Self {
        Self { refused: error.to_string(), code: error.code(), field: error.field().into() }
    }
}
