//! A compiled script, its calls, and its errors in words.

use std::collections::BTreeSet;

use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, Map, Position, Scope};
use rules_core::{
    Code, Refusal,
    engine::names::{position, quoted},
};

use crate::{
    declared::{Declared, SECTIONS},
    functions::{self, USAGE},
    sandbox::{self, Fault, MAX_SOURCE},
};

pub struct Program {
    pub name: String,
    source: String,
    engine: Engine,
    ast: AST,
}

impl Program {
    pub fn compile(name: &str, source: &str) -> Result<Self, Refusal> {
        if source.len() > MAX_SOURCE {
            let why = format!("a script may hold at most {} KiB", MAX_SOURCE >> 10);
            return Err(Refusal::new(Code::OutOfRange, "", why).at(name));
        }
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut program =
            Self { name: name.into(), source, engine: sandbox::engine(), ast: AST::empty() };
        functions::register(&mut program.engine);
        program.ast =
            sandbox::run(|| program.engine.compile(&program.source)).0.map_err(|error| {
                let why = error.0.to_string();
                let advice = advice(&why, program.line(error.1).unwrap_or_default());
                program.fault(error.1, format!("{why}. {advice}").trim_end())
            })?;

        if let Some(at) = crate::lint::dropped_result(&program.ast) {
            return Err(program.fault(at, "the step would go on past this; write return before it"));
        }

        // Whatever stands outside the functions runs once, and leaves constants for them.
        let mut scope = Scope::new();
        sandbox::watch_variables(&mut program.engine, Map::new());
        let (ran, _) = sandbox::run(|| {
            let ran = program.engine.run_ast_with_scope(&mut scope, &program.ast);
            ran.map(|()| {
                scope.iter().map(|(name, _, value)| (name.into(), value.into_read_only())).collect()
            })
        });
        let constants = ran.map_err(|error| program.explain(&error, None, None))?;
        sandbox::watch_variables(&mut program.engine, constants);
        Ok(program)
    }

    /// Whether it defines `function`, which it must do with these `parameters` or not at all.
    pub fn defines(
        &self,
        function: &str,
        parameters: &[&str],
        required: bool,
    ) -> Result<bool, Refusal> {
        let counts = Vec::from_iter(
            self.ast.iter_functions().filter(|it| it.name == function).map(|it| it.params.len()),
        );
        if counts.contains(&parameters.len()) || (counts.is_empty() && !required) {
            return Ok(!counts.is_empty());
        }
        Err(self.fault(
            self.definition(function),
            format!("it needs fn {function}({})", parameters.join(", ")),
        ))
    }

    /// Calls `function`, and gives its result and its work.
    pub fn call<const N: usize>(
        &self,
        function: &str,
        arguments: [Dynamic; N],
        declared: Option<&Declared>,
    ) -> (Result<Dynamic, Refusal>, u64) {
        let options = CallFnOptions::new().eval_ast(false);
        let call = || {
            self.engine.call_fn_with_options(
                options,
                &mut Scope::new(),
                &self.ast,
                function,
                arguments,
            )
        };
        let (result, work) = sandbox::run(|| call().map(Dynamic::flatten));
        (result.map_err(|error| self.explain(&error, Some(function), declared)), work)
    }

    /// Where `function` is defined. Rhai does not say, and its text does.
    pub fn definition(&self, function: &str) -> Position {
        self.first_line(|line| {
            let mut names = line.split("fn ").skip(1).filter_map(|it| it.split('(').next());
            names.any(|name| name.trim() == function)
        })
    }

    pub fn first_line(&self, test: impl Fn(&str) -> bool) -> Position {
        let line =
            self.source.lines().position(|line| test(line.split("//").next().unwrap_or(line)));
        line.and_then(|line| u16::try_from(line + 1).ok())
            .map_or(Position::NONE, |line| Position::new(line, 1))
    }

    fn line(&self, at: Position) -> Option<&str> {
        self.source.lines().nth(at.line()? - 1).map(str::trim)
    }

    /// A refusal that names the file and the line, and shows the line.
    pub fn fault(&self, at: Position, why: impl ToString) -> Refusal {
        let why = why.to_string();
        match at.line().zip(self.line(at)) {
            Some((number, line)) => {
                let line = String::from_iter(line.chars().take(160));
                let stop = if why.ends_with(['.', '?']) { "" } else { "." };
                let message = format!("{why}{stop} Line {number} is: {line}");
                Refusal::new(Code::Script, "", message).at(format_args!("{}:{number}", self.name))
            }
            None => Refusal::new(Code::Script, "", why).at(&self.name),
        }
    }

