//! The rules of campaign actions and of passing time.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use rules_core::{
    Campaigner, Draft, Halt, Refusal, Ritual, Stage,
    campaign::{Added, NameList, clone_named},
    data::Validate,
    engine::names::fold,
    ensure, roster,
};

use crate::{
    Action, Audience, Conjurer, Conjuring, Demon, Entry, Event, Lore, Plan, Research, Rite, Terms,
    messages,
};

/// In a campaign, a conjurer researches entries, conjures demons and questions them.
///
/// ```
/// use ruleset_darkcountry::{prelude::*, *};
///
/// let mut campaign = Campaign::new(Conjurer::new(Class::Cultist, 9, 13, Alignment::Chaotic), 7)?;
/// campaign.act(&Action::AddValax(Research::Basic))?;
/// let provided = Entry::valax().requirements.into_iter().map(|requirement| requirement.name).collect();
/// campaign.begin(Action::Conjure(Rite::new("Valax".into(), provided)))?;
/// campaign.answer(20)?;
/// campaign.answer(7)?;
/// campaign.finish()?;
/// // With no sacrifice and no ward, the answer costs a level.
/// campaign.act(&Action::Ask)?;
/// assert_eq!(campaign.summoner().level, 8);
/// # Ok::<(), Refusal>(())
/// ```
impl Campaigner for Conjurer {
    const GAME: &'static str = "darkcountry";
    const ADDED: &'static [Added] = &[
        Added { version: 2, to: "Conjurer", field: "house_rules" },
        Added { version: 2, to: "Rulings", field: "conjuring_dice" },
        Added { version: 2, to: "Audience", field: "terms" },
        Added { version: 3, to: "Rite", field: "overrides" },
    ];

    type Action = Action;
    type Event = Event;

    fn act(
        conjurer: Draft<'_, Self>,
        action: &Action,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let conjurer = conjurer.open();
        match action {
            Action::Cast(call) => _ = stage.cast(&call.prepare(conjurer)?, conjurer)?,
            Action::AddEntry(lore) => stage.emit_event(conjurer.add_lore(lore.clone())?),
            Action::AddValax(research) => {
                stage.emit_event(conjurer.add_lore(Lore::new(Entry::valax(), *research))?)
            }
            Action::Research { demon, research } => {
                let lore = conjurer.find_researched_lore(demon, Research::Unknown)?;
                ensure!(
                    *research > lore.research,
                    messages::research_not_increased("research", lore.research, research)
                );
                lore.research = *research;
                stage.emit_event(Event::Researched(lore.entry.name.clone()));
            }
            Action::Conjure(rite) => conjurer.conjure(rite, stage)?,
            Action::Ward => {
                conjurer.get_audience_mut()?.warded = true;
                stage.emit_event(Event::Warded);
            }
            Action::Sacrifice { hit_dice, inside_ward } => {
                conjurer.offer_sacrifice(*hit_dice, *inside_ward, stage)?
            }
            Action::Ask => conjurer.ask_question(stage)?,
            Action::Dismiss => {
                stage.emit_event(Event::Dismissed(conjurer.get_audience_mut()?.demon.clone()));
                conjurer.audience = None;
            }
            Action::LiftCurse { demon } => {
                let index = roster::find(demon, &conjurer.cursed_by)?;
                stage.emit_event(Event::CurseLifted(conjurer.cursed_by.remove(index)));
            }
        }
        Ok(())
    }

    fn is_the_gms(action: &Action) -> bool {
        use Action::{AddEntry, AddValax, LiftCurse, Research};
        matches!(action, AddEntry(_) | AddValax(_) | Research { .. } | LiftCurse { .. })
    }

    fn list_names(&self) -> Vec<NameList<'_>> {
        vec![
            NameList::new(&["demon"], self.grimoire.iter().map(|lore| &lore.entry.name)),
            NameList::new(&["lift-curse.demon"], &self.cursed_by),
        ]
    }

    fn select_named(&mut self, source: &Self, names: &[&str]) {
        self.grimoire = clone_named(&source.grimoire, names, |lore| &lore.entry.name);
        self.cursed_by = clone_named(&source.cursed_by, names, |name| name);
    }

    fn normalize_state(conjurer: Draft<'_, Self>) -> Result<(), Refusal> {
        if conjurer.is_saved() {
            return Ok(());
        }
        let mut names = BTreeSet::new();
        for Lore { entry, .. } in &conjurer.open().grimoire {
            ensure!(
                names.insert(fold(&entry.name)),
                messages::duplicate_entry("grimoire", &entry.name)
            );
        }
        Ok(())
    }

    fn forget_secrets(conjurer: Draft<'_, Self>) {
        let conjurer = conjurer.open();
        conjurer.grimoire.retain(|lore| lore.research != Research::Unknown);
        conjurer.grimoire.iter_mut().for_each(Lore::remove_unresearched);
        if let Some(audience) = conjurer.audience.take() {
            let known_terms =
                conjurer.find_lore(&audience.demon).map(|lore| lore.entry.terms.clone());
            conjurer.audience =
                Some(Audience { terms: Some(known_terms.unwrap_or_default()), ..audience });
        }
    }
}

