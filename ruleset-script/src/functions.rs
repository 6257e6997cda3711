//! The functions that a script calls.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, EvalAltResult, ImmutableString, Map};
use rules_core::{
    Code, Harm, Refusal,
    engine::{OpenDice, dice::DiceError, names::quoted},
};

use crate::{
    declared::{Declared, distinct, exactly},
    field::{Field, Kind},
    host::{Asked, Host, MAX_CALLS, Named, Purpose, SCENE},
    sandbox::fatal,
    state::State,
};

const MAX_LABEL: usize = 200;
const MAX_OPTIONS: usize = 100;

/// How each is called, for the message about a call that fits none.
pub const USAGE: &[(&str, &str)] = &[
    ("number", "number(usual, low..=high), and help text if you like"),
    ("flag", "flag(true or false), and help text if you like"),
    ("one_of", "one_of(usual, [names]), and help text if you like"),
    ("dice", "dice(\"2d6\"), and help text if you like"),
    ("refuse", "refuse(field, why)"),
    ("roll", "roll(label, dice) or roll(label, dice, cap)"),
    ("chart", "chart(label, dice, [[top, value], ...], above)"),
    ("under", "under(label, dice, target)"),
    ("hits", "hits(label, dice, at_least) or hits(label, dice, at_least, cap)"),
    ("sorted", "sorted(label, dice)"),
    ("choose", "choose(label, [options], usual)"),
    ("term", "term(label, number)"),
    ("figure", "figure(label, number)"),
    ("consider", "consider(label, number)"),
    ("remark", "remark(label)"),
    ("secret", "secret(label)"),
    ("end", "end(name) or end(name, #{ MEASURE: number, harm: \"passing\" })"),
    ("again", "again(state)"),
];

type Called<T> = Result<T, Box<EvalAltResult>>;

/// What a step returns.
#[derive(Clone)]
pub enum Next {
    End { ending: usize, harm: Harm, measures: Vec<i32> },
    Again(State),
}

fn small(number: i64) -> Called<i32> {
    number.try_into().map_err(|_| fatal(format_args!("{number} is beyond ±{}", i32::MAX)))
}

fn purpose(label: Dynamic) -> Called<Purpose> {
    let purpose = match label.try_cast_result::<ImmutableString>() {
        Ok(words) => Purpose { words, secret: false },
        Err(other) => other.try_cast().ok_or_else(|| fatal("a label is text, or secret(text)"))?,
    };
    let short = purpose.words.len() <= MAX_LABEL;
    short
        .then_some(purpose)
        .ok_or_else(|| fatal(format_args!("a label may hold {MAX_LABEL} bytes at most")))
}

/// A fault in dice keeps its code, so that a pool too large to solve is `over-budget`.
fn unrollable(text: &str, why: DiceError) -> Box<EvalAltResult> {
    let message = format!("{} cannot be rolled: {why}", quoted(text));
    match Refusal::from(why).code() {
        Code::OverBudget if SCENE.is_set() => refuse(Refusal::new(Code::OverBudget, "", message)),
        _ if text.contains("${") => {
            fatal(format_args!("{message}. Only `backticks` fill in ${{..}}"))
        }
        _ => fatal(message),
    }
}

fn dice(dice: &Dynamic) -> Called<OpenDice> {
    let parse = |text: &str| OpenDice::parse(text).map_err(|why| unrollable(text, why));
    dice.as_immutable_string_ref().map_or_else(|_| parse(&dice.to_string()), |text| parse(&text))
}

fn closed(open: OpenDice) -> Called<rules_core::Dice> {
    open.closed().map_err(|why| unrollable(&open.to_string(), why))
}

fn named(value: Dynamic) -> Called<Named> {
    let fits =
        value.is_int() || value.as_immutable_string_ref().is_ok_and(|it| it.len() <= MAX_LABEL);
    fits.then(|| Named(value.flatten())).ok_or_else(|| {
        fatal(format_args!("a row or an option is a number, or text of {MAX_LABEL} bytes at most"))
    })
}

