//! Plain data that a file can hold, and its limits. [`record!`](crate::record),
//! [`variants!`](crate::variants) and [`vocabulary!`](crate::vocabulary) declare it.

mod derive;
pub(crate) mod field;
pub(crate) mod pairs;
pub(crate) mod range;
mod record;
#[cfg(feature = "runtime")]
pub(crate) mod schema;
mod validate;
mod variants;
mod vocabulary;

use alloc::borrow::Cow;
use core::fmt;

use serde::{Deserializer, Serialize, de::DeserializeOwned};

pub use self::validate::{MAX_LIST, MAX_TEXT, Validate, check_increasing};

/// Plain data that can be copied, compared, serialized and validated. It is implemented for every
/// type that has these traits, such as those that [`record!`](crate::record) declares.
#[diagnostic::on_unimplemented(
    note = "a field's type needs `Clone`, `Debug`, `Eq`, `Serialize`, `Deserialize` and `Validate`"
)]
pub trait Data: Clone + fmt::Debug + Eq + Serialize + DeserializeOwned + Validate {}

impl<T: Clone + fmt::Debug + Eq + Serialize + DeserializeOwned + Validate> Data for T {}

/// A record whose every field has a default, such as a ritual's rulings.
pub trait Overlay: Clone {
    /// The same fields, each as an `Option`. Name it as [`Overrides<Self>`].
    type Overrides: Data + Default + Send + Sync;

    /// Returns this record with the value from `base` in each field that is at its default.
    fn over(&self, base: Option<&Self>) -> Cow<'_, Self>;

    /// Returns this record with each field replaced that is `Some` in `overrides`.
    #[must_use]
    fn overridden(self, overrides: &Self::Overrides) -> Self;

    /// Returns `overrides` with each `Some` value replaced by the default of its field.
    fn at_defaults(overrides: &Self::Overrides) -> Self::Overrides;

    /// Deserializes a table in the form of this record. Each field that is absent is `None`.
    ///
    /// # Errors
    ///
    /// Fails if a field is unknown, or has the wrong type or range.
    fn deserialize_stated<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self::Overrides, D::Error>;
}

/// Optional values for the fields of the record `T`. Unlike a plain `T`, it can state that a field
/// has its default, and so override a campaign's house rule.
///
/// ```
/// use rules_core::data::{Overlay, Overrides};
///
/// rules_core::record! {
///     /// House rules.
///     pub struct Rulings {} optional {
///         /// The number to reach.
///         target: i32 = 20,
///     }
/// }
/// let overrides = Overrides::<Rulings> { target: Some(20) };
/// assert_eq!(Rulings { target: 15 }.overridden(&overrides), Rulings::default());
/// ```
pub type Overrides<T> = <T as Overlay>::Overrides;
