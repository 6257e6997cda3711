//! Declarations that must not compile. `tests/compile_errors.rs` checks that each line that ends in
//! a comment has an error that contains the comment's text.

use alloc::string::String;

use serde::{Deserialize, Serialize};
use summon_rules::{data::Validate, record, variants};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct WithoutValidate;

#[derive(Clone, Debug, PartialEq, Eq)]
struct WithoutSerde;

impl Validate for WithoutSerde {}

const LIMIT: u64 = 9;

record! {
    struct MissingValidate {
        valid: bool,
        invalid: WithoutValidate, // error: Validate
    }
}

record! {
    struct MissingSerde {
        valid: bool,
        invalid: WithoutSerde, // error: `WithoutSerde: Data` is not satisfied
    }
}

record! {
    struct RangeOfText {
        invalid: String where 1..=5, // error: cannot have a `where` range
    }
}

record! {
    struct WrongBoundType {
        invalid: u8 where 1..=LIMIT, // error: expected `u8`, found `u64`
    }
}

record! {
    struct WrongDefaultType {} optional {
        invalid: u8 = "five", // error: expected `u8`, found `&str`
    }
}

record! { // error: the range of the field `invalid` is empty
    struct EmptyRange {
        invalid: u8 where 5..=1,
    }
}

variants! {
    enum MissingValidateInVariant {
        Variant {
            invalid: WithoutValidate, // error: Validate
        },
    }
}
