//! The campaign's hooks: dispatching actions, passing time and hiding secrets.

use alloc::{vec, vec::Vec};

use rules_core::{
    Call, Campaigner, Draft, Fate, Halt, Outcome, Passage, Refusal, Stage,
    campaign::{Added, NameList, clone_named},
    roster,
};

use crate::{
    Action, Attributes, Ending, Event, Keeper, Servant, Sorcerer, Summoning, servant_actions,
};

/// The minutes in which one point of lost POW returns.
const MINUTES_PER_POW: u16 = 60;

/// A sorcerer's campaign takes an [`Action`] and reports each [`Event`].
///
/// ```
/// use ruleset_stormbringer::{Action, Class, Servant, Sorcerer, prelude::*};
///
/// let bound = vec![Servant { name: "Owl".into(), ..Servant::new(Class::Knowledge, 15) }];
/// let campaign = Campaign::new(Sorcerer { bound, ..Sorcerer::new(20, 18, 13) }, 7)?;
/// let odds = campaign.odds(&Action::Ask { demon: "Owl".into() })?;
/// assert_eq!(format!("{:.0}", odds.chance(|summary| summary.result.name == "baffled")), "68%");
/// # Ok::<(), Refusal>(())
/// ```
impl Campaigner for Sorcerer {
    const GAME: &'static str = "stormbringer";
    const ADDED: &'static [Added] = &[
        Added { version: 2, to: "Sorcerer", field: "house_rules" },
        Added { version: 2, to: "Rulings", field: "contest_step" },
        Added { version: 2, to: "Plan", field: "binding_modifier" },
        Added { version: 2, to: "Plan", field: "chaos_abroad" },
        Added { version: 2, to: "Plan", field: "against" },
        Added { version: 2, to: "Action", field: "replacement" },
    ];

    type Action = Action;
    type Event = Event;

    fn act(
        sorcerer: Draft<'_, Self>,
        action: &Action,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let sorcerer = sorcerer.open();
        let step = sorcerer.contest_step();
        match action {
            Action::Cast(call) => sorcerer.cast_demon(call, stage),
            Action::CastElemental(call) => sorcerer.cast_elemental(call, stage),
            Action::CastLord(call) => sorcerer.cast_lord(call, stage),
            Action::CallLord { lord, chance } => sorcerer.call_lord(lord, *chance, stage),
            Action::CallElemental { elemental } => sorcerer.call_elemental(elemental, stage),
            Action::Neutralise { elemental, against } => {
                sorcerer.neutralise_elemental(elemental, *against, stage)
            }
            Action::FreeElemental { elemental } => sorcerer.free_elemental(elemental, stage),

            Action::GiveToRetainer { demon, retainer, pow } => {
                sorcerer.give_to_retainer(demon, retainer, *pow, stage)
            }
            Action::GiveToDemon { demon, keeper } => sorcerer.give_to_demon(demon, keeper, stage),
            Action::TakeBack { demon } => sorcerer.take_back_object(demon, stage),
            Action::Inherit(demon) => sorcerer.inherit_demon(demon.clone(), stage),
            Action::Release { demon } => sorcerer.release_demon(demon, stage),
            Action::Slay { demon, replacement: None } => sorcerer.slay_demon(demon, stage),
            Action::Slay { demon, replacement: Some(host) } => {
                sorcerer.replace_host(demon, host, stage)
            }
            Action::Betray { demon } => sorcerer.betray_sorcerer(demon, stage),
            Action::Plead { with, demon_int } => sorcerer.plead_for_mercy(*with, *demon_int, stage),

            Action::Serve { demon } => {
                let is_bound = sorcerer.is_bound(demon)?;
                sorcerer.give_order(demon, stage, |demon, stage| {
                    servant_actions::perform_service(demon, is_bound, stage)
                })
            }
            Action::Shift { demon, form, barrier } => {
                sorcerer.shift_form(demon, form, *barrier, stage)
            }
            Action::Ask { demon } => sorcerer.ask_question(demon, stage),
            Action::Wish { demon, wish } => {
                let is_bound = sorcerer.is_bound(demon)?;
                sorcerer.give_order(demon, stage, |demon, stage| {
                    servant_actions::grant_wish(demon, is_bound, wish, stage)
                })
            }
            Action::Ride { demon, rider_siz, km } => {
                sorcerer.give_order(demon, stage, |demon, stage| {
                    servant_actions::ride_transporter(demon, *rider_siz, *km, stage)
                })
            }
            Action::PassBarrier { demon, barrier_pow } => {
                sorcerer.give_order(demon, stage, |demon, stage| {
                    servant_actions::pass_barrier(demon, *barrier_pow, step, stage)
                })
            }
            Action::Teleport { demon, mishap_chance, con_loss, barrier_pow } => sorcerer
                .give_order(demon, stage, |demon, stage| {
                    servant_actions::teleport_traveller(
                        demon,
                        *mishap_chance,
                        *con_loss,
                        *barrier_pow,
                        stage,
                    )
                }),
            Action::Possess { demon, host } => sorcerer.possess_host(demon, host, stage),

            Action::Warn { demon } => {
                sorcerer.give_order(demon, stage, servant_actions::warn_intruder)
            }
            Action::Retreat { demon } => {
                sorcerer.give_order(demon, stage, servant_actions::allow_retreat)
            }
            Action::Repel { demon } => {
                sorcerer.give_order(demon, stage, servant_actions::repel_intruder)
            }
            Action::ForceDoor { demon, intruder_pow, pow_gain } => {
                sorcerer.give_order(demon, stage, |door, stage| {
                    servant_actions::force_door(door, *intruder_pow, *pow_gain, step, stage)
                })
            }
            Action::Strike { demon, weapon, magical } => {
                let is_bound = sorcerer.is_bound(demon)?;
                let demon = sorcerer.find_servant(demon)?;
                stage.roll_for(format_args!("the blow on {}", demon.name));
                servant_actions::strike_demon(demon, is_bound, weapon, *magical, stage)
            }

            &Action::Describe { ref demon, str, con, siz, int, dex, cha } => {
                stage.emit_event(sorcerer.find_servant(demon)?.set_attributes(Attributes {
                    str,
                    con,
                    siz,
                    int,
                    dex,
                    cha,
                }));
                Ok(())
            }
            Action::Generate { demon, total } => {
                let total = total.or(sorcerer.attribute_total());
                stage.emit_event(sorcerer.find_servant(demon)?.generate_attributes(total)?);
                Ok(())
            }
        }
    }

    fn pass_time(sorcerer: Draft<'_, Self>, passage: &mut Passage<Event>) {
        let sorcerer = sorcerer.open();
        if !(sorcerer.must_rest && passage.is_casting()) {
            passage.regain(
                &mut sorcerer.pow_lost,
                &mut sorcerer.recovery,
                MINUTES_PER_POW,
                1,
                Event::Recovered,
            );
        }
        sorcerer.must_rest &= sorcerer.pow_lost > 0;
        for elemental in &mut sorcerer.bound_elementals {
            elemental.recent_calls.retain_mut(|timer| passage.count_down(timer).is_none());
        }
        // A demon of possession in an object needs no host, so clear any loaded `leaves_in`.
        sorcerer
            .bound
            .iter_mut()
            .filter(|demon| demon.inhabits_object())
            .for_each(|demon| demon.leaves_in = 0);
        // Returns whether the demon is still present at the end of the passage.
        let mut advance_timers = |demon: &mut Servant| {
            passage.count_down(&mut demon.sulks_for);
            let departure = passage.count_down(&mut demon.leaves_in);
            departure
                .inspect(|minute| passage.emit_event(*minute, Event::Departed(demon.name.clone())))
                .is_none()
        };
        sorcerer.bound.retain_mut(&mut advance_timers);
        sorcerer.bargains.retain_mut(|bargain| advance_timers(&mut bargain.demon));
        sorcerer.reclaim_objects();
    }

    fn is_the_gms(action: &Action) -> bool {
        matches!(action, Action::Betray { .. } | Action::Describe { .. } | Action::Generate { .. })
    }

    fn list_names(&self) -> Vec<NameList<'_>> {
        let demons = self.bound.iter().chain(self.bargains.iter().map(|bargain| &bargain.demon));
        vec![
            NameList::new(&["demon", "keeper"], demons.map(|demon| &demon.name)),
            NameList::new(&["elemental"], self.bound_elementals.iter().map(|it| &it.name)),
            NameList::new(&["lord"], &self.bonds),
        ]
    }

    fn select_named(&mut self, source: &Self, names: &[&str]) {
        self.bargains = clone_named(&source.bargains, names, |bargain| &bargain.demon.name);
        self.bound_elementals = clone_named(&source.bound_elementals, names, |it| &it.name);
        self.bound = clone_named(&source.bound, names, |demon| &demon.name);
        let is_with_retainer = |demon: &Servant| matches!(demon.keeper, Keeper::Retainer(_));
        if names.len() == 1 && self.bound.iter().any(is_with_retainer) {
            // To take one back from a retainer needs room among all the others.
            self.bound.clone_from(&source.bound);
        } else if let Some(first) = names.first() {
            // A demon that holds another's object cannot be given away.
            let is_held =
                |demon: &&Servant| demon.is_kept_by(first) && !names.contains(&&*demon.name);
            self.bound.extend(source.bound.iter().find(is_held).cloned());
        }
    }

    fn normalize_state(sorcerer: Draft<'_, Self>) -> Result<(), Refusal> {
        let (is_saved, sorcerer) = (sorcerer.is_saved(), sorcerer.open());
        if !is_saved {
            let demons = sorcerer
                .bound
                .iter_mut()
                .chain(sorcerer.bargains.iter_mut().map(|bargain| &mut bargain.demon));
            roster::make_names_unique(demons.map(|demon| &mut demon.name), "demon");
            roster::make_names_unique(
                sorcerer.bound_elementals.iter_mut().map(|elemental| &mut elemental.name),
                "elemental",
            );
        }
        sorcerer.check_keepers().map_err(|refusal| refusal.under("bound"))
    }

    fn forget_secrets(sorcerer: Draft<'_, Self>) {
        sorcerer.open().bargains.iter_mut().for_each(|bargain| bargain.faithless = false);
    }
}

