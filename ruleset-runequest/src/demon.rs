//! The demon that a ritual summons.

use alloc::{boxed::Box, string::String};

use rules_core::{DemonTemplate, Dice, Refusal, Seeded, Sheet, ensure, record};

use crate::{
    Rank,
    build::{Blueprint, Build, GenerationOptions, Power},
    messages,
    rank::resolve_dice,
};

record! {
    /// The demon to summon.
    pub struct Demon {
        /// The demon's rank.
        rank: i32 where 1..=5,
    } optional {
        /// The demon's name.
        name: String = String::new(),
        /// The demon's POW, as a number or dice. Defaults to the rank's dice, and is required at
        /// rank 5.
        pow: Option<Dice> = None,
        /// POW added with demon points.
        bonus_pow: i32 where 0..=9999 = 0,
        /// The demon's attributes and powers, which must agree with its rank and any POW given.
        build: Option<Box<Build>> = None,
        /// The seed and options from which to generate attributes and powers, instead of `build`.
        generated: Option<Generated> = None,
    }
}

record! {
    /// A demon generated from a seed, its rank and the wizard's Wizardry, as by `summon demon`.
    pub struct Generated {
        /// The generator's seed: a whole number from 0. Each seed gives a different demon.
        seed: String,
    } optional {
        /// Whether to favour combat powers and attributes.
        fighter: bool = false,
        /// A power that the demon must have.
        power: Option<Power> = None,
        /// The demon points before Wizardry is added. Required at rank 5.
        points: Option<Dice> = None,
    }
}

impl Demon {
    /// Creates the demon of `build`, with the POW that was rolled for it and any that was added.
    ///
    /// # Errors
    ///
    /// Refuses a `build` that has a Choice still to be made, or whose POW is too large for dice.
    pub fn built(build: Build) -> Result<Self, Refusal> {
        build.check_no_pending_choice()?;
        let (pow, bonus_pow) = (Dice::fixed(build.rolled_pow)?, build.attributes.added_pow);
        Ok(Self {
            rank: build.rank,
            name: String::new(),
            pow: Some(pow),
            bonus_pow,
            build: Some(build.into()),
            generated: None,
        })
    }

    /// Returns a copy in which `generated` is expanded to a `build`, and POW is taken from the
    /// build.
    pub(crate) fn resolve_build(&self, wizardry: i32) -> Result<Self, Refusal> {
        let build = match (&self.build, &self.generated) {
            (None, None) => return Ok(self.clone()),
            (Some(_), Some(_)) => return Err(messages::generated_with_build("generated")),
            (Some(build), None) => Build::clone(build),
            (None, Some(Generated { seed, fighter, power, points })) => {
                let invalid_seed = |_| messages::invalid_seed("generated.seed", seed);
                let rng = &mut Seeded::new(seed.trim().parse().map_err(invalid_seed)?);
                let blueprint =
                    Blueprint { rank: self.rank, wizardry, pow: self.pow, points: *points };
                Build::start(&blueprint, rng)?
                    .complete(GenerationOptions { fighter: *fighter, power: *power }, rng)?
            }
        };
        let (rolled_pow, built) = (build.rolled_pow, Self::built(build)?);
        let Self { rank, pow, bonus_pow, .. } = built;
        let is_pow_unset = self.bonus_pow == 0 && (self.pow.is_none() || self.generated.is_some());
        let is_consistent =
            rank == self.rank && (is_pow_unset || (pow, bonus_pow) == (self.pow, self.bonus_pow));
        ensure!(
            is_consistent,
            messages::demon_build_mismatch("build", rank, rolled_pow, bonus_pow)
        );
        Ok(Self { name: self.name.clone(), ..built })
    }

    /// Returns the dice for its POW: `pow` if given, else the rank's.
    pub(crate) fn get_pow_dice(&self) -> Result<Dice, Refusal> {
        resolve_dice("pow", self.pow, Rank::of(self.rank)?.pow)
    }
}

impl DemonTemplate for Demon {
    fn sheet(&self) -> Sheet {
        let default_pow = Rank::of(self.rank).ok().and_then(|rank| rank.pow);
        let sheet = Sheet::named(&self.name);
        match &self.build {
            Some(build) => build.add_to_sheet(sheet),
            None => sheet
                .number("rank", self.rank)
                .list("generated from seed", self.generated.iter().map(|generated| &generated.seed))
                .list("POW", self.pow.or(default_pow).filter(|_| self.generated.is_none()))
                .nonzero("added POW", self.bonus_pow),
        }
    }
}
