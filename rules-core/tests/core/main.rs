//! The core, tested through its public API on an invented game.

mod campaign;
mod conformance;
mod drivers;
mod loader;
mod records;
mod toy;
mod workbench;

use rules_core::{Code, Probability, Refusal};

fn chance(text: &str) -> Probability {
    text.parse().unwrap()
}

/// The code and field of a refusal.
#[track_caller]
fn refused<T>(result: Result<T, Refusal>) -> (Code, String) {
    let refusal = result.err().expect("a refusal");
    (refusal.code(), refusal.field().into())
}

#[track_caller]
fn message<T>(result: Result<T, Refusal>) -> String {
    result.err().expect("a refusal").to_string()
}
