//! The `Ritual` trait, which each game implements, and its inputs.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::fmt;

use rules_engine::{Performed, Procedure, Refusal};

use crate::{
    about::About,
    bestiary::Known,
    casting::CastingTime,
    data::{Data, Overlay, Overrides, Validate},
    outcome::Outcome,
    summoner::{DemonTemplate, Draft, Summoner, validate_with_limits},
};

/// A summoning that has been prepared: checked against the rules, and ready to roll or solve.
///
/// `docs/plugins.md` in the repository has a complete example.
pub trait Ritual: Procedure<Output: Outcome> + Clone + fmt::Debug + Eq {
    /// The character who performs the ritual.
    type Summoner: Summoner + Data;
    /// The demon to summon.
    type Demon: DemonTemplate + Data;
    /// The summoner's decisions before the ritual.
    type Plan: Data;
    /// The ritual's house rules, or [`NoSwitches`] if it has none.
    type Rulings: Data + Default + Overlay;

    /// The ritual's name, source and rulings.
    const ABOUT: About;

    /// Whether [`settle`](Self::settle) and the events of a cast are correct with the default
    /// [`Detail`](Procedure::Detail). The odds have no detail, so only then do a campaign's odds
    /// list the events that follow a cast.
    const SETTLES_WITHOUT_DETAIL: bool = size_of::<Self::Detail>() == 0;

    /// Builds the ritual from `inputs`, whose fields are each within their range. Callers use
    /// [`prepare`](Self::prepare).
    ///
    /// # Errors
    ///
    /// Returns a refusal if the game's rules forbid this combination of inputs.
    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal>;

    /// Validates the inputs and returns the ritual, which needs no further validation.
    ///
    /// # Errors
    ///
    /// Returns a refusal if a field is out of range, or if the game's rules forbid the inputs. The
    /// path of a field begins with `summoner`, `demon`, `plan` or `rulings`.
    fn prepare(
        summoner: &Self::Summoner,
        demon: &Self::Demon,
        plan: &Self::Plan,
        rulings: &Self::Rulings,
    ) -> Result<Self, Refusal> {
        Self::prepare_with(summoner, demon, plan, rulings, &Default::default())
    }

    /// As [`prepare`](Self::prepare), with `overrides` of the summoner's house rules.
    ///
    /// A field of `rulings` that differs from its default takes precedence over both.
    ///
    /// # Errors
    ///
    /// As [`prepare`](Self::prepare).
    fn prepare_with(
        summoner: &Self::Summoner,
        demon: &Self::Demon,
        plan: &Self::Plan,
        rulings: &Self::Rulings,
        overrides: &Overrides<Self::Rulings>,
    ) -> Result<Self, Refusal> {
        summoner.validate().map_err(|refusal| refusal.under("summoner"))?;
        demon.validate().map_err(|refusal| refusal.under("demon"))?;
        plan.validate().map_err(|refusal| refusal.under("plan"))?;
        let rulings = &*resolve_rulings::<Self>(summoner, rulings, overrides);
        rulings.validate().map_err(|refusal| refusal.under("rulings"))?;
        Self::from_valid(Inputs { summoner, demon, plan, rulings })
    }

    /// Returns `rulings`, with the house rule of the summoner's campaign in each field that is at
    /// its default.
    #[inline]
    fn rulings_in_force<'a>(
        summoner: &Self::Summoner,
        rulings: &'a Self::Rulings,
    ) -> Cow<'a, Self::Rulings> {
        let _ = summoner;
        Cow::Borrowed(rulings)
    }

    /// Returns three sample scenarios: a novice's, an adept's and a master's.
    fn specimens() -> [Scenario<Self>; 3];

    /// Returns the creatures that the ritual's sources name. A scenario file selects one with
    /// `from` in `[demon]`.
    fn bestiary() -> Vec<Known<Self::Demon>> {
        Vec::new()
    }

    /// Returns a short description of what the summoner chooses to pay.
    fn price(&self) -> String;

    /// Returns the time that the ritual takes. It is rolled separately from the ritual's own dice.
    fn casting_time(&self) -> CastingTime;

    /// Pays the price and records the result on a working copy of a valid summoner. Callers use
    /// [`apply`](Self::apply).
    fn settle(&self, performed: &Performed<Self>, summoner: Draft<'_, Self::Summoner>) {
        let _ = (performed, summoner);
    }

    /// Pays the price and records the result on the summoner who prepared this ritual.
    ///
    /// # Errors
    ///
    /// Returns a refusal if `summoner` is invalid, or if the result would exceed a limit.
    /// `summoner` is then unchanged.
    fn apply(
        &self,
        performed: &Performed<Self>,
        summoner: &mut Self::Summoner,
    ) -> Result<(), Refusal> {
        summoner.validate().map_err(|refusal| refusal.under("summoner"))?;
        let mut updated = summoner.clone();
        self.settle(performed, Draft::new(&mut updated));
        validate_with_limits(&updated)?;
        *summoner = updated;
        Ok(())
    }
}

