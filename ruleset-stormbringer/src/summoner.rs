//! The sorcerer, their skills and their limits.

use alloc::{boxed::Box, collections::BTreeSet, format, string::String, vec::Vec};

use rules_core::{Named, Refusal, Sheet, Summoner, engine::names::fold, ensure, record, roster};

use crate::{
    Bargain, Class, Keeper, Rulings, Servant, Variety,
    elemental::{BoundElemental, Element},
    messages,
};

/// The minimum INT + POW of ranks 1 to 5.
const RANK_THRESHOLDS: [i32; 5] = [32, 36, 40, 44, 48];
/// The minimum INT of any rank.
const MIN_INT: i32 = 16;

record! {
    /// A summoner of elementals, demons and lords.
    pub struct Sorcerer {
        /// The sorcerer's INT.
        int: i32 where 1..=999,
        /// The sorcerer's permanent POW.
        pow: i32 where 1..=999,
        /// The sorcerer's CHA.
        cha: i32 where 1..=999,
    } optional {
        /// The sorcerer's name.
        name: String = String::new(),
        /// The sorcerer's summoning skills.
        skills: Skills = Skills::default(),
        /// The demons that they have bound.
        bound: Vec<Servant> = Vec::new(),
        /// The elementals that they have bound.
        bound_elementals: Vec<BoundElemental> = Vec::new(),
        /// Whether they are of Melniboné, and so have treaties with the Beast Lords.
        melnibonean: bool = false,
        /// The sorcerer's other attributes, which a demon's attribute budget needs.
        physique: Option<Physique> = None,
        /// Whether they wear a herbal charm against possession.
        charmed: bool = false,
        /// The demons that owe them one service.
        bargains: Vec<Bargain> = Vec::new(),
        /// The Lords of Chaos with whom they have a bond.
        bonds: Vec<String> = Vec::new(),
        /// The elements whose rulers they have irritated.
        irritated: Vec<Element> = Vec::new(),
        /// Whether a demon has possessed them.
        possessed: bool = false,
        /// The lost POW that is still to return.
        pow_lost: i32 where 0..=998 = 0,
        /// The minutes already passed towards the next point of POW.
        recovery: i32 where 0..=59 = 0,
        /// Whether an elemental took the POW, so that magic interrupts its return.
        must_rest: bool = false,
        /// The house rules of their campaign.
        house_rules: Option<Box<Rulings>> = None,
    } checked by Sorcerer::check_consistency
}

record! {
    /// A percentage for each class of demon and each element that the sorcerer can summon.
    pub struct Skills {} optional {
        /// The percentage for demons of combat.
        combat: Option<i32> where 0..=9999 = None,
        /// The percentage for demons of protection.
        protection: Option<i32> where 0..=9999 = None,
        /// The percentage for demons of knowledge.
        knowledge: Option<i32> where 0..=9999 = None,
        /// The percentage for demons of travel.
        travel: Option<i32> where 0..=9999 = None,
        /// The percentage for demons of desire.
        desire: Option<i32> where 0..=9999 = None,
        /// The percentage for demons of possession.
        possession: Option<i32> where 0..=9999 = None,
        /// The percentage for sylphs.
        air: Option<i32> where 0..=9999 = None,
        /// The percentage for gnomes.
        earth: Option<i32> where 0..=9999 = None,
        /// The percentage for salamanders.
        fire: Option<i32> where 0..=9999 = None,
        /// The percentage for undines.
        water: Option<i32> where 0..=9999 = None,
    }
}

record! {
    /// The attributes that no ritual rolls against.
    #[derive(Copy)]
    pub struct Physique {
        /// The sorcerer's STR.
        str: i32 where 1..=999,
        /// The sorcerer's CON.
        con: i32 where 1..=999,
        /// The sorcerer's SIZ.
        siz: i32 where 1..=999,
        /// The sorcerer's DEX.
        dex: i32 where 1..=999,
    }
}

impl Skills {
    /// Skills with the percentage `skill` for every class and element.
    pub fn all(skill: i32) -> Self {
        let [combat, protection, knowledge, travel, desire, possession, air, earth, fire, water] =
            [Some(skill); 10];
        Self { combat, protection, knowledge, travel, desire, possession, air, earth, fire, water }
    }

