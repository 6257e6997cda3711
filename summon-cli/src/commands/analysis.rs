//! The commands that roll or solve scenarios: `odds`, `best`, `roll`, `compare`, `sweep`, `solve`
//! and `career`.

use std::path::Path;

use rules_core::{
    Refusal,
    engine::Answer,
    ensure,
    runtime::{Axis, ask::*},
};
use summon_report::{Look, Presented, View};

use crate::{
    args::{self, Axes, Format, Plot, Presentation, Scenarios},
    context::{CommandContext, resolve_seed, select_viewer},
    error::CommandError,
    messages,
};

/// Executes `request` and writes its reply, with the title and chart of `presentation`.
fn present_request(
    context: &mut CommandContext<'_>,
    request: &impl Presented,
    look: Look,
    presentation: Presentation,
) -> Result<(), CommandError> {
    context
        .execute_and_write(
            request,
            Look { title: presentation.title, ..look },
            presentation.chart.as_deref(),
        )
        .map(drop)
}

impl From<Plot> for Look {
    fn from(Plot { plot, view }: Plot) -> Self {
        let view = view.map(|view| match view {
            args::View::Exactly => View::Exactly,
            args::View::AtLeast => View::AtLeast,
            args::View::AtMost => View::AtMost,
        });
        Self { plot, view: view.unwrap_or_default(), ..Self::default() }
    }
}

/// Loads each file, and gives it its `--label`.
fn load_subjects(
    context: &mut CommandContext<'_>,
    Scenarios { files, label, .. }: &Scenarios,
) -> Result<Vec<Subject>, Refusal> {
    ensure!(
        label.len() <= files.len(),
        messages::too_many_labels("--label", label.len(), files.len())
    );
    let mut subjects =
        files.iter().map(|file| context.load_scenario(file)).collect::<Result<Vec<_>, _>>()?;
    subjects.iter_mut().zip(label).for_each(|(subject, label)| subject.label.clone_from(label));
    Ok(subjects)
}

/// Gives each axis its `--axis-label`, and loads any script that `--vary ritual=...` names.
fn load_axes(
    context: &mut CommandContext<'_>,
    Axes { mut vary, axis_label }: Axes,
) -> Result<Vec<Axis>, Refusal> {
    ensure!(
        axis_label.len() <= vary.len(),
        messages::too_many_axis_labels("--axis-label", axis_label.len(), vary.len())
    );
    vary.iter_mut().zip(axis_label).for_each(|(axis, label)| axis.label = Some(label));
    for name in vary.iter().filter(|axis| axis.path == "ritual").flat_map(|axis| &axis.values) {
        context.resolve_ritual(name.as_str().unwrap_or_default(), Path::new(""))?;
    }
    Ok(vary)
}

pub fn run_odds(context: &mut CommandContext<'_>, args: args::Odds) -> Result<(), CommandError> {
    let request = OddsRequest {
        subject: context.load_subject(&args.source)?,
        dice: args.dice.unwrap_or_default().0,
        given: args.given.conditions,
        tries: args.tries,
        viewer: select_viewer(args.player),
    };
    present_request(context, &request, args.plot.into(), args.presentation)
}

pub fn run_best(context: &mut CommandContext<'_>, args: args::Best) -> Result<(), CommandError> {
    let request = BestRequest { subject: context.load_subject(&args.source)?, goal: args.goal };
    present_request(context, &request, args.plot.into(), args.presentation)
}

pub fn run_roll(context: &mut CommandContext<'_>, args: args::Roll) -> Result<(), CommandError> {
    let throws = match (args.dice, args.times) {
        (Some(dice), _) if args.seed.is_some() && !dice.0.contains(&Answer::Generate) => {
            return Err(messages::unused_seed("--seed").into());
        }
        (Some(dice), _) => Throws::Typed(dice.0),
        (None, times) => times.map_or(Throws::Once, Throws::Times),
    };
    let (subject, seed, viewer) =
        (context.load_subject(&args.source)?, resolve_seed(args.seed)?, select_viewer(args.player));
    let request = RollRequest { subject, seed, throws, goal: args.goal, viewer };
    context.execute_and_write(&request, Look::default(), None).map(drop)
}

pub fn run_compare(
    context: &mut CommandContext<'_>,
    args: args::Compare,
) -> Result<(), CommandError> {
    let args::Compare { scenarios, book, specimens, target, goal, given, tries, .. } = args;
    let (subjects, overrides) =
        (load_subjects(context, &scenarios)?, context.load_overrides(&scenarios.overrides)?);
    let request = CompareRequest {
        subjects,
        specimens,
        overrides,
        book,
        target,
        goal,
        given: given.conditions,
        tries,
    };
    present_request(context, &request, Look::default(), args.presentation)
}

pub fn run_sweep(context: &mut CommandContext<'_>, args: args::Sweep) -> Result<(), CommandError> {
    let Presentation { title, chart } = args.presentation;
    if args.lines {
        let axis_count = args.axes.vary.len();
        ensure!(axis_count == 2, messages::lines_need_two_fields("--lines", axis_count));
        ensure!(
            chart.is_some() || context.format == Format::Html,
            messages::lines_need_chart("--lines")
        );
    }
    let (vary, overrides) =
        (load_axes(context, args.axes)?, context.load_overrides(&args.scenarios.overrides)?);
    let mut beside = load_subjects(context, &args.scenarios)?;
    beside.iter_mut().for_each(|subject| subject.overrides.clone_from(&overrides));
    let (subject, given) = (beside.remove(0), args.given.conditions);
    let request = SweepRequest { subject, vary, beside, given, plot: args.plot };
    let look = Look { title, lines: args.lines, ..Look::default() };
    context.stream_sweep(&request, look, chart.as_deref())
}

pub fn run_solve(context: &mut CommandContext<'_>, args: args::Solve) -> Result<(), CommandError> {
    let request = SolveRequest {
        vary: load_axes(context, args.axes)?,
        subject: context.load_subject(&args.source)?,
        want: args.want,
        aim: args.maximise.map(Aim::Maximise).or(args.minimise.map(Aim::Minimise)),
        given: args.given.conditions,
    };
    present_request(
        context,
        &request,
        Look::default(),
        Presentation { title: args.title, chart: None },
    )
}

pub fn run_career(
    context: &mut CommandContext<'_>,
    args: args::Career,
) -> Result<(), CommandError> {
    let args::Career { source, rites, rest_hours, runs, seed, release, restore, .. } = args;
    let (subject, seed) = (context.load_subject(&source)?, resolve_seed(seed)?);
    let request = CareerRequest { subject, rites, rest_hours, runs, seed, release, restore };
    present_request(context, &request, Look::default(), args.presentation)
}
