//! One input of a script: what it may be, how it is read, and how it is described.

use std::ops::RangeInclusive;

use rhai::Dynamic;
use rules_core::{
    Refusal,
    data::Validate,
    engine::{OpenDice, names::position},
    runtime::Input,
};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Field {
    pub kind: Kind,
    pub usual: Value,
    pub help: String,
}

#[derive(Clone)]
pub enum Kind {
    Number(RangeInclusive<i32>),
    Flag,
    OneOf(Vec<String>),
    Dice,
    Text,
}

impl Field {
    pub fn read(&self, input: &Input) -> Result<Value, Refusal> {
        Ok(match &self.kind {
            Kind::Number(range) => {
                let number: i64 = input.read()?;
                Refusal::check_range("", number, (*range.start()).into()..=(*range.end()).into())?;
                number.into()
            }
            Kind::Flag => input.read::<bool>()?.into(),
            Kind::OneOf(names) => names
                [position(&input.read::<String>()?, names.iter().map(String::as_str))?]
            .as_str()
            .into(),
            Kind::Dice => input.read::<OpenDice>()?.to_string().into(),
            Kind::Text => {
                let text: String = input.read()?;
                text.validate().map(|()| text.into())?
            }
        })
    }

    pub fn schema(&self) -> Value {
        let mut schema = match &self.kind {
            Kind::Number(range) => {
                json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
            }
            Kind::Flag => json!({ "type": "boolean" }),
            Kind::OneOf(names) => json!({ "type": "string", "enum": names }),
            Kind::Dice => json!({ "anyOf": [{ "type": "string" }, { "type": "integer" }] }),
            Kind::Text => json!({ "type": "string" }),
        };
        (schema["description"], schema["default"]) = (self.described().into(), self.usual.clone());
        schema
    }

    /// Its help, and what it may be.
    pub fn described(&self) -> String {
        let allowed = match &self.kind {
            Kind::Number(range) => format!("From {} to {}.", range.start(), range.end()),
            Kind::OneOf(names) => format!("One of {}.", names.join(", ")),
            Kind::Dice => "A number or dice.".into(),
            Kind::Flag => "True or false.".into(),
            Kind::Text => String::new(),
        };
        let help = self.help.trim();
        let stop = if help.is_empty() || help.ends_with(['.', '?', '!']) { "" } else { "." };
        format!("{help}{stop} {allowed}").trim().into()
    }
}

/// A field's value as a script gets it.
pub fn for_script(value: &Value) -> Dynamic {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_i64().unwrap_or_default().into(),
        Value::String(text) => text.into(),
        Value::Object(fields) => {
            Dynamic::from_map(fields.iter().map(|(key, it)| (key.into(), for_script(it))).collect())
        }
        Value::Null | Value::Array(_) => Dynamic::UNIT,
    }
}
