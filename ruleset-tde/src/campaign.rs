//! The campaign's hooks: dispatching actions, passing time and hiding secrets.

use alloc::{string::String, vec, vec::Vec};
use core::mem::take;

use rules_core::{
    Call, Campaigner, Draft, Halt, Passage, Refusal, Stage,
    campaign::{Added, NameList, clone_named},
    data::MAX_LIST,
    engine::names::same_name,
    roster,
};

use crate::{Action, Ending, Event, Invocation, Mage, Pact, Service, messages};

/// A mage's campaign takes an [`Action`] and reports each [`Event`].
///
/// ```
/// use ruleset_tde::{Action, Creature, Mage, Order, Pact, prelude::*};
///
/// let pacts = vec![Pact::new(Creature::gotongi(), 4)];
/// let mut campaign = Campaign::new(Mage { pacts, ..Mage::new(14, 13, 15, 10, 40) }, 7)?;
/// campaign.act(&Action::Order { demon: "Gotongi".into(), order: Order::Search { hours: 2 } })?;
/// campaign.pass_time(Span::days(1))?;
/// assert_eq!(campaign.summoner().pacts[0].services, 1);
/// # Ok::<(), Refusal>(())
/// ```
impl Campaigner for Mage {
    const GAME: &'static str = "tde";
    const ADDED: &'static [Added] = &[
        Added { version: 2, to: "Mage", field: "fate_points" },
        Added { version: 2, to: "Plan", field: "fate_point" },
        Added { version: 2, to: "Rulings", field: "points_per_quality" },
    ];

    type Action = Action;
    type Event = Event;

    fn act(
        mage: Draft<'_, Self>,
        action: &Action,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let mage = mage.open();
        match action {
            Action::Cast(call) => mage.cast_invocation(call, stage)?,
            Action::Improve { demon, improvement } => {
                let pact = mage.find_pact(demon)?;
                pact.apply_improvement(*improvement)?;
                stage.emit_event(Event::Improved {
                    demon: pact.creature.name.clone(),
                    improvement: *improvement,
                });
            }
            Action::Order { demon, order } => {
                let event = mage.find_pact(demon)?.accept_order(order, stage.clock())?;
                stage.emit_event(event);
            }
            Action::End { demon } => {
                let (demon, service) = mage.stop_service(demon)?;
                stage.emit_event(Event::Ended { demon, service });
            }
            Action::Abort { demon } => {
                let (demon, service) = mage.stop_service(demon)?;
                stage.emit_event(Event::Aborted { demon, service });
            }
            Action::Turn { demon } => stage.emit_event(Event::Turned(mage.turn_demon(demon)?)),
        }
        if let Some(index) = mage.pacts.iter().position(Pact::is_finished) {
            let pact = mage.pacts.remove(index);
            stage.emit_event(Event::Departed(pact.creature.name.clone()));
            if pact.feigning {
                stage.emit_event(mage.add_lurker(pact.creature.name));
            }
        }
        Ok(())
    }

    fn pass_time(mage: Draft<'_, Self>, passage: &mut Passage<Event>) {
        let mage = mage.open();
        let (minutes, sunset) = (passage.minutes(), passage.start().minutes_to_sunset());
        let includes_sunset = sunset <= minutes;
        let mut new_lurkers = Vec::new();
        for mut pact in take(&mut mage.pacts) {
            let leaves_at_sunset = pact.feigning && includes_sunset;
            match pact.advance_time(if leaves_at_sunset { sunset } else { minutes }, passage) {
                Some(finish_minute) => {
                    passage.emit_event(finish_minute, Event::Departed(pact.creature.name.clone()));
                    new_lurkers
                        .extend(pact.feigning.then_some((finish_minute, pact.creature.name)));
                }
                None if leaves_at_sunset => {
                    passage.emit_event(sunset, Event::Departed(pact.creature.name))
                }
                None => mage.pacts.push(pact),
            }
        }
        new_lurkers.sort_by_key(|(finish_minute, _)| *finish_minute);
        new_lurkers.into_iter().for_each(|(finish_minute, name)| {
            passage.emit_event(finish_minute, mage.add_lurker(name))
        });
        if includes_sunset {
            let turned = mage.turned.drain(..).map(Event::Departed);
            for event in turned.chain(mage.lurking.drain(..).map(Event::SlippedAway)) {
                passage.emit_event(sunset, event);
            }
        }
    }

    fn is_the_gms(action: &Action) -> bool {
        matches!(action, Action::Turn { .. })
    }

    fn list_names(&self) -> Vec<NameList<'_>> {
        let serving = self.pacts.iter().map(|pact| &pact.creature.name);
        vec![
            NameList::new(&["demon"], serving.clone()),
            NameList::new(&["turn.demon"], serving.chain(&self.lurking)),
        ]
    }

    fn select_named(&mut self, source: &Self, names: &[&str]) {
        self.pacts = clone_named(&source.pacts, names, |pact| &pact.creature.name);
        self.lurking = clone_named(&source.lurking, names, |name| name);
    }

    fn normalize_state(mage: Draft<'_, Self>) -> Result<(), Refusal> {
        if !mage.is_saved() {
            roster::make_names_unique(
                mage.open().pacts.iter_mut().map(|pact| &mut pact.creature.name),
                "creature",
            );
        }
        Ok(())
    }

    fn forget_secrets(mage: Draft<'_, Self>) {
        let mage = mage.open();
        mage.pacts.iter_mut().for_each(|pact| pact.feigning = false);
        mage.lurking.clear();
        mage.noticed = false;
    }
}

