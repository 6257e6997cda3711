//! Applying the outcome of a lesser demon's summoning to the sorcerer.

use alloc::string::String;

use rules_core::{Named, roster};

use crate::{Aftermath, Bargain, Class, Demon, Ending, Keeper, Plan, Servant, Sorcerer, Summoned};

const MINUTES_PER_DAY: i32 = 24 * 60;

/// A demon that the sorcerer controlled when the rite began, and so rolls in a revolt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ControlledDemon {
    pub name: String,
    pub pow: i32,
}

impl Sorcerer {
    /// Applies the change in POW, adds the new demon if it serves, and removes those that broke
    /// free. The indices in `aftermath.runaways` refer to `controlled`.
    pub(crate) fn apply_summoning(
        &mut self,
        demon: &Demon,
        plan: &Plan,
        controlled: &[ControlledDemon],
        summoned: &Summoned,
        aftermath: &Aftermath,
    ) {
        self.interrupt_rest();
        self.pow += summoned.pow_change;
        if summoned.ending == Ending::Nothing {
            return;
        }
        // In a forecast `demon_pow` is `None`. Any value will do, since no event reports it.
        let pow = aftermath.demon_pow.unwrap_or(1);
        if demon.class == Class::Knowledge {
            let rivals = self.bound.iter_mut().filter(|other| other.class == Class::Knowledge);
            rivals
                .filter(|rival| !matches!(rival.keeper, Keeper::Retainer(_)))
                .for_each(|rival| rival.sulks_for = MINUTES_PER_DAY);
        }
        match summoned.ending {
            Ending::Bound | Ending::Mastered => {
                self.bound.push(self.build_servant(demon, plan, pow))
            }
            Ending::Promised | Ending::Faithless => {
                let mut demon = self.build_servant(demon, plan, pow);
                if demon.class == Class::Protection {
                    demon.leaves_in = MINUTES_PER_DAY;
                }
                self.bargains
                    .push(Bargain { demon, faithless: summoned.ending == Ending::Faithless });
            }
            ending => {
                self.possessed |= ending == Ending::Possesses;
                self.drain_pow_to_one(false);
                // Match by name, since a demon in `controlled` may have left during the rite.
                let mut entries = controlled.iter().enumerate();
                let mut is_runaway = |servant: &Servant| {
                    let entry = entries.find(|(_, other)| other.name == servant.name);
                    entry.is_some_and(|(index, _)| aftermath.runaways.contains(index))
                };
                self.bound.retain(|servant| {
                    matches!(servant.keeper, Keeper::Retainer(_)) || !is_runaway(servant)
                });
                self.reclaim_objects();
            }
        }
    }

    /// Builds the servant for a newly summoned `demon` of `pow`, with a unique name. A demon of
    /// possession with no object takes the sacrifice as its host, or else leaves after a day.
    fn build_servant(&self, demon: &Demon, plan: &Plan, pow: i32) -> Servant {
        let sacrifice = plan.get_sacrifice(demon.class);
        let needs_host = demon.class == Class::Possession && plan.object.is_empty();
        Servant {
            name: roster::make_unique_name(&demon.name, "demon", self.demon_names()),
            variety: demon.variety,
            traits: demon.traits.clone(),
            object: plan.object.clone(),
            host: if needs_host && sacrifice.can_be_host() {
                sacrifice.name().into()
            } else {
                String::new()
            },
            leaves_in: if needs_host && !sacrifice.can_be_host() { MINUTES_PER_DAY } else { 0 },
            ..Servant::new(demon.class, pow)
        }
    }
}