    fn explain(
        &self,
        mut error: &EvalAltResult,
        function: Option<&str>,
        declared: Option<&Declared>,
    ) -> Refusal {
        let mut at = error.position();
        while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
            (error, at) = (inner, Some(inner.position()).filter(|it| !it.is_none()).unwrap_or(at));
        }
        // Rhai keeps no line for a limit that is passed.
        if let Some(function) = function.filter(|_| at.is_none()) {
            at = self.definition(function);
        }
        let why = match error {
            EvalAltResult::ErrorTerminated(why, _) => why.to_string(),
            EvalAltResult::ErrorRuntime(thrown, _) => match thrown.read_lock::<Fault>() {
                Some(fault) => fault.0.clone(),
                None => format!("it throws {}", quoted(&thrown.to_string())),
            },
            EvalAltResult::ErrorDotExpr(why, _) if why.ends_with("'()'") => {
                "() has no fields. The first state is (), so write (state ?? #{ key: 0 }).key"
                    .into()
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                "its calls go too deep; repeat by again(state)".into()
            }
            EvalAltResult::ErrorDataTooLarge(what, _) => {
                format!("a value has grown too large: {}", what.to_lowercase())
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => self.no_such_function(call),
            EvalAltResult::ErrorPropertyNotFound(name, _) => no_such_field(name, declared),
            EvalAltResult::ErrorVariableNotFound(name, _) => {
                format!(
                    "there is no variable {name}. Declare it with let; a field is read as given.summoner.{name}"
                )
            }
            other => {
                let words = other.to_string();
                words.rsplit_once(" (line ").map_or(&*words, |it| it.0).into()
            }
        };
        self.fault(at, why)
    }

    fn no_such_function(&self, call: &str) -> String {
        let call = call.replace("&str | ImmutableString | String", "text").replace("i64", "number");
        let name = call.split(' ').next().unwrap_or_default();
        let own = Vec::from_iter(
            self.ast.iter_functions().map(|it| it.name).filter(|it| !it.contains('$')),
        );
        match (
            USAGE.iter().find(|(known, _)| *known == name),
            position(name, USAGE.iter().map(|it| it.0).chain(own)),
        ) {
            (Some((_, usage)), _) => format!("{call} does not fit; write {usage}"),
            _ if name == "timestamp" => "a script has no clock".into(),
            (_, Err(why)) if name.starts_with(char::is_alphabetic) => {
                format!("there is no function {call}: {why}")
            }
            _ if call.contains("()") => {
                format!("nothing does {call}. The first state is (), so write state ?? 0")
            }
            _ if call.contains("bool") => {
                format!("nothing does {call}. For a number, write if flag {{ 1 }} else {{ 0 }}")
            }
            _ => format!("nothing does {call}"),
        }
    }
}

/// What would work in place of a `line` that does not compile, if it is a habit from elsewhere.
fn advice(why: &str, line: &str) -> &'static str {
    let is_decimal = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b'.', b'0'..=b'9']);
    match why.split('\'').nth(1) {
        Some("print" | "debug") => "Log with remark(label) or figure(label, number)",
        Some("import" | "eval") => "A script is one file, and runs no other code",
        Some("var") => "Declare a variable with let",
        Some("?") => "Write if a { b } else { c }",
        _ if line.contains(" and ") || line.contains(" or ") => "Write && for and, and || for or",
        Some(";") if line.contains(':') && line.replace("#{", "").contains('{') => {
            "A map is written #{ key: value }"
        }
        Some(";") if line.is_empty() || line == "}" => "A closing brace may be missing",
        _ if line.as_bytes().windows(3).any(is_decimal) => "There are only whole numbers",
        _ => "",
    }
}

fn no_such_field(name: &str, declared: Option<&Declared>) -> String {
    let fields = declared.into_iter().flat_map(|it| SECTIONS.into_iter().zip(&it.sections));
    let mut seen = BTreeSet::new();
    let fields =
        fields.flat_map(|(section, fields)| fields.iter().map(move |it| (section, &*it.0)));
    let fields = Vec::from_iter(fields.filter(|(_, name)| seen.insert(*name)));
    match position(name, fields.iter().map(|it| it.1).chain(SECTIONS))
        .map(|place| fields.get(place))
    {
        Ok(Some((section, field))) => {
            format!("there is no field {name} here. Did you mean given.{section}.{field}?")
        }
        Ok(None) => {
            format!("there is no field {name} here. Did you mean given.{}?", name.to_lowercase())
        }
        Err(why) => {
            format!("the field {why}. A key that a map may lack is read as map.get({name:?})")
        }
    }
}