    /// Iterates over the name of each class and element, with its skill.
    fn iter_by_name(&self) -> impl Iterator<Item = (&'static str, Option<i32>)> {
        let Self {
            combat,
            protection,
            knowledge,
            travel,
            desire,
            possession,
            air,
            earth,
            fire,
            water,
        } = *self;
        let names = Class::ALL
            .iter()
            .map(|class| class.name())
            .chain(Element::ALL.iter().map(|element| element.name()));
        names.zip([
            combat, protection, knowledge, travel, desire, possession, air, earth, fire, water,
        ])
    }

    /// Returns the skill for `kind`, a class or an element, or a refusal if the sorcerer lacks it.
    pub(crate) fn get_required(&self, kind: impl Named) -> Result<i32, Refusal> {
        let skill =
            self.iter_by_name().find(|(name, _)| *name == kind.name()).and_then(|(_, skill)| skill);
        skill.ok_or_else(|| {
            let field = format!("summoner.skills.{}", kind.name());
            messages::skill_required(&field)
        })
    }
}

impl Sorcerer {
    /// The sorcerer's rank from 1 to 5, or 0 if their INT or INT + POW is too low for rank 1.
    pub fn rank(&self) -> i32 {
        let thresholds_met = RANK_THRESHOLDS
            .iter()
            .filter(|required| self.int.saturating_add(self.pow) >= **required);
        if self.int < MIN_INT { 0 } else { thresholds_met.count() as i32 }
    }

    /// The sorcerer's permanent POW, less `pow_lost`.
    pub fn current_pow(&self) -> i32 {
        self.pow.saturating_sub(self.pow_lost)
    }

    /// The maximum number of bound demons that the sorcerer can control: half of CHA, rounded down.
    pub fn demon_limit(&self) -> i32 {
        self.cha / 2
    }

    /// The bound demons that count against [`demon_limit`](Self::demon_limit): all but those that
    /// retainers hold.
    pub fn controlled(&self) -> impl Iterator<Item = &Servant> + Clone {
        self.bound.iter().filter(|demon| !matches!(demon.keeper, Keeper::Retainer(_)))
    }

    /// The total of the sorcerer's seven attributes, which is the usual total of a demon's. It is
    /// `None` without a `physique`.
    pub fn attribute_total(&self) -> Option<i32> {
        let Physique { str, con, siz, dex } = self.physique?;
        Some(
            [str, con, siz, dex, self.int, self.pow, self.cha]
                .into_iter()
                .fold(0, i32::saturating_add),
        )
    }

    /// Refuses a sorcerer below `rank`, which is from 1 to 5.
    pub(crate) fn ensure_rank(&self, rank: usize) -> Result<(), Refusal> {
        let (required, total) = (RANK_THRESHOLDS[rank - 1], self.int + self.pow);
        ensure!(self.int >= MIN_INT, messages::int_too_low("summoner.int", MIN_INT, self.int));
        ensure!(total >= required, messages::rank_too_low("summoner.pow", rank, required, total));
        Ok(())
    }

    /// Refuses one more bound demon of `class` if it would exceed a limit.
    pub(crate) fn ensure_can_bind(&self, class: Class) -> Result<(), Refusal> {
        let (limit, field) = (self.demon_limit(), "summoner.bound");
        let is_under_limit = (self.controlled().count() as i32) < limit;
        ensure!(is_under_limit, messages::demon_limit_reached(field, self.cha, limit));
        let has_rival =
            class == Class::Knowledge && self.controlled().any(|demon| demon.class == class);
        ensure!(!has_rival, messages::second_knowledge_demon(field));
        Ok(())
    }

