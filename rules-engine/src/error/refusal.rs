//! The error type and its accessors.

use alloc::{
    boxed::Box,
    collections::BTreeMap,
    format,
    string::{String, ToString},
};
use core::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::code::Code;
use crate::template::{Message, format_template};

/// The error of a rejected operation: a [`Code`], the field at fault, and a message with a stable
/// key and named arguments.
///
/// ```
/// use rules_engine::{Code, Refusal};
///
/// let refusal = Refusal::check_range("charisma", 19, 3..=18).unwrap_err().under("summoner");
/// assert_eq!(refusal.code(), Code::OutOfRange);
/// assert_eq!(refusal.to_string(), "summoner.charisma: must be from 3 to 18, not 19");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Refusal(Box<RefusalData>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct RefusalData {
    code: Code,
    #[serde(default, rename = "place")]
    location: String,
    field: String,
    message: String,
    #[serde(default)]
    key: String,
    #[serde(default)]
    arguments: BTreeMap<String, String>,
}

impl core::error::Error for Refusal {}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RefusalData { location, field, message, .. } = &*self.0;
        [location, field]
            .into_iter()
            .filter(|prefix| !prefix.is_empty())
            .try_for_each(|prefix| write!(f, "{prefix}: "))?;
        f.write_str(message)
    }
}

impl Refusal {
    /// Creates a refusal of `field`, a dotted path that is empty if no single field is at fault.
    ///
    /// This is for free text, such as a script's or the operating system's. Its key is the name of
    /// `code`, and it has no arguments. Declare any other refusal with
    /// [`refusals!`](crate::refusals).
    #[cold]
    pub fn new(code: Code, field: &str, message: impl Display) -> Self {
        Self::from_text(code, field, &message)
    }

    fn from_text(code: Code, field: &str, message: &dyn Display) -> Self {
        Self(Box::new(RefusalData {
            code,
            location: String::new(),
            field: field.into(),
            message: message.to_string(),
            key: code.to_string(),
            arguments: BTreeMap::new(),
        }))
    }

    /// Creates a refusal of `field` from a keyed `message`. `values` holds one value for each of
    /// the message's parameters, in order.
    #[cold]
    pub fn from_message(message: &Message, field: &str, values: &[&dyn Display]) -> Self {
        let names = message.parameters.iter().map(ToString::to_string);
        let arguments = BTreeMap::from_iter(names.zip(values.iter().map(ToString::to_string)));
        let text =
            format_template(message.template, |name| arguments.get(name).map(String::as_str));
        let mut refusal = Self::from_text(message.code, field, &text);
        (refusal.0.key, refusal.0.arguments) = (message.key.into(), arguments);
        refusal
    }

    /// Adds the arguments of `cause`, and its key as `reason_key`, to a refusal whose `reason`
    /// argument is the message of `cause`. A translation can then format the reason too.
    pub(crate) fn with_cause(mut self, cause: Self) -> Self {
        let RefusalData { key, arguments, .. } = *cause.0;
        self.0.arguments.extend(arguments);
        self.0.arguments.insert("reason_key".into(), key);
        self
    }

    /// Prefixes the field's path with `parent`, so that `pow` becomes `summoner.pow`.
    #[cold]
    #[must_use]
    pub fn under(mut self, parent: impl Display) -> Self {
        let field = &self.0.field;
        let separator = if field.is_empty() || field.starts_with('[') { "" } else { "." };
        self.0.field = format!("{parent}{separator}{field}");
        self
    }

    /// Sets the `location` of the input, such as a file name, unless one is already set.
    #[cold]
    #[must_use]
    pub fn at(mut self, location: impl Display) -> Self {
        if self.0.location.is_empty() {
            self.0.location = location.to_string();
        }
        self
    }

    /// The category of the error.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The stable key of its message, such as `engine.out_of_range`.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// The value of the argument called `name`, as text, if its message has one.
    pub fn argument(&self, name: &str) -> Option<&str> {
        self.0.arguments.get(name).map(String::as_str)
    }

    /// The name and value of each argument of its message, sorted by name.
    pub fn arguments(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.arguments.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The location of the input, such as a file name. It is empty unless [`at`](Self::at) set it.
    pub fn place(&self) -> &str {
        &self.0.location
    }

    /// The path of the field at fault, such as `summoner.bound[2].pow`.
    pub fn field(&self) -> &str {
        &self.0.field
    }

    /// The English message, without the location or the field.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}
