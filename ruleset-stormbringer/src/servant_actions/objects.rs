//! Transfers of binding objects.

use rules_core::{Halt, Refusal, Stage, Summary, ensure, roster};

use super::order::build_escape_event;
use crate::{
    Event, Keeper, Servant, Sorcerer, Variety, messages,
    rolls::{Mastered, Mastery},
};

impl Sorcerer {
    /// Finds the index of `name` in `bound`.
    fn find_bound_index(&self, name: &str) -> Result<usize, Refusal> {
        let index = roster::find(name, self.demon_names())?;
        ensure!(index < self.bound.len(), messages::not_bound("demon"));
        Ok(index)
    }

    /// Rolls the struggle of `keeper`, whose POW is `pow`, for the demon at `index`. If the keeper
    /// loses, the demon goes free.
    fn transfer_object(
        &mut self,
        index: usize,
        keeper: Keeper,
        pow: i32,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let step = self.contest_step();
        let (demon, is_sorcerer) = (&mut self.bound[index], keeper == Keeper::Sorcerer);
        let mastery = Mastery {
            master_pow: pow,
            charmed: is_sorcerer && self.charmed,
            class: demon.class,
            demon_pow: demon.pow,
            step,
        };
        let host = demon.host.clone();
        stage.roll_for(&demon.name);
        let event = match *stage.run(&mastery, |mastered| Summary::of(*mastered))? {
            Mastered::Held => {
                demon.keeper = keeper;
                Event::HandedOver(demon.name.clone())
            }
            Mastered::Freed | Mastered::Attacks => build_escape_event(&self.remove_servant(index)),
            Mastered::Destroyed => Event::Destroyed(self.remove_servant(index).name),
            Mastered::Possesses => {
                self.possessed |= is_sorcerer;
                Event::Possesses {
                    demon: self.remove_servant(index).name,
                    host: "its new master".into(),
                }
            }
        };
        let deserts_host = !host.is_empty() && !matches!(event, Event::HandedOver(_));
        stage.emit_event(event);
        if deserts_host {
            stage.emit_event(Event::Deserted(host));
        }
        Ok(())
    }

    /// Refuses the demon at `index` if it holds another demon's binding object.
    fn ensure_holds_nothing(&self, index: usize) -> Result<(), Refusal> {
        let holds_object = self.bound.iter().any(|other| other.is_kept_by(&self.bound[index].name));
        ensure!(!holds_object, messages::holds_other_object("demon"));
        Ok(())
    }

    /// Gives the binding object of the demon `name` to `retainer`, who struggles with `pow`.
    pub(crate) fn give_to_retainer(
        &mut self,
        name: &str,
        retainer: &str,
        pow: i32,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let index = self.find_bound_index(name)?;
        self.ensure_holds_nothing(index)?;
        self.transfer_object(index, Keeper::Retainer(retainer.into()), pow, stage)
    }

    /// Gives the binding object of the demon `name` to the bound demon `keeper`, with no struggle.
    pub(crate) fn give_to_demon(
        &mut self,
        name: &str,
        keeper: &str,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let (index, keeper_index) = (self.find_bound_index(name)?, self.find_bound_index(keeper)?);
        self.ensure_holds_nothing(index)?;
        let is_with_sorcerer = |index: usize| self.bound[index].keeper == Keeper::Sorcerer;
        ensure!(
            index != keeper_index && is_with_sorcerer(index) && is_with_sorcerer(keeper_index),
            messages::invalid_keeper("keeper")
        );
        self.bound[index].keeper = Keeper::Demon(self.bound[keeper_index].name.clone());
        stage.emit_event(Event::HandedOver(self.bound[index].name.clone()));
        Ok(())
    }

    /// Returns the binding object of the demon `name` to the sorcerer. If a retainer holds it, this
    /// needs a struggle.
    pub(crate) fn take_back_object(
        &mut self,
        name: &str,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let index = self.find_bound_index(name)?;
        let demon = &self.bound[index];
        ensure!(demon.keeper != Keeper::Sorcerer, messages::already_held("demon"));
        if let Keeper::Retainer(_) = demon.keeper {
            self.ensure_can_bind(demon.class)?;
            return self.transfer_object(index, Keeper::Sorcerer, self.current_pow(), stage);
        }
        stage.emit_event(Event::HandedOver(demon.name.clone()));
        self.bound[index].keeper = Keeper::Sorcerer;
        Ok(())
    }

    /// Takes up the binding object of `demon`, by a struggle. This needs no rank.
    pub(crate) fn inherit_demon(
        &mut self,
        demon: Servant,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        ensure!(
            demon.variety != Some(Variety::GatewayOpener),
            messages::gateway_opener_bound("variety")
        );
        self.ensure_can_bind(demon.class)?;
        self.bound.push(Servant {
            name: roster::make_unique_name(&demon.name, "demon", self.demon_names()),
            ..demon
        });
        self.transfer_object(self.bound.len() - 1, Keeper::Sorcerer, self.current_pow(), stage)
    }
}
