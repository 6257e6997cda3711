//! A lord as it is specified before a summoning.

use alloc::string::String;

use rules_core::{DemonTemplate, Sheet, engine::names::same_name, record};

use super::Kind;

record! {
    /// The lord to summon. Any name is accepted, since the text invites more lords than it names.
    pub struct Lord {
        /// The lord's kind.
        kind: Kind,
        /// The lord's name.
        name: String,
    }
}

impl DemonTemplate for Lord {
    fn sheet(&self) -> Sheet {
        let known = self.kind.roll_call().iter().find(|lord| same_name(lord.name, &self.name));
        Sheet::named(&self.name)
            .text("kind", self.kind)
            .list("known for", known.map(|lord| lord.sphere))
    }
}
