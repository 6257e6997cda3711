//! A script that has been compiled and has said what it is.

use std::fmt::Write;

use rules_core::{
    About, Refusal, Ruling,
    about::{MetadataRef, Provenance},
};
use serde_json::Value;

use crate::{
    declared::{Declared, SECTIONS},
    field::Field,
    program::Program,
};

pub struct Book {
    pub program: Program,
    pub declared: Declared,
    /// Whether it has a `check`.
    pub checks: bool,
    rulings: Vec<Ruling>,
    example: String,
}

impl Book {
    pub fn new(name: &str, source: &str) -> Result<Self, Refusal> {
        let program = Program::compile(name, source)?;
        program.defines("about", &[], true)?;
        program.defines("step", &["given", "state"], true)?;
        let checks = program.defines("check", &["given"], false)?;
        let declared = Declared::read(program.call("about", [], None).0?).map_err(|why| {
            // The line is the first that has the name at fault or, failing that, its key.
            let names = why.message().split('"').nth(1).into_iter().chain(why.field().rsplit('.'));
            let has = |line: &str, name: &str| {
                let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
                line.contains(&format!("\"{name}\"")) || words.any(|word| word == name)
            };
            let mut lines = names
                .filter(|name| !name.is_empty())
                .map(|name| program.first_line(|line| has(line, name)));
            let at = lines.find(|at| !at.is_none()).unwrap_or(program.definition("about"));
            program.fault(at, why.under("about()"))
        })?;
        let [.., fields] = &declared.sections;
        let ruling = |(name, field): &(String, Field)| Ruling {
            id: name.clone().into(),
            provenance: Provenance::Text,
            rule: field.described().into(),
            switch: Some(name.clone().into()),
            in_ritual: true,
        };
        let (rulings, example) = (fields.iter().map(ruling).collect(), example(name, &declared));
        Ok(Self { program, declared, checks, rulings, example })
    }

    pub fn about(&self) -> MetadataRef<'_> {
        let Declared { game, title, credit, .. } = &self.declared;
        About {
            id: &self.program.name,
            game,
            title,
            credit,
            rulings: &self.rulings,
            example: &self.example,
        }
    }
}

/// JSON's quoting is TOML's too, once what JSON lets stand is escaped.
fn example(name: &str, declared: &Declared) -> String {
    let plain = |c: char| {
        !c.is_control() && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let safe = |text: String| {
        String::from_iter(
            text.chars().map(|c| if plain(c) { c.into() } else { format!("\\u{:04x}", c as u32) }),
        )
    };
    let mut toml = format!(
        "# {}\nritual = {}\n",
        safe(declared.game.clone()),
        safe(Value::from(name).to_string())
    );
    for (section, fields) in
        SECTIONS.into_iter().zip(&declared.sections).filter(|it| !it.1.is_empty())
    {
        let _ = writeln!(toml, "\n[{section}]");
        for (name, field) in fields {
            let bare = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
            let key = if bare { name.clone() } else { Value::from(name.as_str()).to_string() };
            let line = format!("{:23} # {}", format!("{key} = {}", field.usual), field.described());
            let _ = writeln!(toml, "{}", safe(line).trim_end_matches([' ', '#']));
        }
    }
    toml
}
