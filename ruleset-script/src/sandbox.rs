//! The limits within which a stranger's script runs.

use std::{cell::RefCell, sync::LazyLock, time::Duration};

use rhai::{
    Dynamic, Engine, EvalAltResult, Map, Module, Shared,
    packages::{Package, StandardPackage},
};
use web_time::Instant;

pub const MAX_SOURCE: usize = 256 << 10;
/// In one call of `about`, `check` or `step`.
pub const MAX_OPERATIONS: u64 = 200_000;
const MAX_CALLS: usize = 48;
const MAX_ITEMS: usize = 1000;
const MAX_TEXT: usize = 16_000;
const MAX_CAPTURES: usize = 2000;
/// Rhai limits each value, but not its keys or its copies, and any use of a variable may copy it.
const MAX_BYTES_USED: usize = 128 << 20;
/// A few of Rhai's operations take long, so time is a limit too, and counts as work.
const MAX_TIME: Duration = Duration::from_secs(2);
const NANOSECONDS_A_UNIT: u64 = 40;
/// What a call and each of its operations cost the budget.
const CALL: u64 = 60;
const OPERATION: u64 = 2;
/// The stack that a script may not use, since its values are copied and dropped on it.
const SPARE_STACK: usize = 2 << 20;

static STANDARD: LazyLock<Shared<Module>> =
    LazyLock::new(|| StandardPackage::new().as_shared_module());

thread_local! {
    static CALL_SO_FAR: RefCell<Call> = RefCell::new(Call::new());
}

struct Call {
    began: Instant,
    operations: u64,
    /// Variables that closures hold, and which may so hold each other.
    captured: Vec<Dynamic>,
    bytes_used: usize,
    /// The first fault, after which nothing more may run.
    fault: Option<String>,
}

impl Call {
    fn new() -> Self {
        Self {
            began: Instant::now(),
            operations: 0,
            captured: Vec::new(),
            bytes_used: 0,
            fault: None,
        }
    }
}

/// What [`fatal`] throws.
#[derive(Clone)]
pub struct Fault(pub String);

/// An error that no `catch` can stop. Rhai drops the line of its own such errors, so this one is
/// thrown, and ends the call at the next operation if it is caught.
pub fn fatal(why: impl ToString) -> Box<EvalAltResult> {
    let why = why.to_string();
    CALL_SO_FAR.with_borrow_mut(|call| _ = call.fault.get_or_insert_with(|| why.clone()));
    EvalAltResult::ErrorRuntime(Dynamic::from(Fault(why)), rhai::Position::NONE).into()
}

/// An engine with Rhai's standard functions, and no way out.
pub fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(STANDARD.clone())
        .register_fn("sleep", |_: i64| -> Result<(), _> {
            Err(fatal("a script has no clock, so it cannot sleep"))
        })
        .disable_symbol("eval")
        .disable_symbol("curry")
        .disable_symbol("print")
        .disable_symbol("debug")
        .set_fail_on_invalid_map_property(true)
        .set_max_strings_interned(0)
        .set_max_call_levels(MAX_CALLS)
        .set_max_expr_depths(128, 128)
        .set_max_variables(256)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_string_size(MAX_TEXT)
        .on_progress(|operations| {
            CALL_SO_FAR.with_borrow_mut(|call| {
                call.operations += 1;
                if let Some(fault) = &call.fault {
                    return Some(fault.into());
                }
                let stop = match operations % 16 {
                    _ if call.operations > MAX_OPERATIONS => {
                        Some(format!("it is still going after {MAX_OPERATIONS} operations"))
                    }
                    0 if call.began.elapsed() > MAX_TIME => {
                        Some(format!("it is still going after {MAX_TIME:?}"))
                    }
                    0 if stacker::remaining_stack().is_some_and(|left| left < SPARE_STACK) => {
                        Some("its calls go too deep".into())
                    }
                    _ => None,
                };
                stop.map(|why| {
                    format!("{why}; a step must end soon, and repeat by again(state)").into()
                })
            })
        });
    engine
}

/// Lets every function see the script's `constants`, and keeps track of what it uses.
pub fn watch_variables(engine: &mut Engine, constants: Map) {
    engine.on_var(move |name, _, context| match context.scope().get(name) {
        Some(value) => count_use(value).map(|()| None),
        None => constants.get(name).map(|it| count_use(it).map(|()| it.clone())).transpose(),
    });
    // `this` is no variable, so its copies are counted as they get their names.
    engine.on_def_var(|_, _, context| context.this_ptr().map_or(Ok(()), count_use).map(|()| true));
}

fn count_use(value: &Dynamic) -> Result<(), Box<EvalAltResult>> {
    let bytes = bytes(value);
    let (captures, bytes) = CALL_SO_FAR.with_borrow_mut(|call| {
        call.captured.extend(value.is_shared().then(|| value.clone()));
        call.bytes_used += bytes;
        (call.captured.len(), call.bytes_used)
    });
    if captures > MAX_CAPTURES {
        Err(fatal(format_args!("closures may use captured variables {MAX_CAPTURES} times")))
    } else if bytes > MAX_BYTES_USED {
        let most = MAX_BYTES_USED >> 20;
        Err(fatal(format_args!("it has used {most} MiB of values; use smaller lists and maps")))
    } else {
        Ok(())
    }
}

/// About how much memory a copy of `value` takes.
fn bytes(value: &Dynamic) -> usize {
    if value.is_map() {
        let entries = |map: &Map| map.iter().map(|(key, it)| 64 + key.len() + bytes(it)).sum();
        512 + value.as_map_ref().map_or(0, |map| entries(&map))
    } else if value.is_array() {
        64 + value.as_array_ref().map_or(0, |items| items.iter().map(|it| 16 + bytes(it)).sum())
    } else {
        value.as_immutable_string_ref().map_or(0, |text| text.len())
    }
}

/// Makes one call of a script, and gives its result and its work.
pub fn run<T>(call: impl FnOnce() -> T) -> (T, u64) {
    stacker::maybe_grow(2 * SPARE_STACK, 8 * SPARE_STACK, || {
        CALL_SO_FAR.set(Call::new());
        let result = call();
        let Call { began, operations, mut captured, .. } = CALL_SO_FAR.replace(Call::new());
        // Emptied one by one, they can neither leak in a ring nor be dropped in one long chain.
        for variable in &mut captured {
            let _emptied = variable.write_lock::<Dynamic>().map(|mut value| value.take());
        }
        let time = began.elapsed().as_nanos() as u64 / NANOSECONDS_A_UNIT;
        (result, time.max(CALL + OPERATION * operations))
    })
}
