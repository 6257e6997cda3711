//! The rules of campaign actions and of passing time.

use alloc::{vec, vec::Vec};
use rules_core::{
    Campaigner, Draft, Halt, Passage, Refusal, Stage,
    campaign::{Added, NameList, clone_named},
    roster,
};

use crate::{Action, Caster, Event};

/// The minutes in which 1 point of sacrificed CON returns.
const MINUTES_PER_CON: u16 = 24 * 60;

/// In a campaign, a caster keeps bound demons and regains sacrificed CON over time.
///
/// ```
/// use ruleset_psy::{Action, Caster, Demon, Plan, Rank, prelude::*};
///
/// let mut campaign = Campaign::new(Caster::new(13, 1, 12), 7)?;
/// let plan = Plan { con_sacrificed: 8, ..Plan::default() };
/// campaign.act(&Action::Cast(Call::new(Demon::new(Rank::Lesser), plan)))?;
/// campaign.pass_time(Span::days(3))?;
/// assert_eq!(campaign.summoner().current_con(), 12 - 8 + 3);
/// # Ok::<(), Refusal>(())
/// ```
impl Campaigner for Caster {
    const GAME: &'static str = "psy";
    const ADDED: &'static [Added] = &[
        Added { version: 2, to: "Caster", field: "house_rules" },
        Added { version: 2, to: "Rulings", field: "psy_multiplier" },
    ];

    type Action = Action;
    type Event = Event;

    fn act(
        caster: Draft<'_, Self>,
        action: &Action,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let caster = caster.open();
        match action {
            Action::Cast(call) => {
                let previous_count = caster.bound.len();
                stage.cast(&call.prepare(caster)?, caster)?;
                if let Some(new_demon) = caster.bound.get(previous_count) {
                    stage.emit_event(Event::Bound(new_demon.name.clone()));
                }
            }
            Action::Release { demon } => {
                let index = roster::find(demon, caster.iter_demon_names())?;
                stage.emit_event(Event::Released(caster.bound.remove(index).name));
            }
        }
        Ok(())
    }

    fn pass_time(caster: Draft<'_, Self>, passage: &mut Passage<Event>) {
        let Self { con_lost, recovery, .. } = caster.open();
        passage.regain(con_lost, recovery, MINUTES_PER_CON, 1, Event::Recovered);
    }

    fn list_names(&self) -> Vec<NameList<'_>> {
        vec![NameList::new(&["demon"], self.bound.iter().map(|demon| &demon.name))]
    }

    fn select_named(&mut self, source: &Self, names: &[&str]) {
        self.bound = clone_named(&source.bound, names, |demon| &demon.name);
    }

    fn normalize_state(caster: Draft<'_, Self>) -> Result<(), Refusal> {
        if !caster.is_saved() {
            roster::make_names_unique(
                caster.open().bound.iter_mut().map(|demon| &mut demon.name),
                "demon",
            );
        }
        Ok(())
    }
}