fn at_table<T>(
    label: Dynamic,
    dice: u32,
    call: impl FnOnce(&mut dyn Host, Purpose) -> T,
) -> Called<T> {
    let what = purpose(label)?;
    let outside = || fatal("only step() may roll, choose or log");
    if !SCENE.is_set() {
        return Err(outside());
    }
    SCENE.with(|scene| match (scene.has_table(), scene.table(dice)) {
        (_, Some(table)) => Ok(call(table, what)),
        (true, None) => Err(fatal(format_args!(
            "a step may use the table {MAX_CALLS} times; repeat by again(state)"
        ))),
        (false, None) => Err(outside()),
    })
}

fn ask(label: Dynamic, asked: Asked<'_>) -> Called<i64> {
    let dice = match asked {
        Asked::Roll(dice) => dice.count(),
        Asked::RollTo(dice, _) | Asked::Hits(dice, ..) | Asked::Under(dice, _) => {
            dice.base().count()
        }
        _ => 0,
    };
    at_table(label, dice, |table, what| table.ask(what, asked).into())
}

fn hits(label: Dynamic, pool: OpenDice, at_least: i64, cap: i64) -> Called<i64> {
    if pool.base().bonus() != 0 || pool.base().kept() < pool.base().count() {
        return Err(unrollable(&pool.to_string(), DiceError::NotAPool));
    }
    ask(label, Asked::Hits(pool, small(at_least)?, small(cap)?))
}

fn chart(label: Dynamic, pool: Dynamic, rows: Array, above: Dynamic) -> Called<Dynamic> {
    let row = |row: Dynamic| match row.try_cast::<Array>().as_deref() {
        Some([top, value]) if top.is_int() => Ok((small(top.as_int()?)?, named(value.clone())?)),
        _ => Err(fatal("each row of a chart is [top, value]")),
    };
    let (pool, rows, above) =
        (dice(&pool)?, rows.into_iter().map(row).collect::<Called<Vec<_>>>()?, named(above)?);
    at_table(label, pool.base().count(), |table, what| table.chart(what, pool, &rows, above).0)
}

fn sorted(label: Dynamic, pool: Dynamic) -> Called<Array> {
    let pool = closed(dice(&pool)?)?;
    if pool.bonus() != 0 {
        return Err(unrollable(&pool.to_string(), DiceError::Constant));
    }
    let faces = at_table(label, pool.count(), |table, what| table.sorted(what, pool))?;
    Ok(faces.into_iter().map(|face| i64::from(face).into()).collect())
}

fn choose(label: Dynamic, options: Array, usual: Dynamic) -> Called<Dynamic> {
    if options.len() > MAX_OPTIONS {
        return Err(fatal(format_args!("a choice may have {MAX_OPTIONS} options at most")));
    }
    let options = options.into_iter().map(named).collect::<Called<Vec<_>>>()?;
    let names = Vec::from_iter(options.iter().map(|option| option.0.to_string()));
    if let Some(twice) = (1..names.len()).find(|place| names[..*place].contains(&names[*place])) {
        return Err(fatal(format_args!("the option {} is there twice", quoted(&names[twice]))));
    }
    let usual = exactly(&usual.to_string(), names.iter().map(String::as_str));
    let usual = usual.map_err(|why| fatal(format_args!("the usual option {why}")))?;
    Ok(options[ask(label, Asked::Choose(&options, usual))? as usize].0.clone())
}

fn in_scene<T>(read: impl FnOnce(&Declared, &mut Option<Refusal>) -> Called<T>) -> Called<T> {
    if !SCENE.is_set() {
        return Err(fatal("only check() and step() may call this"));
    }
    SCENE.with(|scene| {
        let (declared, refusal) = scene.parts();
        read(declared, refusal)
    })
}

fn refuse(refusal: Refusal) -> Box<EvalAltResult> {
    let words = fatal(&refusal);
    in_scene(|_, kept| Ok(_ = kept.get_or_insert(refusal))).err().unwrap_or(words)
}

fn end(name: &str, figures: Map) -> Called<Next> {
    in_scene(|declared, _| {
        let ending = exactly(name, declared.endings.iter().map(|it| &*it.name));
        let ending = ending.map_err(|why| fatal(format_args!("the ending {why}")))?;
        let (mut harm, mut measures) = (Harm::None, vec![0; declared.measures.len()]);
        for (key, value) in figures {
            let place = exactly(&key, declared.measures.iter().map(String::as_str).chain(["harm"]));
            match measures.get_mut(place.map_err(|why| fatal(format_args!("the measure {why}")))?) {
                Some(measure) => {
                    *measure = small(
                        value
                            .as_int()
                            .map_err(|_| fatal(format_args!("{key} must be a number")))?,
                    )?
                }
                None => {
                    harm = value
                        .to_string()
                        .parse()
                        .map_err(|why| fatal(format_args!("the harm {why}")))?
                }
            }
        }
        Ok(Next::End { ending, harm, measures })
    })
}

