//! [`Refusal`], the error type of every fallible operation, and its [`Code`].

mod checks;
mod code;
mod de;
mod refusal;

pub use self::{code::Code, refusal::Refusal};
