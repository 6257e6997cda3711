//! Validation of plain data against its declared limits.

use alloc::{boxed::Box, string::String, vec::Vec};

use rules_engine::{Dice, OpenDice, Refusal, ensure};

use crate::messages;

/// The maximum number of items in a list of inputs, such as the demons held.
pub const MAX_LIST: usize = 1000;
/// The maximum length of a name or other free text, in bytes.
pub const MAX_TEXT: usize = 4000;

/// Data that can be checked against its limits. [`record!`](crate::record) implements it.
///
/// A host's own type can be the field of a record if it implements this trait, serde's two traits,
/// `Clone`, `Debug` and `Eq`. It needs no JSON Schema: without one, the record's schema accepts any
/// value for that field.
///
/// ```
/// use rules_core::data::Validate;
///
/// #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
/// pub struct EntityId(u64);
///
/// impl Validate for EntityId {}
///
/// rules_core::record! {
///     /// A summoner in the host's world.
///     pub struct Witch {
///         /// The entity that represents her.
///         entity: EntityId,
///     }
/// }
/// assert_eq!(Witch::new(EntityId(7)).validate(), Ok(()));
/// ```
#[diagnostic::on_unimplemented(
    note = "a type with no limits to check needs only `impl Validate for {Self} {{}}`"
)]
pub trait Validate {
    /// Checks every field against its limits. The default accepts every value.
    ///
    /// # Errors
    ///
    /// Returns a refusal that has the path of the first invalid field.
    fn validate(&self) -> Result<(), Refusal> {
        Ok(())
    }
}

macro_rules! impl_always_valid {
    ($($type:ty),*) => { $(impl Validate for $type {})* };
}

impl_always_valid!(bool, Dice, OpenDice);
impl_always_valid!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Validate for String {
    fn validate(&self) -> Result<(), Refusal> {
        ensure!(self.len() <= MAX_TEXT, messages::text_too_long("", MAX_TEXT, self.len()));
        Ok(())
    }
}

impl<T: Validate> Validate for Option<T> {
    fn validate(&self) -> Result<(), Refusal> {
        self.as_ref().map_or(Ok(()), T::validate)
    }
}

impl<T: Validate> Validate for Box<T> {
    fn validate(&self) -> Result<(), Refusal> {
        T::validate(self)
    }
}

impl<T: Validate, const N: usize> Validate for [T; N] {
    #[inline]
    fn validate(&self) -> Result<(), Refusal> {
        validate_items(self)
    }
}

impl<T: Validate> Validate for Vec<T> {
    fn validate(&self) -> Result<(), Refusal> {
        ensure!(self.len() <= MAX_LIST, messages::list_too_long("", MAX_LIST, self.len()));
        validate_items(self)
    }
}

/// Validates each of `items`, and adds the index to the path of a refusal.
#[inline]
fn validate_items<T: Validate>(items: &[T]) -> Result<(), Refusal> {
    items.iter().enumerate().try_for_each(|(index, item)| {
        item.validate().map_err(|refusal| refusal.under(format_args!("[{index}]")))
    })
}

/// Checks that `upper_bounds`, such as those of a chart's rows, are strictly increasing.
///
/// # Errors
///
/// Returns an [`Invalid`](crate::Code::Invalid) refusal of `field`, which has the first value that
/// does not exceed its predecessor.
pub fn check_increasing(field: &str, upper_bounds: &[i32]) -> Result<(), Refusal> {
    for &[previous, value] in upper_bounds.array_windows() {
        ensure!(previous < value, messages::not_increasing(field, value, previous));
    }
    Ok(())
}
