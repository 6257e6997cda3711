//! A ritual's metadata: its name, its source, and our interpretation of that source.

use alloc::borrow::Cow;
use core::mem;

use rules_engine::names::Text;
use serde::{Deserialize, Serialize};

/// A ritual's name, source and rulings. The type parameters default to `'static` references, for a
/// compiled ritual. A ritual that is made at run time returns a [`MetadataRef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct About<Words = &'static str, Rulings = &'static [Ruling]> {
    /// The value of `ritual` in a scenario.
    pub id: Words,
    /// The game's name.
    pub game: Words,
    /// A one-line description of the ritual.
    pub title: Words,
    /// The authors and source of the rules.
    pub credit: Words,
    /// Our interpretation of each rule.
    pub rulings: Rulings,
    /// A commented scenario in TOML that runs and shows every field.
    pub example: Words,
}

/// An [`About`] that borrows its text and rulings.
pub type MetadataRef<'a> = About<&'a str, &'a [Ruling]>;

crate::vocabulary! {
    /// Where a rule comes from.
    pub enum Provenance {
        /// The source text says so.
        Text = "text",
        /// From the parent game, another edition or a companion post, mostly seen second-hand.
        Parent = "parent",
        /// The text is silent or ambiguous, and we decided.
        Ours = "ours",
    }
}

/// Our interpretation of one rule, with its provenance.
///
/// ```
/// use rules_core::about::{Provenance, Ruling};
///
/// let ruling = Ruling::ours("draught", "A draught snuffs one candle.").switched_by("draughts");
/// assert_eq!(ruling.provenance, Provenance::Ours);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruling {
    /// A stable identifier, unique within the ritual.
    pub id: Text,
    /// The source of the rule.
    pub provenance: Provenance,
    /// The text of the rule, in our words.
    pub rule: Text,
    /// The field of `[rulings]` that changes the rule, if any.
    pub switch: Option<Text>,
    /// Whether the rule affects the ritual's dice and outcome. If not, it affects only what comes
    /// before or after the ritual.
    pub in_ritual: bool,
}

impl Ruling {
    const fn new(id: &'static str, provenance: Provenance, rule: &'static str) -> Self {
        Self {
            id: Cow::Borrowed(id),
            provenance,
            rule: Cow::Borrowed(rule),
            switch: None,
            in_ritual: true,
        }
    }

    /// Creates a ruling that the source text states.
    pub const fn text(id: &'static str, rule: &'static str) -> Self {
        Self::new(id, Provenance::Text, rule)
    }

    /// Creates a ruling that is taken from the parent game.
    pub const fn parent(id: &'static str, rule: &'static str) -> Self {
        Self::new(id, Provenance::Parent, rule)
    }

    /// Creates a ruling that we decided, where the source is silent or ambiguous.
    pub const fn ours(id: &'static str, rule: &'static str) -> Self {
        Self::new(id, Provenance::Ours, rule)
    }

    /// Sets the `field` of `[rulings]` that changes this ruling. Any previous value is leaked.
    #[must_use]
    pub const fn switched_by(mut self, field: &'static str) -> Self {
        // A `const fn` cannot run the destructor of the previous value, even if it is `None`.
        mem::forget(self.switch.replace(Cow::Borrowed(field)));
        self
    }

    /// Marks this ruling as one that does not affect the ritual's odds.
    #[must_use]
    pub const fn beyond_ritual(mut self) -> Self {
        self.in_ritual = false;
        self
    }
}