impl Sorcerer {
    /// Summons a lesser demon, and emits an event for it and for each demon that breaks free.
    fn cast_demon(
        &mut self,
        call: &Call<Summoning>,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let get_minutes_left = |demon: &Servant| {
            (demon.leaves_in > 0 && !demon.inhabits_object()).then_some(demon.leaves_in)
        };
        let controlled =
            Vec::from_iter(self.controlled().map(|demon| {
                (servant_actions::build_escape_event(demon), get_minutes_left(demon))
            }));
        let start = stage.clock().now().in_minutes();
        let summoned = stage.cast(&call.prepare(self)?, self)?;
        let elapsed = (stage.clock().now().in_minutes() - start) as i32;
        let mut attacked = matches!(summoned.ending, Ending::Attacks);
        // A forecast does not know which demons break free, so it would miss some attacks.
        let may_miss_attacks = stage.is_forecast()
            && controlled.iter().any(|(event, _)| matches!(event, Event::Attacks(_)));
        for (index, (event, minutes_left)) in controlled.into_iter().enumerate() {
            if summoned.detail().runaways.contains(index)
                && minutes_left.is_none_or(|minutes| minutes > elapsed)
            {
                attacked |= matches!(event, Event::Attacks(_));
                stage.emit_event(event);
            }
        }
        if attacked && call.plan.triangle && !may_miss_attacks {
            stage.emit_event(Event::Shielded);
        }
        if let Some(demon) = self.bound.last().filter(|_| summoned.fate() == Fate::Bound) {
            stage.emit_event(Event::Bound(demon.name.clone()));
        }
        let promised = matches!(summoned.ending, Ending::Promised | Ending::Faithless);
        if let Some(bargain) = self.bargains.last().filter(|_| promised) {
            stage.emit_event(Event::Promised(bargain.demon.name.clone()));
            if bargain.faithless {
                stage.emit_event(Event::Faithless(bargain.demon.name.clone()));
            }
        }
        Ok(())
    }
}
