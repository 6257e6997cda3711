//! Reading and setting a demon's attributes. A value of 0 is unset.

use rules_core::{Refusal, ensure};

use crate::{Attributes, Event, Servant, Variety, messages};

impl Servant {
    /// Returns the attribute that `select` gives, or a refusal that calls it `name` if it is unset.
    pub(crate) fn get_attribute(
        &mut self,
        name: &str,
        select: fn(&mut Attributes) -> &mut i32,
    ) -> Result<&mut i32, Refusal> {
        self.traits
            .attributes
            .as_mut()
            .map(select)
            .filter(|value| **value > 0)
            .ok_or_else(|| messages::attribute_unset("demon", name))
    }

    /// Replaces the demon's attributes, and returns the event that reports them.
    pub(crate) fn set_attributes(&mut self, attributes: Attributes) -> Event {
        self.traits.attributes = Some(attributes);
        Event::Described { demon: self.name.clone(), attributes }
    }

    /// Sets each unset attribute to an even share, so that all seven add up to `total`.
    pub(crate) fn generate_attributes(&mut self, total: Option<i32>) -> Result<Event, Refusal> {
        let is_spirit_ward = self.variety == Some(Variety::SpiritWard);
        ensure!(!is_spirit_ward, messages::spirit_ward_attributes("demon"));
        let Attributes { str, con, siz, int, dex, cha } =
            self.traits.attributes.unwrap_or_default();
        let values = [str, con, siz, int, dex, cha];
        let mut unset_count = values.iter().filter(|value| **value == 0).count() as i32;
        ensure!(unset_count > 0, messages::attributes_complete("demon"));

        let total = total.ok_or_else(|| messages::total_required("total"))?;

        let assigned = self.pow + values.iter().sum::<i32>();
        let (mut remaining, min_total) = (total - assigned, assigned + unset_count);
        ensure!(remaining >= unset_count, messages::total_too_low("total", min_total, total));
        let [str, con, siz, int, dex, cha] = values.map(|value| {
            if value > 0 {
                return value;
            }
            let share = remaining / unset_count;
            (remaining, unset_count) = (remaining - share, unset_count - 1);
            share
        });
        Ok(self.set_attributes(Attributes { str, con, siz, int, dex, cha }))
    }
}
