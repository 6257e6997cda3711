//! A scenario without its summoner, as a campaign casts it.

use rules_engine::Refusal;
use serde::Serialize;

use crate::{
    data::{Overrides, Validate},
    ritual::{Ritual, Scenario},
};

/// A [`Scenario`] without its summoner, whom a campaign supplies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(bound = "")]
pub struct Call<R: Ritual> {
    /// The demon to summon.
    pub demon: R::Demon,
    /// The summoner's decisions before the ritual.
    pub plan: R::Plan,
    /// House rules. Each field that differs from its default takes precedence over the campaign's.
    pub rulings: R::Rulings,
    /// Values that replace the campaign's house rules for this call, even if they equal the
    /// defaults. The run-time layer fills it with the fields that are stated under `rulings`.
    pub overrides: Overrides<R::Rulings>,
}

impl<R: Ritual> Call<R> {
    /// Creates a call with the default rulings.
    pub fn new(demon: R::Demon, plan: R::Plan) -> Self {
        Self { demon, plan, rulings: Default::default(), overrides: Default::default() }
    }

    /// Validates the call and returns the ritual that `summoner` would perform.
    ///
    /// # Errors
    ///
    /// As [`Ritual::prepare`].
    pub fn prepare(&self, summoner: &R::Summoner) -> Result<R, Refusal> {
        R::prepare_with(summoner, &self.demon, &self.plan, &self.rulings, &self.overrides)
    }
}

// `prepare` validates the fields, together with the summoner.
impl<R: Ritual> Validate for Call<R> {}

impl<R: Ritual> Scenario<R> {
    /// Splits the scenario into its summoner and the [`Call`] that a campaign casts.
    pub fn split(self) -> (R::Summoner, Call<R>) {
        let Self { summoner, demon, plan, rulings, overrides } = self;
        (summoner, Call { demon, plan, rulings, overrides })
    }
}
