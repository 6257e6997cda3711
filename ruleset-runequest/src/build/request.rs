//! The runtime request that generates a demon, and its reply.

use alloc::{
    collections::BTreeMap,
    string::{String, ToString},
    vec::Vec,
};

use rules_core::{
    Dice, Named, Refusal, Seeded,
    data::Validate,
    runtime::{
        Registry, Workers,
        ask::{Request, Seed},
    },
};
use serde::{Deserialize, Serialize};

use super::{Amount, Attribute, Blueprint, Build, Figure, GenerationOptions, Pick, Power};
use crate::{Demon, Generated, Rank};

/// A request to generate a demon, as [`Build::generate`] does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DemonRequest {
    /// The demon's rank and dice, and the wizard's Wizardry.
    pub blueprint: Blueprint,
    /// The seed for the generator's dice.
    pub seed: Seed,
    /// The name to give the demon.
    #[serde(default)]
    pub name: String,
    /// The options for the generator.
    #[serde(default)]
    pub wanted: GenerationOptions,
}

/// The reply to a [`DemonRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DemonReply {
    /// The seed that reproduces the demon.
    pub seed: Seed,
    /// The `demon` field of a scenario or a cast, for a wizard with the same Wizardry.
    pub demon: Demon,
    /// The demon's rank.
    pub rank: i32,
    /// The value of each attribute.
    pub attributes: BTreeMap<Attribute, i32>,
    /// The skill percentage for each attribute of 11 or more.
    pub skills: BTreeMap<Attribute, i32>,
    /// The demon's hit points.
    pub hit_points: i32,
    /// The demon's armour points.
    pub armour: i32,
    /// The dice for the demon's base damage.
    pub damage: Dice,
    /// The demon's powers.
    pub powers: Vec<ListedPower>,
    /// The build, in the form that a scenario or a campaign accepts.
    pub build: Build,
    /// The stat block, as text.
    pub stat_block: String,
}

/// One power of a [`DemonReply`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedPower {
    /// The entry of the power tables.
    pub power: Power,
    /// A description of the power's effect.
    pub words: String,
    /// The power's governing attributes.
    pub governed_by: Vec<Attribute>,
    /// The power's numbers for this demon.
    pub figures: Vec<ListedFigure>,
}

/// A [`Figure`] with owned strings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedFigure {
    /// The name of the quantity, such as `radius`.
    pub label: String,
    /// The value of the quantity.
    pub amount: Amount,
    /// The unit, such as `yards`, or an empty string if there is none.
    pub unit: String,
}

impl DemonReply {
    /// Formats the campaign action that summons this demon, such as `cast rank=2 seed=7`.
    pub fn cast(&self) -> String {
        let Demon { rank, name, pow, generated, .. } = &self.demon;
        let mut command = alloc::format!("cast rank={rank} seed={}", self.seed.0);
        let mut append_field = |field, value: Option<String>| {
            command.extend(value.map(|value| alloc::format!(" {field}={value}")))
        };
        append_field("pow", pow.map(|pow| pow.to_string()));
        if let Some(Generated { fighter, power, points, .. }) = generated {
            append_field("generated.points", points.map(|points| points.to_string()));
            append_field("fighter", fighter.then(|| "yes".into()));
            append_field("generated.power", power.map(|power| power.to_string()));
        }
        append_field("name", (!name.is_empty()).then(|| name.clone()));
        command
    }
}

impl Request for DemonRequest {
    type Reply = DemonReply;

    fn ask(&self, _: &Registry, _: &impl Workers) -> Result<DemonReply, Refusal> {
        let (Self { blueprint, name, wanted: options, .. }, rng) =
            (self, &mut Seeded::new(self.seed.0));
        let (Blueprint { rank, pow, points, .. }, GenerationOptions { fighter, power }) =
            (blueprint.clone(), *options);
        let build = Build::start(blueprint, rng)?.complete(*options, rng)?;
        let generated = Some(Generated { seed: self.seed.0.to_string(), fighter, power, points });
        let demon = Demon { name: name.clone(), pow, generated, ..Demon::new(rank) };
        demon.validate()?;
        let to_listed_figure = |figure: Figure| ListedFigure {
            label: figure.label.into(),
            amount: figure.amount,
            unit: figure.unit.into(),
        };
        let to_listed_power = |(Pick { power, .. }, figures): (&Pick, Vec<Figure>)| ListedPower {
            power: *power,
            words: power.words().into(),
            governed_by: power.governed_by().into(),
            figures: figures.into_iter().map(to_listed_figure).collect(),
        };
        Ok(DemonReply {
            seed: self.seed,
            demon,
            rank: build.rank,
            attributes: Attribute::ALL
                .iter()
                .map(|attribute| (*attribute, build.attribute(*attribute)))
                .collect(),
            skills: Attribute::ALL
                .iter()
                .filter_map(|attribute| Some((*attribute, build.skill(*attribute)?)))
                .collect(),
            hit_points: build.hit_points(),
            armour: build.armour,
            damage: Rank::of(build.rank)?.damage,
            powers: build.picks.iter().zip(build.figures()?).map(to_listed_power).collect(),
            stat_block: if name.is_empty() {
                build.to_string()
            } else {
                alloc::format!("{name}: {build}")
            },
            build,
        })
    }
}
