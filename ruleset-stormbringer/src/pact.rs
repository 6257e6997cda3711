//! The demons that are bound or owe a service.

use alloc::string::String;
use core::fmt;

use rules_core::{Refusal, Sheet, Span, engine::names::same_name, ensure, record, variants};

use crate::{Class, Traits, Variety, messages};

variants! {
    /// The holder of a demon's binding object.
    #[derive(Default)]
    pub enum Keeper {
        /// The sorcerer.
        #[default]
        Sorcerer,
        /// The retainer with this name. The demon counts against no one's limit.
        Retainer(String),
        /// The bound demon with this name. Both count against the sorcerer's limit.
        Demon(String),
    }
}

impl fmt::Display for Keeper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sorcerer => Ok(()),
            Self::Retainer(name) | Self::Demon(name) => f.write_str(name),
        }
    }
}

record! {
    /// A demon in the sorcerer's service.
    pub struct Servant {
        /// The demon's class.
        class: Class,
        /// The demon's POW.
        pow: i32 where 1..=9999,
    } optional {
        /// The demon's name.
        name: String = String::new(),
        /// The demon's variety.
        variety: Option<Variety> = None,
        /// The demon's attributes and special abilities.
        traits: Traits = Traits::default(),
        /// The object that the demon is bound into.
        object: String = String::new(),
        /// The holder of the binding object.
        keeper: Keeper = Keeper::Sorcerer,
        /// The INT of the demon's summoner, if that was another sorcerer.
        summoner_int: Option<i32> where 1..=999 = None,
        /// The name of the host of a demon of possession.
        host: String = String::new(),
        /// Whether the demon has warned an intruder who has not yet retreated.
        has_warned: bool = false,
        /// The minutes until the demon leaves, or 0 if it stays.
        leaves_in: i32 where 0..=1440 = 0,
        /// The minutes for which a demon of knowledge may still sulk over a rival.
        sulks_for: i32 where 0..=1440 = 0,
    } checked by Servant::check_consistency
}

record! {
    /// A demon that has promised one service.
    pub struct Bargain {
        /// The demon.
        demon: Servant,
    } optional {
        /// Whether the demon will break its word. A secret.
        faithless: bool = false,
    }
}

impl Servant {
    /// Checks that `variety` and `traits` suit `class`.
    fn check_consistency(&self) -> Result<(), Refusal> {
        self.traits.check_consistency(self.class, self.variety)
    }

    /// Refuses an order that needs a demon of `class`, unless this is one.
    pub(crate) fn ensure_class(&self, class: Class) -> Result<(), Refusal> {
        ensure!(self.class == class, messages::wrong_class("demon", class, self.class));
        Ok(())
    }

    /// Refuses an order that needs a demon of `variety`, unless this is one. If the demon's variety
    /// is unset and its class matches, this sets it.
    pub(crate) fn ensure_variety(&mut self, variety: Variety) -> Result<(), Refusal> {
        self.variety = self.variety.or((self.class == variety.class()).then_some(variety));
        ensure!(self.variety == Some(variety), messages::wrong_variety("demon", variety));
        Ok(())
    }

    /// Whether the demon named `keeper_name` holds this one's binding object.
    pub(crate) fn is_kept_by(&self, keeper_name: &str) -> bool {
        matches!(&self.keeper, Keeper::Demon(keeper) if same_name(keeper, keeper_name))
    }

    /// Whether this is a demon of possession that is bound into an object and has no host.
    pub(crate) fn inhabits_object(&self) -> bool {
        self.class == Class::Possession && !self.object.is_empty() && self.host.is_empty()
    }

    /// The demon's stat block and current state.
    pub(crate) fn sheet(&self) -> Sheet {
        let sheet =
            Sheet::named(&self.name).text("class", self.class).list("variety", self.variety);
        self.traits
            .add_to_sheet(sheet.number("POW", self.pow))
            .text("bound into", &self.object)
            .text("kept by", &self.keeper)
            .text("wearing", &self.host)
            .flag("has given its warning", self.has_warned)
            .list("leaves in", (self.leaves_in > 0).then(|| Span::minutes(self.leaves_in as u32)))
            .flag("may sulk", self.sulks_for > 0)
    }
}

impl Bargain {
    /// The demon's stat block, with the state of its bargain.
    pub(crate) fn sheet(&self) -> Sheet {
        self.demon.sheet().flag("owes one service", true).flag("faithless", self.faithless)
    }
}
