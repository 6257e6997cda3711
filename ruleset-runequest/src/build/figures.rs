//! Each power's numbers, computed for one demon.

use alloc::{vec, vec::Vec};
use core::fmt;

use rules_core::{Dice, Refusal, data::Validate, dice, variants};

use super::{
    Aspect, Attribute, Attributes, Build, Enhancement, Extension, Form, Location, Pick, Power,
};
use crate::Rank;

variants! {
    /// The value of one of a power's figures.
    #[derive(Copy)]
    pub enum Amount {
        /// A whole number.
        Number(i32),
        /// Dice that are rolled in play.
        Dice(Dice),
        /// There is no limit.
        Unlimited,
        /// No source gives it, so the GM decides.
        NotGiven,
    }
}

/// One number of one power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    /// The name of the quantity, such as `radius`.
    pub label: &'static str,
    /// The value of the quantity.
    pub amount: Amount,
    /// The unit, such as `yards`, or an empty string if there is none.
    pub unit: &'static str,
}

/// The numbers of a special attack.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AttackStats {
    /// The percentage chance to hit.
    pub chance: i32,
    pub uses_per_day: i32,
}

fn number_figure(label: &'static str, number: i32, unit: &'static str) -> Figure {
    Figure { label, amount: Amount::Number(number), unit }
}

/// Returns a figure that is rolled in play. With no `dice`, the GM decides it.
fn dice_figure(label: &'static str, dice: impl Into<Option<Dice>>) -> Figure {
    Figure { label, amount: dice.into().map_or(Amount::NotGiven, Amount::Dice), unit: "" }
}

fn unlimited_figure(label: &'static str) -> Figure {
    Figure { label, amount: Amount::Unlimited, unit: "" }
}

/// Returns the base damage at `rank`, or `None` above rank 5, where no source gives it.
fn get_base_damage(rank: i32) -> Option<Dice> {
    Rank::of(rank).ok().map(|rank| rank.damage)
}

/// Lists the aspect and label of each figure of `power` that does not depend on rank. The GM
/// decides how much an Extension increases these.
fn list_fixed_figures(power: Power) -> &'static [(Aspect, &'static str)] {
    match power {
        Power::FarVision => &[(Aspect::Range, "extended sight")],
        Power::Leaping => {
            &[(Aspect::Range, "extended leap"), (Aspect::Damage, "extended pounce damage")]
        }
        Power::AcidicTouch => &[(Aspect::Damage, "extended acid bonus")],
        Power::SupernaturalSense => &[(Aspect::Radius, "extended radius")],
        _ => &[],
    }
}

impl Build {
    /// Returns the figures of each of its [`picks`](Self::picks), in order. Where a power's form is
    /// still to be chosen, those of every form are included.
    ///
    /// # Errors
    ///
    /// Refuses a build that is not valid, such as one over its budget.
    pub fn figures(&self) -> Result<Vec<Vec<Figure>>, Refusal> {
        self.validate()?;
        Ok(self.picks.iter().map(|pick| self.list_figures(pick)).collect())
    }

    /// Returns the best chance and the total daily uses of all its special attacks.
    pub(crate) fn pool_special_attacks(&self) -> AttackStats {
        let attacks = self.picks.iter().filter(|pick| pick.power == Power::SpecialAttack);
        attacks.map(|pick| self.get_attack_stats(pick)).fold(
            AttackStats::default(),
            |pooled, stats| AttackStats {
                chance: pooled.chance.max(stats.chance),
                uses_per_day: pooled.uses_per_day + stats.uses_per_day,
            },
        )
    }

    /// Returns the percentage points that Improved Fighting adds to an attack.
    pub(crate) fn get_fighting_bonus(&self) -> i32 {
        self.get_effective_rank(Power::ImprovedFighting, Aspect::Effect) * self.attributes.dex
    }

    /// Returns the percentage chance to track with the Tracking power.
    pub(crate) fn get_tracking_chance(&self) -> i32 {
        5 * self.pow()
    }

    /// Returns the numbers of the special attack `attack`, with its enhancements.
    fn get_attack_stats(&self, attack: &Pick) -> AttackStats {
        use Attribute::{Con, Dex, Int, Pow};
        let rank = self.get_effective_rank(attack.power, Aspect::Effect);
        let attributes: i32 =
            [Con, Dex, Int, Pow].map(|attribute| self.attribute(attribute)).iter().sum();
        AttackStats {
            chance: (rank + attack.count(Enhancement::Chance)) * attributes,
            uses_per_day: (self.rank + attack.count(Enhancement::Uses)) * 3,
        }
    }

    /// Returns the demon's rank, plus 1 for each Extension of `aspect` of `power`.
    fn get_effective_rank(&self, power: Power, aspect: Aspect) -> i32 {
        let extends = |pick: &&Pick| pick.details.extension == Some(Extension { power, aspect });
        self.rank + self.picks.iter().filter(extends).count() as i32
    }