/// Returns the rulings in force. In order of precedence, they are the fields of `rulings` that
/// differ from their defaults, `overrides`, and the summoner's house rules.
#[inline]
fn resolve_rulings<'a, R: Ritual>(
    summoner: &R::Summoner,
    rulings: &'a R::Rulings,
    overrides: &Overrides<R::Rulings>,
) -> Cow<'a, R::Rulings> {
    if *overrides == Default::default() {
        return R::rulings_in_force(summoner, rulings);
    }
    let house_rules = R::rulings_in_force(summoner, &Default::default()).into_owned();
    rulings.over(Some(&house_rules.overridden(overrides)))
}

/// A ritual's inputs, each within its range. Only [`Ritual::prepare`] creates one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inputs<'a, R: Ritual> {
    /// The character who performs the ritual.
    pub summoner: &'a R::Summoner,
    /// The demon to summon.
    pub demon: &'a R::Demon,
    /// The summoner's decisions before the ritual.
    pub plan: &'a R::Plan,
    /// The rulings in force.
    pub rulings: &'a R::Rulings,
}

impl<R: Ritual> Copy for Inputs<'_, R> {}

/// Everything that the ritual `R` needs, in the shape of a scenario file.
///
/// Scenarios are compared and serialized by their [rulings in force](Self::resolve_rulings).
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct Scenario<R: Ritual> {
    /// The character who performs the ritual.
    pub summoner: R::Summoner,
    /// The demon to summon.
    pub demon: R::Demon,
    /// The summoner's decisions before the ritual.
    pub plan: R::Plan,
    /// House rules. Each field that differs from its default takes precedence over the summoner's.
    pub rulings: R::Rulings,
    /// The fields that are stated explicitly, and so take precedence even if they equal their
    /// defaults.
    pub(crate) overrides: Overrides<R::Rulings>,
}

impl<R: Ritual> PartialEq for Scenario<R> {
    fn eq(&self, other: &Self) -> bool {
        (&self.summoner, &self.demon, &self.plan) == (&other.summoner, &other.demon, &other.plan)
            && self.resolve_rulings() == other.resolve_rulings()
    }
}

impl<R: Ritual> Scenario<R> {
    /// Creates a scenario with the default rulings.
    pub fn new(summoner: R::Summoner, demon: R::Demon, plan: R::Plan) -> Self {
        Self { summoner, demon, plan, rulings: Default::default(), overrides: Default::default() }
    }

    /// Replaces the scenario's rulings, and clears its overrides.
    #[must_use]
    pub fn ruled(self, rulings: R::Rulings) -> Self {
        Self { rulings, overrides: Default::default(), ..self }
    }

    /// Sets `overrides`. Each value takes precedence over the scenario's `rulings` and the
    /// summoner's house rules, even if it equals the default.
    #[must_use]
    pub fn with_overrides(self, overrides: Overrides<R::Rulings>) -> Self {
        let rulings = self.rulings.overridden(&overrides);
        Self { rulings, overrides: R::Rulings::at_defaults(&overrides), ..self }
    }

    /// Returns the rulings in force, including the summoner's house rules.
    pub fn resolve_rulings(&self) -> Cow<'_, R::Rulings> {
        resolve_rulings::<R>(&self.summoner, &self.rulings, &self.overrides)
    }

    /// Validates the scenario and returns its ritual.
    ///
    /// # Errors
    ///
    /// As [`Ritual::prepare`].
    pub fn prepare(&self) -> Result<R, Refusal> {
        R::prepare_with(&self.summoner, &self.demon, &self.plan, &self.rulings, &self.overrides)
    }
}

crate::record! {
    /// The rulings of a ritual that has no house rules.
    pub struct NoSwitches {}
}
