//! The schemas of [`Call`] and [`Scenario`].

use alloc::{borrow::Cow, format, vec};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::{bestiary, described::Described, view::SchemaView};
use crate::{Call, Scenario};

impl<R: Described> JsonSchema for Call<R> {
    fn schema_name() -> Cow<'static, str> {
        format!("{} call", R::ABOUT.id).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let is_plan_required = R::Plan::json_schema(generator).get("required").is_some();
        build_call_schema(
            bestiary::generate_demon_schema::<R>(generator),
            generator.subschema_for::<R::Plan>(),
            generator.subschema_for::<R::Rulings>(),
            is_plan_required,
        )
    }
}

impl<R: Described> JsonSchema for Scenario<R> {
    fn schema_name() -> Cow<'static, str> {
        format!("{} scenario", R::ABOUT.id).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let call = Call::<R>::json_schema(generator);
        let summoner = generator.subschema_for::<R::Summoner>();
        build_scenario_schema(R::ABOUT.id, R::ABOUT.title, summoner, call)
    }
}

fn build_call_schema(
    demon: Schema,
    plan: Schema,
    rulings: Schema,
    is_plan_required: bool,
) -> Schema {
    json_schema!({
        "type": "object",
        "properties": { "demon": demon, "plan": plan, "rulings": rulings },
        "required": if is_plan_required { &["demon", "plan"][..] } else { &["demon"] },
        "additionalProperties": false,
    })
}

/// Extends the schema of a `call` with the ritual's id and the summoner.
fn build_scenario_schema(ritual_id: &str, title: &str, summoner: Schema, call: Schema) -> Schema {
    let call = SchemaView(call.as_value());
    let mut required = vec![Value::from("ritual"), Value::from("summoner")];
    required.extend(call.0["required"].as_array().into_iter().flatten().cloned());
    json_schema!({
        "description": title,
        "type": "object",
        "properties": {
            "$schema": { "type": "string" },
            "ritual": { "type": "string", "const": ritual_id },
            "summoner": summoner,
            "demon": call.property("demon").0,
            "plan": call.property("plan").0,
            "rulings": call.property("rulings").0,
        },
        "required": required,
        "additionalProperties": false,
    })
}