    /// Lists the computed figures of `pick`, then each extended figure that the GM decides.
    pub(super) fn list_figures(&self, pick: &Pick) -> Vec<Figure> {
        let fixed = list_fixed_figures(pick.power);
        let extended = fixed
            .iter()
            .filter(|(aspect, _)| self.get_effective_rank(pick.power, *aspect) > self.rank);
        let mut figures = self.compute_figures(pick);
        figures.extend(extended.map(|(_, label)| Figure {
            label,
            amount: Amount::NotGiven,
            unit: "",
        }));
        figures
    }

    /// Returns whether the extension applies to a figure whose increase the GM decides.
    pub(super) fn is_extended_by_gm(&self, Extension { power, aspect }: Extension) -> bool {
        let picks = self.picks.iter().filter(|pick| pick.power == power);
        let mut figures = picks.flat_map(|pick| self.compute_figures(pick));
        list_fixed_figures(power).iter().any(|(fixed, _)| *fixed == aspect)
            || (aspect == Aspect::Damage && figures.any(|figure| figure.amount == Amount::NotGiven))
    }

    /// Returns whether some figure has a known value that differs from its value in `baseline`,
    /// which has the same picks with fewer Extensions assigned.
    pub(super) fn has_larger_figure_than(&self, baseline: &Self) -> bool {
        self.picks.iter().any(|pick| {
            let mut pairs =
                self.compute_figures(pick).into_iter().zip(baseline.compute_figures(pick));
            pairs.any(|(extended, baseline)| {
                extended != baseline && extended.amount != Amount::NotGiven
            })
        })
    }