impl Conjurer {
    /// Adds `lore` to the grimoire, unless its demon already has an entry.
    fn add_lore(&mut self, lore: Lore) -> Result<Event, Refusal> {
        let name = &lore.entry.name;
        ensure!(self.find_lore(name).is_none(), messages::duplicate_entry("grimoire", name));
        let event = Event::Entered(name.clone());
        self.grimoire.push(lore);
        Ok(event)
    }

    /// Finds the entry for `demon` among those researched to at least `min_research`.
    ///
    /// A refusal lists only entries with basic research or more, since the others are secret.
    fn find_researched_lore(
        &mut self,
        demon: &str,
        min_research: Research,
    ) -> Result<&mut Lore, Refusal> {
        let find_index = |min_research| {
            let entries = self.grimoire.iter().enumerate();
            let (indices, names): (Vec<_>, Vec<_>) = entries
                .filter(|(_, lore)| lore.research >= min_research)
                .map(|(index, lore)| (index, &lore.entry.name))
                .unzip();
            roster::find(demon, names).map(|position| indices[position])
        };
        let index = find_index(min_research).or_else(|_| find_index(Research::Basic))?;
        Ok(&mut self.grimoire[index])
    }

    /// Checks `rite` against its entry's requirements and taboos, then performs the ritual.
    fn conjure(&mut self, rite: &Rite, stage: &mut Stage<'_, Event>) -> Result<(), Halt> {
        let Lore { entry, research } = &*self.find_researched_lore(&rite.demon, Research::Basic)?;
        entry.check_provided(&rite.provided)?;
        match entry.check_taboo_names(&rite.broken) {
            Ok(()) => {}
            Err(refusal) if *research == Research::Advanced => return Err(refusal.into()),
            Err(refusal) => stage.refuse_in_secret(refusal)?,
        }
        let spoiled = entry.has_any_taboo(&rite.broken) || rite.plan.spoiled;
        let demon = Demon::new(entry.name.clone(), entry.hit_dice);
        let plan = Plan { spoiled, ..rite.plan };
        let ritual = Conjuring::prepare_with(self, &demon, &plan, &rite.rulings, &rite.overrides)?;
        stage.cast(&ritual, self)?;
        if let Some(audience) = &mut self.audience {
            audience.warded = rite.warded;
        }
        Ok(())
    }

    /// Returns the current audience, or a refusal if no demon is present.
    fn get_audience_mut(&mut self) -> Result<&mut Audience, Refusal> {
        self.audience.as_mut().ok_or_else(|| messages::no_audience("action"))
    }

    /// Returns the terms of the current audience, or a refusal if no demon is present.
    fn get_audience_terms(&self) -> Result<Terms, Refusal> {
        let audience = self.audience.as_ref().ok_or_else(|| messages::no_audience("action"))?;
        Ok(self.get_terms(audience))
    }

    /// Adds one free question for each of `hit_dice`. Under some terms, a sacrifice inside the ward
    /// frees the demon.
    fn offer_sacrifice(
        &mut self,
        hit_dice: i32,
        inside_ward: bool,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Refusal> {
        let (terms, audience) = (self.get_audience_terms()?, self.get_audience_mut()?);
        ensure!(audience.warded || !inside_ward, messages::no_ward("inside_ward"));
        audience.free_questions += hit_dice;
        audience.validate()?;
        stage.emit_event(Event::Sacrificed(hit_dice));
        if inside_ward && terms.sacrifice_breaks_wards {
            stage.emit_event(Event::Freed(audience.demon.clone()));
            self.audience = None;
        }
        Ok(())
    }

    /// Spends a free question. If none is left, drains a level where the terms and wards allow it.
    fn ask_question(&mut self, stage: &mut Stage<'_, Event>) -> Result<(), Refusal> {
        let (terms, audience) = (self.get_audience_terms()?, self.get_audience_mut()?);
        stage.emit_event(Event::Answered(audience.demon.clone()));
        if audience.free_questions > 0 {
            audience.free_questions -= 1;
        } else if terms.drains_levels && !audience.warded && !terms.circle_wards {
            if self.level == 0 {
                return stage.refuse_in_secret(messages::no_level_to_drain("summoner.level"));
            }
            self.level -= 1;
            stage.emit_event(Event::Drained(self.level));
        }
        Ok(())
    }
}
