//! Random generation of a whole demon. How it spends points is a heuristic, not a rule.

use alloc::{string::String, vec::Vec};

use rules_core::{Dice, Named, Procedure, Refusal, rand_core::Rng, record};

use super::{
    ARMOUR_COST, Aspect, Attribute, Blueprint, Build, Details, Extension, Form, PICK_COST, Power,
    Step,
};

const MAX_PICKS: i32 = 12;
/// The number of rejected power rolls after which the generator stops rolling.
const MAX_REJECTED_ROLLS: usize = 40;
const ELEMENTS: [&str; 6] = ["fire", "cold", "lightning", "acid", "water", "stone"];

record! {
    /// The GM's options for a generated demon.
    #[derive(Copy)]
    pub struct GenerationOptions {} optional {
        /// Whether to favour combat powers and attributes.
        fighter: bool = false,
        /// A power that the demon must have.
        power: Option<Power> = None,
    }
}

impl Build {
    /// Generates a whole demon: [`start`](Self::start), then [`complete`](Self::complete) with the
    /// default options.
    ///
    /// # Errors
    ///
    /// Refuses a `blueprint` that [`start`](Self::start) refuses.
    pub fn generate(blueprint: &Blueprint, rng: &mut (impl Rng + ?Sized)) -> Result<Self, Refusal> {
        Self::start(blueprint, rng)?.complete(GenerationOptions::default(), rng)
    }

    /// Spends all remaining demon points, by the same steps as a player.
    ///
    /// Picks take up to a quarter of the points, and are at most 12: half on the demon's own table
    /// and half on lower ones. A roll that repeats or conflicts with a power is discarded. Each
    /// power's details are chosen at random. The remaining points go to attributes: first enough
    /// DEX to attack, then more for those that govern its powers. No POW is added.
    ///
    /// # Errors
    ///
    /// Refuses an `options.power` that is a Choice, is above the demon's rank, or costs more points
    /// than are left.
    pub fn complete(
        self,
        options: GenerationOptions,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Self, Refusal> {
        let mut generator = Generator { build: self, rng };
        generator.resolve_choice()?;
        if let Some(power) = options.power.filter(|power| !generator.build.has(*power)) {
            generator.take(Step::Choose(power))?;
        }
        (0..generator.build.picks.len()).try_for_each(|pick| generator.choose_details(pick))?;
        if options.fighter {
            for power in [Power::ImprovedFighting, Power::ImprovedDamage, Power::Armour] {
                generator.try_gain_power(Step::Choose(power));
            }
        }
        generator.roll_powers();
        generator.spend_remaining_points(options.fighter)?;
        Ok(generator.build)
    }

    /// Lists the generator's minimum for each attribute, in order of priority.
    fn list_minimums(&self) -> [(Attribute, i32); 6] {
        use Attribute::{Cha, Con, Dex, Int, Siz, Str};
        let int = if self.has(Power::DemonicTutor) { 11 } else { 3 };
        [(Dex, 11), (Int, int), (Str, 3), (Siz, 3), (Cha, 3), (Con, 3)]
    }

    /// Counts the demon points that would remain with each attribute at its minimum, and 1 point of
    /// armour if the demon has that power.
    fn count_spare_points(&self) -> i32 {
        let shortfall = |(attribute, minimum): (Attribute, i32)| {
            (minimum - self.attributes.get_points(attribute)).max(0)
        };
        let armour = if self.has(Power::Armour) && self.armour == 0 { ARMOUR_COST } else { 0 };
        self.points_left() - armour - self.list_minimums().map(shortfall).iter().sum::<i32>()
    }
}

/// A build in progress, and the random number generator that completes it.
struct Generator<'a, R: ?Sized> {
    build: Build,
    rng: &'a mut R,
}

