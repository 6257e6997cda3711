//! The campaign actions on lords.

use alloc::string::String;

use rules_core::{
    Call, Halt, Outcome, Stage,
    engine::{Test, names::position},
};

use super::{Avatar, Ending, Kind, Summoning};
use crate::{Event, Sorcerer, rolls::Chance};

impl Sorcerer {
    /// Summons a lord, and emits an event for any avatar and any new bond.
    pub(crate) fn cast_lord(
        &mut self,
        call: &Call<Summoning>,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let previous_count = self.bonds.len();
        let ritual = call.prepare(self)?;
        let has_come = *stage.cast(&ritual, self)? != Ending::Nothing;
        if let Some(avatar) = ritual.avatar.filter(|_| has_come) {
            stage.emit_event(Event::Manifested(avatar));
        }
        if let Some(lord) = self.bonds.get(previous_count) {
            stage.emit_event(Event::Bonded(lord.clone()));
        }
        Ok(())
    }

    /// Calls `lord` through a bond, with a `percent` chance that it comes.
    pub(crate) fn call_lord(
        &mut self,
        lord: &str,
        percent: i32,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        position(lord, self.bonds.iter().map(String::as_str))
            .map_err(|refusal| refusal.under("lord"))?;
        self.interrupt_rest();
        let to_ending =
            |test: &Test| if *test == Test::Success { Ending::Listens } else { Ending::Nothing };
        let result =
            stage.run(&Chance { label: "calling", percent }, |test| to_ending(test).summary())?;
        if let Some(avatar) = Avatar::of(Kind::ChaosLord, self).filter(|_| *result == Test::Success)
        {
            stage.emit_event(Event::Manifested(avatar));
        }
        Ok(())
    }
}
