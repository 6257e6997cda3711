//! The campaign actions on elementals.

use rules_core::{Call, Halt, Refusal, Stage, engine::names::position, vocabulary};

use super::{
    BoundElemental, Element, Ending, Summoning,
    pact::{MAX_CALLS_PER_HOUR, MINUTES_PER_HOUR},
};
use crate::{Event, Sorcerer};

vocabulary! {
    /// The result of the fourth call in an hour.
    enum LastCall {
        /// The elemental obeys, and is then free of its binding.
        Released = "released",
    }
}

/// Builds the event for the destruction of an unbound elemental, which has no name.
fn build_destroyed_event(element: Element) -> Event {
    Event::Destroyed(alloc::format!("The {element} elemental"))
}

impl Sorcerer {
    /// Finds the index of `name` in `bound_elementals`.
    fn find_elemental_index(&self, name: &str) -> Result<usize, Refusal> {
        position(name, self.bound_elementals.iter().map(|elemental| elemental.name.as_str()))
            .map_err(|refusal| refusal.under("elemental"))
    }

    /// Summons an elemental, and emits the events of its ending.
    pub(crate) fn cast_elemental(
        &mut self,
        call: &Call<Summoning>,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let previous_count = self.bound_elementals.len();
        let ending = *stage.cast(&call.prepare(self)?, self)?;
        if let Some(elemental) = self.bound_elementals.get(previous_count) {
            stage.emit_event(Event::Bound(elemental.name.clone()));
        }
        if ending == Ending::Irritated {
            stage.emit_event(Event::Irritated(call.demon.element.ruler().into()));
        }
        if ending == Ending::Neutralised {
            stage.emit_event(build_destroyed_event(call.demon.element.opposite()));
            stage.emit_event(build_destroyed_event(call.demon.element));
        }
        Ok(())
    }

    /// Calls on the bound elemental `name`, and releases it if this is the fourth call in an hour.
    pub(crate) fn call_elemental(
        &mut self,
        name: &str,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let index = self.find_elemental_index(name)?;
        self.interrupt_rest();
        let elemental = &mut self.bound_elementals[index];
        stage.emit_event(Event::Served(elemental.name.clone()));
        if elemental.recent_calls.len() == MAX_CALLS_PER_HOUR {
            stage.conclude(LastCall::Released);
            return self.free_elemental(name, stage);
        }
        elemental.recent_calls.push(MINUTES_PER_HOUR);
        Ok(())
    }

    /// Destroys both the bound elemental `name` and an elemental of the opposite element,
    /// `against`.
    pub(crate) fn neutralise_elemental(
        &mut self,
        name: &str,
        against: Element,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let BoundElemental { element, name, .. } =
            self.bound_elementals.remove(self.find_elemental_index(name)?);
        element.ensure_destroys(against, "against")?;
        stage.conclude(Ending::Neutralised);
        self.interrupt_rest();
        stage.emit_event(build_destroyed_event(against));
        stage.emit_event(Event::Destroyed(name));
        Ok(())
    }

    /// Removes the bound elemental `name`, which returns to its own plane.
    pub(crate) fn free_elemental(
        &mut self,
        name: &str,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        stage.emit_event(Event::Departed(
            self.bound_elementals.remove(self.find_elemental_index(name)?).name,
        ));
        Ok(())
    }
}
