//! The rules of campaign actions and of passing time.

use alloc::{vec, vec::Vec};
use core::fmt::Display;

use rules_core::{
    Campaigner, Dice, Draft, Halt, Passage, Refusal, Ritual, Stage, Summary,
    campaign::{Added, NameList, clone_named},
    ensure, roster,
};

use crate::{
    Action, Binding, BoundDemon, Demon, Ending, Event, Percentile, Term, Vessel, Wizard,
    build::{Attributes, Blueprint, Build, GenerationOptions, generate_with_rolled_seed},
    messages,
    pact::require_recorded,
};

/// The minutes in which 1 point of POW damage heals. At rest it heals four times as fast.
const MINUTES_PER_POW: u16 = 120;

/// In a campaign, a wizard builds, binds and commands demons, and heals POW damage over time.
///
/// ```
/// use ruleset_runequest::{Action, Wizard, build::Step, prelude::*};
///
/// let mut campaign = Campaign::new(Wizard::new(19, 76, 7), 7)?;
/// campaign.act(&Action::Design { rank: 1, pow: None, points: None })?;
/// let odds = campaign.odds(&Action::Build(Step::Roll { table: 1 }))?;
/// assert_eq!(odds.chance(|summary| summary.result.name == "wily").to_string(), "1/20");
/// # Ok::<(), Refusal>(())
/// ```
impl Campaigner for Wizard {
    const GAME: &'static str = "runequest";
    const ADDED: &'static [Added] = &[
        Added { version: 2, to: "Wizard", field: "house_rules" },
        Added { version: 2, to: "Rulings", field: "summoning_modifiers" },
        Added { version: 2, to: "Details", field: "siz_per_rank" },
        Added { version: 2, to: "Demon", field: "generated" },
        Added { version: 3, to: "Action", field: "overrides" },
    ];

    type Action = Action;
    type Event = Event;

    fn act(
        wizard: Draft<'_, Self>,
        action: &Action,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let wizard = wizard.open();
        match action {
            Action::Cast(call) => _ = wizard.cast(&call.prepare(wizard)?, stage)?,
            Action::Design { rank, pow, points } => {
                ensure!(wizard.design.is_none(), messages::design_in_progress("action"));
                let blueprint = Blueprint {
                    rank: *rank,
                    wizardry: wizard.wizardry,
                    pow: *pow,
                    points: *points,
                };
                let build = wizard.design.insert(Build::start_on(&blueprint, stage)?.into());
                stage.emit_event(Event::Designed(build.points_left()));
            }
            Action::Build(step) => {
                let build = wizard.get_design_mut()?;
                build.take_on(step, stage)?;
                stage.emit_event(Event::Designed(build.points_left()));
            }
            Action::Summon { name, plan, rulings, overrides } => {
                let demon =
                    Demon { name: name.clone(), ..Demon::built(wizard.get_design_mut()?.clone())? };
                let design = wizard.get_design_mut()?;
                design.check_attributes_assigned()?;
                if design.points_left() != 0 {
                    stage.emit_event(Event::Unspent(design.points_left()));
                }
                let binding = Binding::prepare_with(wizard, &demon, plan, rulings, overrides)?;
                let ending = wizard.cast(&binding, stage)?;
                if matches!(ending, Ending::Bound | Ending::Fumble) {
                    wizard.design = None;
                }
            }
            Action::Discard => {
                wizard.get_design_mut()?;
                wizard.design = None;
                wizard.discarded += 1;
                stage.emit_event(Event::Discarded);
            }
            Action::Fulfil { demon } => {
                let demon = wizard.find_demon_mut(demon)?;
                ensure!(
                    demon.term == Term::OneService,
                    messages::no_single_service("demon", demon.term)
                );
                demon.term = Term::Fulfilled;
                stage.emit_event(Event::Fulfilled(demon.name.clone()));
            }
            Action::Release { demon } => {
                stage.emit_event(Event::Released(wizard.remove_demon(demon)?.name))
            }
            Action::Relinquish { demon } => {
                let demon = wizard.remove_demon(demon)?;
                ensure!(demon.vessel != Vessel::Wizard, messages::bound_to_wizard("demon"));
                stage.emit_event(Event::Relinquished(demon.name));
            }
            Action::Rest(resting) => {
                wizard.resting = *resting;
                stage.emit_event(Event::Resting(*resting));
            }
            Action::Replenish { pow, demon } => {
                if let Some(demon) = demon {
                    wizard.find_demon_mut(demon)?.lend_pow(*pow)?;
                }
                wizard.reserve_pow += pow;
                stage.emit_event(Event::Reserve(wizard.reserve_pow));
            }
            Action::Skill { demon, skill, modifier } => {
                let demon = wizard.find_demon_mut(demon)?;
                roll_for_demon(demon.prepare_skill_roll(*skill, *modifier)?, demon, skill, stage)?;
            }
            Action::Contest { demon, power, against } => {
                let step = wizard.house_rules.clone().unwrap_or_default().contest_step;
                let demon = wizard.find_demon_mut(demon)?;
                roll_for_demon(
                    demon.prepare_contest(*power, *against, step)?,
                    demon,
                    format_args!("{power} against {against}"),
                    stage,
                )?
            }
            Action::SpecialAttack { demon } => {
                let demon = wizard.find_demon_mut(demon)?;
                roll_for_demon(demon.spend_special_attack()?, demon, "special attack", stage)?
            }
            Action::Heal { demon, hit_points } => {
                wizard.find_demon_mut(demon)?.heal(*hit_points)?;
                stage.emit_event(Event::HeartSpent(*hit_points));
            }
            &Action::Complete { fighter, power } => {
                let design = wizard.get_design_mut()?;
                ensure!(design.points_left() > 0, messages::no_points_left("action"));
                *design = generate_with_rolled_seed(stage, |rng| {
                    design.clone().complete(GenerationOptions { fighter, power }, rng)
                })?;
                stage.emit_event(Event::Described {
                    demon: "The design".into(),
                    build: design.clone().into(),
                });
            }
            &Action::Generate { ref demon, fighter, power, rank, points } => {
                let (wizardry, demon) = (wizard.wizardry, wizard.find_demon_mut(demon)?);
                let pow = demon.pow.map(Dice::fixed).transpose().map_err(Refusal::from)?;
                let blueprint =
                    Blueprint { rank: demon.resolve_unbuilt_rank(rank)?, wizardry, pow, points };
                let options = GenerationOptions { fighter, power };
                let build = generate_with_rolled_seed(stage, |rng| {
                    Build::start(&blueprint, rng)?.complete(options, rng)
                })?;
                stage.emit_event(demon.set_build(build));
            }
            &Action::Describe {
                ref demon,
                str,
                con,
                siz,
                int,
                dex,
                cha,
                ref powers,
                rank,
                pow,
            } => {
                let demon = wizard.find_demon_mut(demon)?;
                let (rank, pow) = (
                    demon.resolve_unbuilt_rank(rank)?,
                    require_recorded("pow", pow.or(demon.pow))?,
                );
                let attributes = Attributes { str, con, siz, int, dex, cha, added_pow: 0 };
                let build = Build::from_description_on(rank, pow, attributes, powers, stage)?;
                stage.emit_event(demon.set_build(build));
            }
        }
        Ok(())
    }

    fn pass_time(wizard: Draft<'_, Self>, passage: &mut Passage<Event>) {
        let Self { pow_lost, recovery, resting, bound, .. } = wizard.open();
        passage.regain(
            pow_lost,
            recovery,
            MINUTES_PER_POW,
            if *resting { 4 } else { 1 },
            Event::Recovered,
        );
        for demon in bound {
            if let Some(minute) = passage.count_down(&mut demon.attacks_return) {
                demon.attacks_made = 0;
                passage.emit_event(minute, Event::Refreshed(demon.name.clone()));
            }
        }
    }

    fn is_the_gms(action: &Action) -> bool {
        matches!(action, Action::Generate { .. } | Action::Describe { .. })
    }

    fn list_names(&self) -> Vec<NameList<'_>> {
        vec![NameList::new(&["demon"], self.bound.iter().map(|demon| &demon.name))]
    }

    fn select_named(&mut self, source: &Self, names: &[&str]) {
        self.bound = clone_named(&source.bound, names, |demon| &demon.name);
    }

    fn normalize_state(wizard: Draft<'_, Self>) -> Result<(), Refusal> {
        if !wizard.is_saved() {
            roster::make_names_unique(
                wizard.open().bound.iter_mut().map(|demon| &mut demon.name),
                "demon",
            );
        }
        Ok(())
    }
}

