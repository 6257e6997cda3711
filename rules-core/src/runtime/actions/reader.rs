//! Reads an action that is written as TOML or JSON.

use rules_engine::{Refusal, names::same_name};
use schemars::JsonSchema;

use crate::{
    Campaigner,
    runtime::{
        input::{Input, node::Node},
        schema::{self, bestiary},
    },
};

/// Reads `action`. The demon of any cast may be `from` its ritual's bestiary.
pub(in crate::runtime) fn read_action<S: Campaigner<Action: JsonSchema>>(
    action: &Input,
) -> Result<S::Action, Refusal> {
    let Node::Table(fields) = &action.0 else { return action.read() };
    let [(name, call)] = &fields[..] else { return action.read() };
    if !bestiary::has_creature(call) {
        return action.read();
    }
    // Only the schema knows which ritual an action casts.
    let schema = schema::get_schema::<S::Action>();
    let variants = schema["oneOf"].as_array().into_iter().flatten();
    let mut variants = variants.filter_map(|it| it["properties"].as_object()).flatten();
    let Some((name, schema)) = variants.find(|(known, _)| same_name(known, name)) else {
        return action.read();
    };
    let call = bestiary::expand_creature(Input::from_node(call.clone()), schema)
        .map_err(|error| error.under(name))?;
    Input::from_node(Node::Table([(name.clone(), call.0)].into())).read()
}