fn number(usual: i64, range: RangeInclusive<i64>, help: &str) -> Called<Field> {
    Refusal::check_range("the usual value", usual, range.clone()).map_err(fatal)?;
    let kind = Kind::Number(small(*range.start())?..=small(*range.end())?);
    Ok(Field { kind, usual: usual.into(), help: help.into() })
}

fn one_of(usual: &str, names: Array, help: &str) -> Called<Field> {
    let names = names.into_iter().map(Dynamic::into_string).collect::<Result<Vec<_>, _>>();
    let names = names.map_err(|_| fatal("one_of takes a list of names in quotes"))?;
    distinct(names.iter().map(String::as_str)).map_err(fatal)?;
    exactly(usual, names.iter().map(String::as_str))
        .map_err(|why| fatal(format_args!("the usual value {why}")))?;
    Ok(Field { kind: Kind::OneOf(names), usual: usual.into(), help: help.into() })
}

pub fn register(engine: &mut Engine) {
    let flag = |usual: bool, help: &str| Field {
        kind: Kind::Flag,
        usual: usual.into(),
        help: help.into(),
    };
    let rolled = |usual: Dynamic, help: &str| -> Called<Field> {
        Ok(Field { kind: Kind::Dice, usual: dice(&usual)?.to_string().into(), help: help.into() })
    };
    let up_to = |range: Range<i64>| range.start..=range.end.saturating_sub(1);
    let logged = |asked: fn(i32) -> Asked<'static>| {
        move |label: Dynamic, value: i64| ask(label, asked(small(value)?)).map(|_| value)
    };
    engine
        .register_type_with_name::<Field>("field")
        .register_type_with_name::<Purpose>("secret label")
        .register_type_with_name::<Next>("end or again")
        .register_fn("number", number)
        .register_fn("number", |usual, range| number(usual, range, ""))
        .register_fn("number", move |usual, range, help: &str| number(usual, up_to(range), help))
        .register_fn("number", move |usual, range| number(usual, up_to(range), ""))
        .register_fn("flag", flag)
        .register_fn("flag", move |usual| flag(usual, ""))
        .register_fn("one_of", one_of)
        .register_fn("one_of", |usual: &str, names| one_of(usual, names, ""))
        .register_fn("dice", rolled)
        .register_fn("dice", move |usual| rolled(usual, ""))
        .register_fn("refuse", |field: &str, why: &str| -> Called<()> {
            Err(refuse(Refusal::new(Code::Forbidden, field, why)))
        })
        .register_fn("roll", |label, pool: Dynamic| ask(label, Asked::Roll(closed(dice(&pool)?)?)))
        .register_fn("roll", |label, pool: Dynamic, cap| {
            ask(label, Asked::RollTo(dice(&pool)?, small(cap)?))
        })
        .register_fn("under", |label, pool: Dynamic, target| {
            ask(label, Asked::Under(dice(&pool)?, small(target)?)).map(|it| it == 1)
        })
        .register_fn("hits", |label, pool: Dynamic, at_least| {
            hits(label, closed(dice(&pool)?)?.into(), at_least, i32::MAX.into())
        })
        .register_fn("hits", |label, pool: Dynamic, at_least, cap| {
            hits(label, dice(&pool)?, at_least, cap)
        })
        .register_fn("chart", chart)
        .register_fn("sorted", sorted)
        .register_fn("choose", choose)
        .register_fn("term", logged(Asked::Term))
        .register_fn("figure", logged(Asked::Figure))
        .register_fn("consider", logged(Asked::Consider))
        .register_fn("remark", |label| ask(label, Asked::Remark).map(drop))
        .register_fn("secret", |words| Purpose { words, secret: true })
        .register_fn("end", end)
        .register_fn("end", |name: &str| end(name, Map::new()))
        .register_fn("again", |state| State::of(state).map(Next::Again).map_err(fatal));
}