/// Makes `roll`, and logs it under the demon's name and `label`.
fn roll_for_demon(
    roll: Percentile,
    demon: &BoundDemon,
    label: impl Display,
    stage: &mut Stage<'_, Event>,
) -> Result<(), Halt> {
    stage.roll_for(format_args!("{}'s {label}", demon.name));
    stage.run(&roll, |test| Summary::of(*test)).map(drop)
}

impl Wizard {
    /// Finds the bound demon called `name`.
    fn find_demon_mut(&mut self, name: &str) -> Result<&mut BoundDemon, Refusal> {
        let index = roster::find(name, self.iter_demon_names())?;
        Ok(&mut self.bound[index])
    }

    /// Removes the bound demon called `name` from the roster, and returns it.
    fn remove_demon(&mut self, name: &str) -> Result<BoundDemon, Refusal> {
        Ok(self.bound.remove(roster::find(name, self.iter_demon_names())?))
    }

    /// Returns the design in progress, or a refusal if there is none.
    fn get_design_mut(&mut self) -> Result<&mut Build, Refusal> {
        self.design.as_deref_mut().ok_or_else(|| messages::no_design("action"))
    }

    /// Performs `binding`, and emits an event if it adds a demon to the roster.
    fn cast(&mut self, binding: &Binding, stage: &mut Stage<'_, Event>) -> Result<Ending, Halt> {
        let previous_count = self.bound.len();
        let ending = stage.cast(binding, self)?.ending;
        if let Some(new_demon) = self.bound.get(previous_count) {
            stage.emit_event(Event::Bound(new_demon.name.clone()));
        }
        Ok(ending)
    }
}
