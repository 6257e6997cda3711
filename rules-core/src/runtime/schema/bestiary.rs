//! Named creatures, and the `from` key, with which a demon inherits the fields of one.

use alloc::{format, string::String, vec::Vec};

use rules_engine::{
    Refusal,
    names::{position, same_name},
};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{defaults::remove_defaults, described::Described, generate, view::SchemaView};
use crate::{
    DemonTemplate, Known, Sheet,
    runtime::{
        input::{Input, is_within, node::Node},
        json::to_json,
    },
};

const FROM_KEY: &str = "from";
const FROM_PATH: &str = "demon.from";

/// A type-erased [`Known`] creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Creature {
    /// The value of `from` that selects it.
    pub name: String,
    /// The fields that a demon inherits from it, without those at their defaults.
    pub demon: Value,
    /// The id of the ritual that summons it.
    pub ritual: String,
    /// The required fields that no source gives, and that a scenario must supply.
    pub needs: Vec<String>,
    /// Its stat block.
    pub sheet: Sheet,
}

shaped_as_json!(Creature);

impl Creature {
    /// `demon` is the serialized demon and its sheet, if the sources give one.
    fn new(
        name: String,
        ritual_id: &str,
        demon: Option<(Value, Sheet)>,
        needs: &[&str],
        demon_schema: &Value,
    ) -> Self {
        let (mut demon, sheet) =
            demon.unwrap_or_else(|| (json!({ "name": name }), Sheet::named(&name)));
        remove_defaults(&mut demon, SchemaView(demon_schema));
        let needs = needs.iter().copied().map(String::from).collect();
        Self { name, demon, ritual: ritual_id.into(), needs, sheet }
    }
}

/// The bestiary of `R`, type-erased.
pub(crate) fn list_creatures<R: Described>() -> Vec<Creature> {
    let mut creatures = Vec::new();
    for Known { name, demon, needs } in R::bestiary() {
        let demon = demon.map(|demon| (to_json(&demon), demon.sheet()));
        creatures.push(Creature::new(
            name,
            R::ABOUT.id,
            demon,
            needs,
            &generate::get_schema::<R::Demon>(),
        ));
    }
    creatures
}

/// The schema of the demon of `R`, with a `from` property if `R` has a bestiary.
pub(super) fn generate_demon_schema<R: Described>(generator: &mut SchemaGenerator) -> Schema {
    let creatures = list_creatures::<R>();
    if creatures.is_empty() {
        return generator.subschema_for::<R::Demon>();
    }
    add_creatures_to_schema(R::Demon::json_schema(generator), creatures)
}

/// Adds `from` as an alternative to the required fields, and lists `creatures` as the `examples`.
fn add_creatures_to_schema(mut schema: Schema, creatures: Vec<Creature>) -> Schema {
    // A strict validator needs each required key to be declared in the branch that requires it.
    let require_keys = |keys: &[Value]| {
        let properties = keys.iter().filter_map(|key| Some((key.as_str()?, json!({}))));
        json!({ "required": keys, "properties": Value::from_iter(properties) })
    };
    if let Some(Value::Array(required)) = schema.remove("required") {
        let branches = json!([require_keys(&required), require_keys(&[FROM_KEY.into()])]);
        schema.insert("anyOf".into(), branches);
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        let from = json!({
            "description": "A creature of the bestiary, whose fields it takes. Fields beside it win.",
            "type": "string",
            "enum": Vec::from_iter(creatures.iter().map(|creature| &creature.name)),
        });
        properties.shift_insert(0, FROM_KEY.into(), from);
    }
    let to_example = |Creature { name, mut demon, .. }| {
        if let Value::Object(fields) = &mut demon {
            fields.shift_insert(0, FROM_KEY.into(), name.into());
        }
        demon
    };
    schema.insert("examples".into(), creatures.into_iter().map(to_example).collect());
    schema
}

/// Whether the demon of a scenario or a call has a `from` key.
pub(crate) fn has_creature(call: &Node) -> bool {
    call.get("demon").is_some_and(|demon| demon.get(FROM_KEY).is_some())
}

/// Replaces `demon.from` in a scenario or a call with the fields of that creature, which are read
/// from the examples in the call's `schema`.
pub(crate) fn expand_creature(mut call: Input, schema: &Value) -> Result<Input, Refusal> {
    let examples = SchemaView(schema).property("demon").examples();
    let (Some(creatures), Some(mut demon)) = (examples, call.get("demon")) else {
        return Ok(call);
    };
    demon.fields().map_err(|error| error.under("demon"))?;
    let name = demon.remove(FROM_KEY).map_or(Ok(None), |from| from.read::<Option<String>>());
    if let Some(name) = name.map_err(|error| error.under(FROM_PATH))? {
        let names = creatures.iter().filter_map(|creature| creature[FROM_KEY].as_str());
        let index = position(&name, names).map_err(|error| error.under(FROM_PATH))?;
        let mut creature = Input::try_from(&creatures[index])?;
        creature.remove(FROM_KEY);
        // An overridden `from` takes priority over the document's fields, but not over overrides.
        let overrides = call.overridden_demon_paths();
        let is_from_overridden = overrides.iter().any(|path| is_within(path, FROM_PATH));
        let has_priority = |path: &str| {
            !is_from_overridden
                || overrides.iter().any(|other| is_within(path, other) || is_within(other, path))
        };
        merge_creature(&mut demon.0, creature.0, "demon", &has_priority);
    }
    call.put("demon", demon)?;
    Ok(call)
}

/// Recursively merges `creature` into `demon`, which is the node at `path`. On a conflict, the
/// demon's value is kept if `has_priority` holds for its path.
fn merge_creature(
    demon: &mut Node,
    creature: Node,
    path: &str,
    has_priority: &dyn Fn(&str) -> bool,
) {
    match (demon, creature) {
        (Node::Table(demon), Node::Table(creature)) => {
            for (key, inherited) in creature {
                match demon.iter_mut().find(|(name, _)| same_name(name, &key)) {
                    Some((_, own)) => {
                        merge_creature(own, inherited, &format!("{path}.{key}"), has_priority);
                    }
                    None => demon.push((key, inherited)),
                }
            }
        }
        (demon, creature) if !has_priority(path) => *demon = creature,
        _ => {}
    }
}
