//! Conversion of a [`Refusal`] to and from a deserializer's error.
//!
//! `serde::de::Error::custom` accepts only a `Display` value, which would lose the code, field and
//! key. So formatting the value also stores the refusal in a thread-local, where a deserializer
//! that calls [`Refusal::from_de_error`] finds it.

#[cfg(feature = "std")]
use core::cell::Cell;
use core::fmt::{self, Display};

use super::refusal::Refusal;

#[cfg(feature = "std")]
std::thread_local! {
    static LAST_FORMATTED: Cell<Option<Refusal>> = const { Cell::new(None) };
}

/// Formats as its refusal does, and stores a copy in `LAST_FORMATTED`.
struct CustomMessage(Refusal);

impl Display for CustomMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "std")]
        LAST_FORMATTED.set(Some(self.0.clone()));
        self.0.fmt(f)
    }
}

impl Refusal {
    /// Converts the refusal to a deserializer's error. Most deserializers keep only its text; one
    /// whose `Error::custom` calls `Refusal::from_de_error` recovers all of it.
    pub fn into_de_error<E: serde::de::Error>(self) -> E {
        E::custom(CustomMessage(self))
    }

    /// Recovers the refusal from the `message` that [`into_de_error`](Self::into_de_error) passed
    /// to `Error::custom`. Any other message becomes an [`Invalid`](crate::Code::Invalid) refusal.
    #[cfg(feature = "std")]
    pub fn from_de_error(message: impl Display) -> Self {
        LAST_FORMATTED.take();
        let text = alloc::format!("{message}");
        LAST_FORMATTED.take().unwrap_or_else(|| Self::new(crate::Code::Invalid, "", text))
    }
}
