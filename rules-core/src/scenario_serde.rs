//! The serialized forms of a [`Scenario`] and a [`Call`], in which `plan` and `rulings` are optional.

use alloc::string::String;

use rules_engine::{Code, Refusal, names::position};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeOwned, value::MapDeserializer},
    ser::SerializeStruct,
};

use crate::{
    call::Call,
    data::{Overlay, Overrides, field::Omissible},
    messages,
    ritual::{Ritual, Scenario},
};

impl<'de, R: Ritual> Deserialize<'de> for Call<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(bound = "", deny_unknown_fields, rename = "Call", expecting = "a demon and a plan")]
        struct Fields<R: Ritual> {
            demon: R::Demon,
            #[serde(default)]
            plan: Omissible<R::Plan>,
            #[serde(default)]
            rulings: R::Rulings,
            #[serde(default)]
            overrides: Overrides<R::Rulings>,
        }
        let Fields::<R> { demon, plan, rulings, overrides } = Fields::deserialize(deserializer)?;
        Ok(Self { demon, plan: unwrap_or_empty_plan(plan)?, rulings, overrides })
    }
}

impl<R: Ritual> Serialize for Scenario<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Scenario", 5)?;
        fields.serialize_field("ritual", R::ABOUT.id)?;
        fields.serialize_field("summoner", &self.summoner)?;
        fields.serialize_field("demon", &self.demon)?;
        fields.serialize_field("plan", &self.plan)?;
        fields.serialize_field("rulings", &self.resolve_rulings())?;
        fields.end()
    }
}

impl<'de, R: Ritual> Deserialize<'de> for Scenario<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(bound = "", deny_unknown_fields, rename = "Scenario", expecting = "a scenario")]
        struct Fields<R: Ritual> {
            ritual: String,
            summoner: R::Summoner,
            demon: R::Demon,
            #[serde(default)]
            plan: Omissible<R::Plan>,
            #[serde(default)]
            rulings: StatedFields<R::Rulings>,
        }
        let Fields::<R> { ritual, summoner, demon, plan, rulings } =
            Fields::deserialize(deserializer)?;
        position(&ritual, [R::ABOUT.id])
            .map_err(|refusal| refusal.under("ritual").into_de_error())?;
        Ok(Self::new(summoner, demon, unwrap_or_empty_plan(plan)?).with_overrides(rulings.0))
    }
}

/// The fields of a `T` that are present in the input. In a binary format, all are.
struct StatedFields<T: Overlay>(Overrides<T>);

impl<T: Overlay> Default for StatedFields<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<'de, T: Overlay> Deserialize<'de> for StatedFields<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize_stated(deserializer).map(Self)
    }
}

/// Returns `plan` or, if it is absent, the plan that an empty table gives. That fails if the plan
/// has a required field.
fn unwrap_or_empty_plan<P: DeserializeOwned, E: de::Error>(plan: Omissible<P>) -> Result<P, E> {
    let empty = || MapDeserializer::new(core::iter::empty::<(&str, ())>());
    let to_error = |EmptyPlanError(refusal)| refusal.under("plan").into_de_error();
    plan.0.map_or_else(|| P::deserialize(empty()).map_err(to_error), Ok)
}

/// The error from deserializing a plan from an empty table.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct EmptyPlanError(Refusal);

impl de::Error for EmptyPlanError {
    fn custom<T: core::fmt::Display>(message: T) -> Self {
        Self(Refusal::new(Code::Invalid, "", message))
    }

    fn missing_field(field: &'static str) -> Self {
        Self(messages::required(field))
    }
}