    /// Computes the figures that the rulebook gives for the power of `pick`.
    fn compute_figures(&self, pick: &Pick) -> Vec<Figure> {
        let rank = |aspect| self.get_effective_rank(pick.power, aspect);
        let (damage, duration) = (|| rank(Aspect::Damage), || rank(Aspect::Duration));
        let (radius, range, effect) =
            (|| rank(Aspect::Radius), || rank(Aspect::Range), || rank(Aspect::Effect));
        let Attributes { str, con, int, dex, .. } = self.attributes;
        let pow = self.pow();
        let carrying_capacity =
            || number_figure("carries", str + self.attribute(Attribute::Siz), "SIZ");
        let if_form =
            |form, figure| pick.details.form.is_none_or(|chosen| chosen == form).then_some(figure);
        let if_enhanced = |enhancement, figure| (pick.count(enhancement) > 0).then_some(figure);
        let collect_present =
            |figures: &[Option<Figure>]| figures.iter().flatten().copied().collect();

        match pick.power {
            Power::Appeal => vec![number_figure("CHA bonus", 25, "%")],
            Power::Armour => vec![number_figure("armour", self.armour, "AP")],
            Power::Chameleonic => vec![number_figure("Hide bonus", pick.get_hide_bonus(), "%")],
            Power::DisturbingAppearance => vec![dice_figure("Initiative lost", dice!("1d8"))],
            Power::ExtraLocation => {
                let (part, pair) =
                    (pick.part().unwrap_or(Location::Head), pick.count(Enhancement::Pair));
                collect_present(&[
                    Some(number_figure("extra parts", 1 + pair, "")),
                    part.is_leg().then(|| number_figure("Move bonus", 2, "")),
                    part.is_arm().then(|| dice_figure("extra attack", get_base_damage(damage()))),
                    part.is_body()
                        .then(|| number_figure("SIZ bonus", pick.get_extra_siz(self.rank), "")),
                ])
            }
            Power::FarVision => vec![number_figure("sees", 20, "times as far")],
            Power::FoulSmelling => vec![
                number_figure("radius", radius(), "yards"),
                number_figure("repels for", duration(), "minutes"),
            ],
            Power::ImprovedDamage => vec![dice_figure("damage", get_base_damage(damage() + 1))],
            Power::ImprovedFighting => {
                vec![number_figure("attack bonus", self.get_fighting_bonus(), "%")]
            }
            Power::Leaping => vec![
                number_figure("leap", str, "yards"),
                number_figure("pounce", 5, "strike ranks"),
                number_figure("pounce damage bonus", 2, ""),
            ],
            Power::MagicalAdept => vec![number_figure("POW", pow, "")],
            Power::Mimic => vec![match duration() {
                1 => number_figure("lasts", 1, "encounter"),
                2 => number_figure("lasts", 1, "hour"),
                3 => number_figure("lasts", 1, "day"),
                _ => unlimited_figure("lasts"),
            }],
            Power::NegateEnergy => vec![dice_figure("negates each turn", dice!("1d8"))],
            Power::Resistance => {
                vec![
                    number_figure("resists", effect(), "elements"),
                    number_figure("negates", 50, "%"),
                ]
            }
            Power::Running => vec![number_figure("Move bonus", effect() * dex, "")],
            Power::Swimming => vec![number_figure("speed", (con + 1) / 2, "yards a turn")],
            Power::Wily => vec![number_figure("attackers lose", effect() * 10, "%")],

            Power::AbsorbEnergy => vec![dice_figure("absorbs each turn", dice!("1d8"))],
            Power::AcidicTouch => vec![dice_figure("acid bonus", dice!("1d6"))],
            Power::Blind => {
                vec![number_figure("harm from sound, if it relies on hearing", 150, "%")]
            }
            Power::Corrosive => vec![dice_figure("damage to weapons", get_base_damage(damage()))],
            Power::SpecialAttack => {
                let AttackStats { chance, uses_per_day } = self.get_attack_stats(pick);
                let range = range() + pick.count(Enhancement::Range);
                let double_dice = |base: Dice| Dice::new(2 * base.count(), base.sides(), 0).ok();
                collect_present(&[
                    Some(number_figure("to hit", chance, "%")),
                    Some(dice_figure(
                        "damage",
                        get_base_damage(damage() + pick.count(Enhancement::Damage))
                            .and_then(double_dice),
                    )),
                    if_form(Form::Missile, number_figure("close range", range * 5, "yards")),
                    if_form(Form::Missile, number_figure("far range", range * 20, "yards")),
                    if_form(Form::Cone, number_figure("cone", range * 3, "yards")),
                    Some(number_figure("uses", uses_per_day, "a day")),
                ])
            }
            Power::Tracking => vec![number_figure("Track", self.get_tracking_chance(), "%")],
            Power::Tunnelling => vec![number_figure("speed", effect(), "yards a round")],
            Power::Wings => vec![number_figure("speed", dex, "yards a round")],

            Power::CrystallineHeart => vec![number_figure("heart", pow, "POW")],
            Power::CorruptingTouch => {
                vec![
                    dice_figure("CON damage", dice!("1d4")),
                    dice_figure("damage", get_base_damage(damage())),
                ]
            }
            Power::DemonicTutor => {
                vec![number_figure("teaches up to", self.skill(Attribute::Int).unwrap_or(0), "%")]
            }
            Power::Detect => vec![number_figure("radius", radius() * int, "yards")],
            Power::EldritchMovement => {
                let step = match range() {
                    miles @ ..=3 => number_figure("step", miles, "miles"),
                    4 => number_figure("step", 400, "miles"),
                    _ => unlimited_figure("step"),
                };
                collect_present(&[
                    if_form(Form::Steady, number_figure("speed", effect() * 2, "yards")),
                    if_form(Form::Instant, step),
                    Some(carrying_capacity()),
                ])
            }
            Power::Invisible => collect_present(&[if_enhanced(
                Enhancement::SharedInvisibility,
                number_figure("hides the wizard within", radius(), "yards"),
            )]),
            Power::Poison => {
                vec![
                    number_figure("potency", con, ""),
                    number_figure("damage", damage() * damage(), "points"),
                ]
            }
            Power::Regenerative => vec![number_figure("heals", effect(), "HP a round")],
            Power::SupernaturalSense => vec![number_figure("radius", pow, "yards")],
            Power::Petrification => vec![match duration() {
                days @ ..=3 => number_figure("lasts", days, "days"),
                4 => number_figure("lasts", 4, "years"),
                _ => unlimited_figure("lasts"),
            }],
            Power::Teleportation => {
                let is_interdimensional =
                    self.is_greater() || pick.count(Enhancement::Interdimensional) > 0;
                collect_present(&[
                    Some(number_figure("range", range() * int, "miles")),
                    Some(carrying_capacity()),
                    is_interdimensional.then(|| unlimited_figure("dimensions")),
                ])
            }

            Power::ElementalRadiation => {
                vec![
                    dice_figure("damage", get_base_damage(damage())),
                    number_figure("radius", radius(), "yards"),
                ]
            }
            Power::LifeDrain => vec![dice_figure("drains", Dice::new(damage() as u32, 3, 0).ok())],
            Power::ParalysingGaze => vec![number_figure("targets", effect(), "")],
            Power::PoisonCloud => collect_present(&[
                Some(number_figure("damage", damage(), "points")),
                if_form(Form::Radius, number_figure("radius", radius(), "yards")),
                if_form(Form::Cone, number_figure("cone", range() * 2, "yards")),
                if_form(Form::Cone, number_figure("width", range(), "yards")),
            ]),
            Power::Shapeshifting => {
                vec![number_figure(
                    "points to move",
                    str + con + self.attribute(Attribute::Siz) + dex,
                    "",
                )]
            }

            Power::AnimalisticFeatures
            | Power::DarkVision
            | Power::MissingLocation
            | Power::Clinging
            | Power::HeatVision
            | Power::Waterwalking
            | Power::BeguilingForm
            | Power::CommandOwnKind
            | Power::Extension
            | Power::MasterOfLore
            | Power::Choice2
            | Power::Choice3
            | Power::Choice4 => Vec::new(),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { label, amount, unit } = self;
        let space = if matches!(*unit, "" | "%") { "" } else { " " };
        match amount {
            Amount::Number(1) if matches!(*unit, "yards" | "minutes" | "points" | "elements") => {
                write!(f, "{label} 1 {}", unit.trim_end_matches('s'))
            }
            Amount::Number(number) => write!(f, "{label} {number}{space}{unit}"),
            Amount::Dice(dice) => write!(f, "{label} {dice}"),
            Amount::Unlimited => write!(f, "{label} without limit"),
            Amount::NotGiven => write!(f, "{label} as the GM rules"),
        }
    }
}