    /// The names of the bound demons, then of those that owe a service.
    pub(crate) fn demon_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.bound
            .iter()
            .chain(self.bargains.iter().map(|bargain| &bargain.demon))
            .map(|demon| &demon.name)
    }

    /// The house rule `contest_step`, for every struggle outside a ritual.
    pub(crate) fn contest_step(&self) -> i32 {
        self.house_rules.as_deref().copied().unwrap_or_default().contest_step
    }

    /// Restarts the current hour of recovery if an elemental took the POW. Any magic does this.
    pub(crate) fn interrupt_rest(&mut self) {
        if self.must_rest {
            self.recovery = 0;
        }
    }

    /// Lowers current POW to 1. If `must_rest`, magic interrupts its recovery.
    pub(crate) fn drain_pow_to_one(&mut self, must_rest: bool) {
        (self.pow_lost, self.recovery) = (self.pow - 1, 0);
        self.must_rest = must_rest && self.pow_lost > 0;
    }

    /// Returns to the sorcerer each binding object whose keeper is a demon that is no longer bound.
    pub(crate) fn reclaim_objects(&mut self) {
        let keeper_names = self.collect_keeper_names(|_| true);
        for demon in &mut self.bound {
            if matches!(&demon.keeper, Keeper::Demon(keeper) if !keeper_names.contains(&fold(keeper)))
            {
                demon.keeper = Keeper::Sorcerer;
            }
        }
    }

    /// Checks that each demon named as a keeper is bound, and held by the sorcerer.
    pub(crate) fn check_keepers(&self) -> Result<(), Refusal> {
        let is_with_sorcerer = |demon: &&Servant| demon.keeper == Keeper::Sorcerer;
        let keeper_names = self.collect_keeper_names(is_with_sorcerer);
        self.bound.iter().try_for_each(|demon| match &demon.keeper {
            Keeper::Demon(keeper) if !keeper_names.contains(&fold(keeper)) => roster::find(
                keeper,
                self.bound.iter().filter(is_with_sorcerer).map(|other| &other.name),
            )
            .map(drop),
            _ => Ok(()),
        })
    }

    /// Collects the folded names of the bound demons that pass `is_eligible`. The set is empty if
    /// no demon is kept by another, since no caller then reads it.
    fn collect_keeper_names(&self, is_eligible: impl Fn(&&Servant) -> bool) -> BTreeSet<String> {
        let is_needed = self.bound.iter().any(|demon| matches!(demon.keeper, Keeper::Demon(_)));
        self.bound
            .iter()
            .filter(|demon| is_needed && is_eligible(demon))
            .map(|demon| fold(&demon.name))
            .collect()
    }

    /// Checks that `pow_lost` leaves at least 1 POW, and that `recovery` is 0 if none is lost.
    fn check_consistency(&self) -> Result<(), Refusal> {
        rules_core::campaign::ensure_recovering(self.recovery, self.pow_lost)?;
        Refusal::check_range("pow_lost", self.pow_lost, 0..=self.pow - 1)
    }
}

impl Summoner for Sorcerer {
    fn sheet(&self) -> Sheet {
        Sheet::named(&self.name)
            .number("INT", self.int)
            .number("POW", self.current_pow())
            .nonzero("POW to return", self.pow_lost)
            .number("CHA", self.cha)
            .number("rank", self.rank())
            .list(
                "skills",
                self.skills
                    .iter_by_name()
                    .filter_map(|(name, skill)| Some(format!("{name} {}%", skill?))),
            )
            .flag("Melnibonéan", self.melnibonean)
            .flag("charmed", self.charmed)
            .flag("possessed", self.possessed)
            .list("bonds", &self.bonds)
            .list("has irritated", self.irritated.iter().map(|element| element.ruler()))
    }

    fn demons(&self) -> Vec<Sheet> {
        let (bound, bargains) =
            (self.bound.iter().map(Servant::sheet), self.bargains.iter().map(Bargain::sheet));
        bound
            .chain(bargains)
            .chain(self.bound_elementals.iter().map(BoundElemental::sheet))
            .collect()
    }

    fn check_limits(&self) -> Result<(), Refusal> {
        let (limit, cha) = (self.demon_limit(), self.cha);
        let is_within_limit = self.controlled().count() as i32 <= limit;
        ensure!(
            is_within_limit,
            messages::too_many_demons("bound", cha, limit, self.controlled().count())
        );
        let knowledge_count =
            self.controlled().filter(|demon| demon.class == Class::Knowledge).count();
        ensure!(knowledge_count <= 1, messages::second_knowledge_demon("bound"));
        let has_gateway_opener =
            self.bound.iter().any(|demon| demon.variety == Some(Variety::GatewayOpener));
        ensure!(!has_gateway_opener, messages::gateway_opener_bound("bound"));
        Ok(())
    }
}
