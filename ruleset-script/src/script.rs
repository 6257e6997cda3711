use std::sync::Arc;

use rules_core::{
    Refusal,
    about::MetadataRef,
    engine::names::{Text, position},
    runtime::{AnyRitual, Input, Prepared, Rulebook},
};
use serde_json::{Map, Value, json};

use crate::{book::Book, declared::SECTIONS, field::Field, ritual::Ready};

/// A ritual that is written in Rhai. Dropping it frees all that it holds.
#[derive(Clone)]
pub struct Script(Arc<Book>);

impl Script {
    /// Compiles `source` and runs its `about()`. `name` is the file that errors name, and the value
    /// of `ritual` in a scenario.
    pub fn new(name: &str, source: &str) -> Result<Self, Refusal> {
        Book::new(name, source).map(Arc::new).map(Self)
    }

    fn sections(&self) -> impl Iterator<Item = (&'static str, &Vec<(String, Field)>)> {
        SECTIONS.into_iter().zip(&self.0.declared.sections)
    }
}

/// Null leaves a field out.
fn is_given(input: &Input) -> bool {
    !matches!(input.read(), Ok(None::<bool>))
}

fn read_section(fields: &[(String, Field)], given: Option<Input>) -> Result<Value, Refusal> {
    let mut values =
        Map::from_iter(fields.iter().map(|(name, field)| (name.clone(), field.usual.clone())));
    let given = given.filter(is_given);
    for (key, input) in given.as_ref().map(Input::fields).transpose()?.unwrap_or_default() {
        let place = position(key, fields.iter().map(|(name, _)| name.as_str()));
        let (name, field) = &fields[place.map_err(|why| why.under(key))?];
        if is_given(&input) {
            values[name] = field.read(&input).map_err(|why| why.under(name))?;
        }
    }
    Ok(values.into())
}

impl Rulebook for Script {
    fn about(&self) -> MetadataRef<'_> {
        self.0.about()
    }

    fn schema(&self) -> Value {
        let table = |fields: Map<_, _>| json!({ "type": "object", "properties": fields, "additionalProperties": false });
        let text = ["$schema", "ritual"].map(|key| (key.into(), json!({ "type": "string" })));
        let sections = self.sections().map(|(section, fields)| {
            (
                section.into(),
                table(fields.iter().map(|(name, field)| (name.clone(), field.schema())).collect()),
            )
        });
        let mut schema = table(text.into_iter().chain(sections).collect());
        schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
        (schema["title"], schema["required"]) = (self.about().game.into(), json!(["ritual"]));
        schema
    }

    fn read(&self, scenario: &Input) -> Result<Prepared, Refusal> {
        for (key, _) in scenario.fields()?.into_iter().filter(|(key, _)| *key != "$schema") {
            position(key, ["ritual"].into_iter().chain(SECTIONS)).map_err(|why| why.under(key))?;
        }
        let section = |(name, fields): (&str, &Vec<_>)| {
            Ok((
                name.into(),
                read_section(fields, scenario.get(name)).map_err(|why| why.under(name))?,
            ))
        };
        let values = self.sections().map(section).collect::<Result<Map<_, _>, Refusal>>()?;
        Ok(Ready::new(self.0.clone(), values.into())
            .map(|ready| Box::new(ready) as Box<dyn AnyRitual>))
    }

    /// A script has only its usual values, which its name alone asks for.
    fn specimens(&self) -> Vec<(Text, Prepared)> {
        Vec::new()
    }
}
