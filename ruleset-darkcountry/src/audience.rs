//! An audience: the conversation with a demon that has come.

use alloc::string::String;

use rules_core::{Refusal, Sheet, ensure, record};

use crate::{Reaction, Terms, messages};

record! {
    /// A demon that is present and will talk. It stays until it is dismissed.
    pub struct Audience {
        /// The demon's name.
        demon: String,
        /// The demon's reaction, which may not be hostile.
        reaction: Reaction,
    } optional {
        /// Whether a ward protects the conjurer.
        warded: bool = false,
        /// The hit dice sacrificed, minus the questions that they have paid for.
        free_questions: i32 where 0..=99999 = 0,
        /// The demon's terms for this audience only, which override its entry's. Hidden from
        /// players.
        terms: Option<Terms> = None,
    } checked by Audience::check_consistency
}

impl Audience {
    /// Checks that the demon is not hostile.
    fn check_consistency(&self) -> Result<(), Refusal> {
        ensure!(self.reaction != Reaction::Hostile, messages::hostile_audience("reaction"));
        Ok(())
    }

    /// Returns the demon's sheet. It lists free questions only if `terms` drain levels.
    pub(crate) fn to_sheet(&self, terms: &Terms) -> Sheet {
        Sheet::named(&self.demon)
            .text("reaction", self.reaction)
            .flag("kept off by a ward", self.warded)
            .number("free questions", terms.drains_levels.then_some(self.free_questions))
    }
}
