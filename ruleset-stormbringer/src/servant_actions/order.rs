//! The steps that all orders share: finding the demon, betrayal and removal.

use alloc::string::String;

use rules_core::{
    Halt, Named, Refusal, Seeded, Stage, Summary, Throw, engine::Test, ensure, roster, vocabulary,
};

use crate::{Event, Servant, Sorcerer, messages};

/// The state of a demon after an order.
pub(crate) enum OrderStatus {
    /// The demon has completed a service.
    Served,
    /// The demon's service is still in progress, or has not begun.
    Continues,
    /// The demon is destroyed.
    Destroyed,
}

vocabulary! {
    /// The result of an action that loses a demon of any class with no roll.
    pub(super) enum Loss {
        /// The demon breaks its word, and is loose.
        Betrays = "betrays",
        /// The demon is destroyed.
        Slain = "slain",
        /// The demon loses its body, and returns to its own plane.
        Disembodied = "disembodied",
    }
}

/// Rolls a test, reports `success` or `failure` as the action's result, and returns whether it
/// succeeded.
pub(super) fn roll_test<N: Named>(
    roll: &impl Throw<Output = Test>,
    success: N,
    failure: N,
    stage: &mut Stage<'_, Event>,
) -> Result<bool, Halt> {
    let summarize =
        |test: &Test| Summary::of(if *test == Test::Success { success } else { failure });
    Ok(*stage.run(roll, summarize)? == Test::Success)
}

/// Builds the event for a demon that breaks free, which attacks or departs according to its class.
pub(crate) fn build_escape_event(demon: &Servant) -> Event {
    let name = demon.name.clone();
    if demon.class.attacks_when_free() { Event::Attacks(name) } else { Event::Departed(name) }
}

/// Permanently deducts `cost` from the demon's CON. A demon with none left is destroyed.
pub(super) fn spend_con(
    demon: &mut Servant,
    cost: i32,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Refusal> {
    let con = demon.get_attribute("CON", |attributes| &mut attributes.con)?;
    ensure!(cost <= *con, messages::con_too_low("demon", *con, cost));
    *con -= cost;
    let con_left = *con;
    stage.emit_event(Event::Worn { demon: demon.name.clone(), con_left });
    Ok(if con_left == 0 { OrderStatus::Destroyed } else { OrderStatus::Served })
}

impl Sorcerer {
    /// Returns the demon at `index` in [`demon_names`](Self::demon_names).
    fn get_servant(&mut self, index: usize) -> &mut Servant {
        match index.checked_sub(self.bound.len()) {
            Some(bargain_index) => &mut self.bargains[bargain_index].demon,
            None => &mut self.bound[index],
        }
    }

    /// Removes the demon at `index` in [`demon_names`](Self::demon_names). Any binding objects that
    /// it held return to the sorcerer.
    pub(super) fn remove_servant(&mut self, index: usize) -> Servant {
        let demon = match index.checked_sub(self.bound.len()) {
            Some(bargain_index) => self.bargains.remove(bargain_index).demon,
            None => self.bound.remove(index),
        };
        self.reclaim_objects();
        demon
    }

    /// Whether the demon `name` is bound, as opposed to owing a service. An unknown name is
    /// refused.
    pub(crate) fn is_bound(&self, name: &str) -> Result<bool, Refusal> {
        Ok(roster::find(name, self.demon_names())? < self.bound.len())
    }

    /// Whether the demon at `index` owes a service and will break its word.
    pub(super) fn is_faithless(&self, index: usize) -> bool {
        index
            .checked_sub(self.bound.len())
            .is_some_and(|bargain_index| self.bargains[bargain_index].faithless)
    }

    /// Finds the demon `name`, whether it is bound or owes a service.
    pub(crate) fn find_servant(&mut self, name: &str) -> Result<&mut Servant, Refusal> {
        Ok(self.get_servant(roster::find(name, self.demon_names())?))
    }

    /// Runs `order` on the demon `name`, and removes it if it is destroyed or has done the one
    /// service that it owed. A faithless demon breaks its word instead.
    pub(crate) fn give_order(
        &mut self,
        name: &str,
        stage: &mut Stage<'_, Event>,
        order: impl FnOnce(&mut Servant, &mut Stage<'_, Event>) -> Result<OrderStatus, Halt>,
    ) -> Result<(), Halt> {
        let index = roster::find(name, self.demon_names())?;
        if self.is_faithless(index) {
            // A dry run gives the refusal that an honest demon would, so an invalid order does not
            // reveal `faithless`. This requires `order` to make every check before it rolls.
            Stage::alone(&mut Seeded::new(0), |dry_run| {
                order(self.get_servant(index), dry_run).map(drop)
            })?;
            return self.break_word(name, stage);
        }
        stage.roll_for(&self.get_servant(index).name);
        match order(self.get_servant(index), stage)? {
            OrderStatus::Destroyed => self.remove_with_event(name, Event::Destroyed, stage),
            OrderStatus::Served if index >= self.bound.len() => {
                self.remove_with_event(name, Event::Departed, stage)
            }
            OrderStatus::Served | OrderStatus::Continues => Ok(()),
        }
    }

    /// Removes the demon `name`, and emits `build_event` of its name. Unless it is a betrayal, any
    /// host is reported as deserted.
    pub(crate) fn remove_with_event(
        &mut self,
        name: &str,
        build_event: fn(String) -> Event,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let demon = self.remove_servant(roster::find(name, self.demon_names())?);
        let event = build_event(demon.name);
        let deserts_host = !demon.host.is_empty() && !matches!(event, Event::Betrayed(_));
        stage.emit_event(event);
        if deserts_host {
            stage.emit_event(Event::Deserted(demon.host));
        }
        Ok(())
    }

    /// Removes the faithless demon `name`, with the result `betrays`.
    pub(super) fn break_word(
        &mut self,
        name: &str,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        stage.conclude(Loss::Betrays);
        self.remove_with_event(name, Event::Betrayed, stage)
    }
}