impl Mage {
    /// Finds the pact with the creature named `demon`.
    fn find_pact(&mut self, demon: &str) -> Result<&mut Pact, Refusal> {
        let index = roster::find(demon, self.creature_names())?;
        Ok(&mut self.pacts[index])
    }

    /// Performs the ritual, and emits the events of its outcome.
    fn cast_invocation(
        &mut self,
        call: &Call<Invocation>,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let invoked = stage.cast(&call.prepare(self)?, self)?;
        if invoked.detail().fate_point_spent {
            stage.emit_event(Event::FateSpent(self.fate_points));
        }
        if !call.plan.protective_circles {
            stage.emit_event(Event::Unwarded);
        }
        if let Some(horns) = invoked.detail().horns {
            stage.emit_event(Event::Horned(horns));
        }
        if invoked.ending == Ending::Archdemon {
            stage.emit_event(Event::Noticed);
        }
        let has_arrived = invoked.services() > 0 || invoked.ending == Ending::Feigning;
        if let Some(pact) = self.pacts.last().filter(|_| has_arrived) {
            let demon = &pact.creature.name;
            stage.emit_event(Event::Arrived { demon: demon.clone(), services_left: pact.services });
            if pact.feigning {
                stage.emit_event(Event::Feigns(demon.clone()));
            }
        }
        Ok(())
    }

    /// Clears the current service of the creature named `demon`, and returns the creature's own
    /// spelling of its name and that service.
    fn stop_service(&mut self, demon: &str) -> Result<(String, Service), Refusal> {
        let pact = self.find_pact(demon)?;
        let duty = pact.duty.take().ok_or_else(|| messages::no_current_service("demon"))?;
        Ok((pact.creature.name.clone(), duty.service))
    }

    /// Moves the feigning or lurking `demon` to `turned`, and returns its own spelling of its name.
    /// The refusal is the same for an honest demon and for an unknown name.
    fn turn_demon(&mut self, demon: &str) -> Result<String, Refusal> {
        let pact_index = self
            .pacts
            .iter()
            .position(|pact| pact.feigning && same_name(&pact.creature.name, demon));
        let name = match (pact_index, self.lurking.iter().position(|name| same_name(name, demon))) {
            (Some(index), _) => self.pacts.remove(index).creature.name,
            (None, Some(index)) => self.lurking.remove(index),
            (None, None) => return Err(messages::not_feigning("demon")),
        };
        self.turned.push(name.clone());
        Ok(name)
    }

    /// Adds `name`, a feigning demon whose services have run out, to `lurking`. If the list is full
    /// the demon really leaves, since a refusal would reveal that it was feigning.
    fn add_lurker(&mut self, name: String) -> Event {
        if self.lurking.len() == MAX_LIST {
            return Event::CrowdedOut(name);
        }
        // Keep the list sorted, so that its order does not depend on how a wait was split.
        self.lurking.insert(self.lurking.partition_point(|other| *other < name), name.clone());
        Event::Lurks(name)
    }
}