impl<R: Rng + ?Sized> Generator<'_, R> {
    /// Applies `step` to the build, without logging its dice.
    fn take(&mut self, step: Step) -> Result<(), Refusal> {
        self.build.take_with(&step, |roll| Ok(*roll.perform(self.rng)?))
    }

    /// Returns one of `options` at random, or `None` if there are none.
    fn choose_random<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        let die = Dice::new(1, options.len() as u32, -1).ok()?;
        Some(options[die.roll(self.rng) as usize])
    }

    /// Applies a `step` that gains a power, and returns whether it was kept. It is undone if the
    /// power is unaffordable, unusable or incompatible with another.
    fn try_gain_power(&mut self, step: Step) -> bool {
        let (previous, new_index) = (self.build.clone(), self.build.picks.len());
        let result = (self.take(step).and_then(|()| self.resolve_choice()))
            .and_then(|()| self.choose_details(new_index));
        let is_accepted = result.is_ok() && self.build.count_spare_points() >= 0 && {
            let pick = &self.build.picks[new_index];
            let is_unused_extension =
                pick.power == Power::Extension && pick.details.extension.is_none();
            !is_unused_extension
                && previous.picks.iter().all(|other| pick.is_compatible_with(other))
        };
        if !is_accepted {
            self.build = previous;
        }
        is_accepted
    }

    /// Rolls powers until the target number of picks is paid for, alternating between the demon's
    /// own table and lower ones.
    fn roll_powers(&mut self) {
        let picks = (self.build.points / 4 / PICK_COST).clamp(1, MAX_PICKS);
        let tables = &[1, 2, 3, 4][..self.build.rank.min(4) as usize];
        let (own_table, lower_tables) = (tables.len() as i32, &tables[..tables.len() - 1]);
        let mut rejected_count = 0;
        while self.build.picks_paid < picks && rejected_count < MAX_REJECTED_ROLLS {
            let is_lower = self.build.picks.len() % 2 == 1;
            let table =
                is_lower.then(|| self.choose_random(lower_tables)).flatten().unwrap_or(own_table);
            rejected_count += usize::from(!self.try_gain_power(Step::Roll { table }));
        }
    }

    /// Resolves any pending Choice with a random new power from a lower table.
    fn resolve_choice(&mut self) -> Result<(), Refusal> {
        let Some(table) = self.build.choice else { return Ok(()) };
        let is_candidate = |power: &&Power| {
            power.table() < table && !power.is_choice() && !self.build.has(**power)
        };
        let candidates = Vec::from_iter(Power::ALL.iter().filter(is_candidate).copied());
        let power = self.choose_random(&candidates).unwrap_or(Power::DarkVision);
        self.take(Step::Choose(power))
    }

    /// Chooses at random each undecided detail of the pick at `index`.
    fn choose_details(&mut self, index: usize) -> Result<(), Refusal> {
        let pick = self.build.picks[index].clone();
        let (power, mut details) = (pick.power, pick.details.clone());
        details.form = details.form.or_else(|| self.choose_random(power.forms()));
        if details.subject.is_empty() {
            details.subject = self.choose_subject(power, details.form);
        }
        if pick.is_poison() && pick.poisons().is_none() {
            details.attribute = self.choose_random(Attribute::ALL);
        }
        if details != pick.details {
            self.take(Step::Specify { pick: index as i32, details })?;
        }
        self.assign_extensions();
        Ok(())
    }

    /// Returns a random subject for `power`, or an empty string if it takes none.
    fn choose_subject(&mut self, power: Power, form: Option<Form>) -> String {
        let subjects: &[&str] = match power {
            Power::AnimalisticFeatures => &["goat", "toad", "crow", "hound", "beetle", "eel"],
            Power::ImprovedDamage => &["claws", "bite", "horns", "tail"],
            Power::SpecialAttack
            | Power::NegateEnergy
            | Power::AbsorbEnergy
            | Power::ElementalRadiation => &ELEMENTS,
            Power::Resistance => {
                let mut elements = ELEMENTS;
                elements.rotate_left(self.choose_random(&[0, 1, 2, 3, 4, 5]).unwrap_or(0));
                return elements[..self.build.rank as usize].join(", ");
            }
            Power::Blind => &["hearing"],
            Power::Detect => &["enemies", "life", "magic", "gold"],
            Power::EldritchMovement if form == Some(Form::Steady) => {
                &["as smoke", "through solid things"]
            }
            Power::EldritchMovement => &["shadow to shadow", "mirror to mirror", "fire to fire"],
            Power::Petrification => &["moonlight", "blessed water", "fresh blood"],
            Power::CommandOwnKind => &["demons", "beasts of its shape", "beings of its element"],
            Power::MasterOfLore => &["the stars", "dead empires", "poisons", "the far realms"],
            _ => &[],
        };
        self.choose_random(subjects).unwrap_or("").into()
    }

    /// Buys armour if the demon has that power, and divides all other points among attributes.
    fn spend_remaining_points(&mut self, fighter: bool) -> Result<(), Refusal> {
        use Attribute::{Con, Dex, Siz, Str};
        if self.build.has(Power::Armour) && self.build.armour == 0 {
            let spare_points = self.build.count_spare_points();
            let points = if spare_points < 0 {
                0
            } else {
                (1 + spare_points / 4 / ARMOUR_COST).min(2 * self.build.rank)
            };
            self.take(Step::Armour { points })?;
        }
        let build = &self.build;
        let get_weight = |attribute| match attribute {
            Str | Con | Siz | Dex if fighter => 4,
            _ if build.picks.iter().any(|pick| pick.power.governed_by().contains(&attribute)) => 3,
            _ => 2,
        };
        let (mut attributes, minimums) = (build.attributes, build.list_minimums());
        let mut points_left = build.points_left();
        // Each attribute takes its weighted share of what remains, but reserves enough points for
        // the later ones to reach their minimums.
        for (index, (attribute, minimum)) in minimums.into_iter().enumerate() {
            let (current, remaining) = (attributes.get_points(attribute), &minimums[index..]);
            let already_assigned: i32 =
                remaining.iter().map(|(attribute, _)| attributes.get_points(*attribute)).sum();
            let weighted_share = (points_left + already_assigned) * get_weight(attribute)
                / remaining.iter().map(|(attribute, _)| get_weight(*attribute)).sum::<i32>();
            let reserved: i32 = remaining[1..]
                .iter()
                .map(|(attribute, minimum)| (minimum - attributes.get_points(*attribute)).max(0))
                .sum();
            let increase = (weighted_share - current)
                .min(points_left - reserved)
                .max(minimum - current)
                .clamp(0, points_left);
            *attributes.get_points_mut(attribute) += increase;
            points_left -= increase;
        }
        self.take(Step::Assign(attributes))?;
        self.assign_extensions();
        Ok(())
    }

    /// Assigns each unassigned Extension to the first figure that it increases by a known amount.
    fn assign_extensions(&mut self) {
        for index in 0..self.build.picks.len() {
            let pick = &self.build.picks[index];
            if pick.power != Power::Extension || pick.details.extension.is_some() {
                continue;
            }
            let try_extension = |extension| {
                let details = Details { extension: Some(extension), ..Details::default() };
                let mut trial = Generator { build: self.build.clone(), rng: &mut *self.rng };
                trial.take(Step::Specify { pick: index as i32, details }).ok()?;
                trial.build.has_larger_figure_than(&self.build).then_some(trial.build)
            };
            let mut targets = self.build.picks.iter().flat_map(|pick| {
                Aspect::ALL.iter().map(|aspect| Extension::new(pick.power, *aspect))
            });
            if let Some(trial) = targets.find_map(try_extension) {
                self.build = trial;
            }
        }
    }
}
