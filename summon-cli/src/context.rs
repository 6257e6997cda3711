//! The state that all commands share: it loads input files, executes requests and writes replies.

use std::{
    borrow::Cow,
    io::{BufRead, Write},
    path::Path,
};

use rules_core::{
    Refusal, ensure,
    runtime::{
        Input, Registry,
        ask::{
            CampaignCall, CampaignReply, CampaignRequest, Overrides, Request, Seed, Subject,
            SweepRequest,
        },
    },
    view::Viewer,
};
use ruleset_script::Script;
use serde::Serialize;
use summon_report::{Look, Page, PageOutputs, Presented, stream_sweep};

use crate::{
    args::{Format, InputFormat, OverrideArgs, Source},
    chart_file::write_chart,
    deferred_output::DeferredOutput,
    error::CommandError,
    files, messages,
    save_file::LockedSave,
    workers::ParallelWorkers,
};

/// The width of text output, in columns, if neither `--width` nor a terminal sets it.
const DEFAULT_WIDTH: u16 = 100;

/// The registry, the global options and the streams of one invocation.
pub struct CommandContext<'a> {
    /// The caller's registry, and the scripts that have been loaded.
    registry: Cow<'a, Registry>,
    pub format: Format,
    /// The width of text output, in columns.
    pub width: u16,
    /// Whether `input` and `output` are this process's terminal.
    pub is_terminal: bool,
    input_format: Option<InputFormat>,
    pub input: &'a mut dyn BufRead,
    /// Whether `input` has been read as the file `-`.
    is_input_consumed: bool,
    pub output: &'a mut dyn Write,
}

/// The viewer that the `--player` flag selects.
pub fn select_viewer(is_player: bool) -> Viewer {
    if is_player { Viewer::Players } else { Viewer::Gm }
}

/// Returns `seed`, or else a random one from the operating system.
pub fn resolve_seed(seed: Option<u64>) -> Result<Seed, Refusal> {
    let seed = seed.map_or_else(getrandom::u64, Ok);
    seed.map(Seed).map_err(|error| messages::seed_unavailable("--seed", error))
}

impl<'a> CommandContext<'a> {
    pub fn new(
        registry: &'a Registry,
        format: Format,
        input_format: Option<InputFormat>,
        input: &'a mut dyn BufRead,
        output: &'a mut dyn Write,
    ) -> Self {
        Self {
            registry: Cow::Borrowed(registry),
            format,
            width: DEFAULT_WIDTH,
            is_terminal: false,
            input_format,
            input,
            is_input_consumed: false,
            output,
        }
    }

    /// Executes `request` on all cores, and returns its reply.
    pub fn execute<R: Request>(&self, request: &R) -> Result<R::Reply, Refusal> {
        ParallelWorkers::run_with_progress(|workers| request.ask(&self.registry, workers))
    }

    /// Executes `call` on the save at `path`, without writing it. If the call can change the save,
    /// this locks it first and returns the lock.
    pub fn execute_on_save<'p>(
        &mut self,
        path: &'p Path,
        call: CampaignCall,
        viewer: Viewer,
    ) -> Result<(Option<LockedSave<'p>>, CampaignReply), Refusal> {
        let (lock, save) = match call {
            CampaignCall::Make(_) => {
                LockedSave::lock(path).map(|(lock, save)| (Some(lock), save))?
            }
            _ => (None, self.read_text(path)?),
        };
        let label = path.display().to_string();
        Ok((lock, self.execute(&CampaignRequest { label, save, call, viewer })?))
    }

    /// Restricts `look` to the outputs that will be written. Returns `None` if no page is needed.
    fn restrict_look(&self, look: Look, chart_path: Option<&Path>) -> Option<Look> {
        let (format, chart) = (self.format.to_page_format(), chart_path.is_some());
        let only = Some(PageOutputs { format, chart });
        (format.is_some() || chart).then_some(Look { only, ..look })
    }

    /// Executes `request`, writes its reply, and writes its chart to any `chart_path`.
    pub fn execute_and_write<R: Presented>(
        &mut self,
        request: &R,
        look: Look,
        chart_path: Option<&Path>,
    ) -> Result<R::Reply, CommandError> {
        let reply = self.execute(request)?;
        if let Some(look) = self.restrict_look(look, chart_path) {
            let page = ParallelWorkers::run_with_progress(|workers| {
                request.page(&reply, &look, &self.registry, workers)
            })?;
            self.write_page_and_chart(&page, chart_path)?;
        }
        if self.format == Format::Json {
            summon_report::write_json(&reply, self.output)?;
        }
        Ok(reply)
    }

    /// Like [`Self::execute_and_write`], but streams the reply, which may not fit in memory.
    pub fn stream_sweep(
        &mut self,
        request: &SweepRequest,
        look: Look,
        chart_path: Option<&Path>,
    ) -> Result<(), CommandError> {
        let (look, is_json) = (self.restrict_look(look, chart_path), self.format == Format::Json);
        let mut deferred = DeferredOutput::new(self.output);
        let page = ParallelWorkers::run_with_progress(|workers| {
            let json = is_json.then_some(&mut deferred as &mut dyn Write);
            stream_sweep::<CommandError>(request, json, look.as_ref(), &self.registry, workers)
        });
        let buffered_json = deferred.into_buffer();
        page?.map_or(Ok(()), |page| self.write_page_and_chart(&page, chart_path))?;
        Ok(self.output.write_all(&buffered_json)?)
    }

    /// Writes `reply` if the format is JSON, and otherwise the page from `build_page`.
    pub fn write_reply(
        &mut self,
        reply: &impl Serialize,
        build_page: impl FnOnce() -> Page,
    ) -> Result<(), CommandError> {
        match self.format {
            Format::Json => Ok(summon_report::write_json(reply, self.output)?),
            _ => self.write_page(&build_page()),
        }
    }

    /// Writes `page`, unless the format is JSON.
    pub fn write_page(&mut self, page: &Page) -> Result<(), CommandError> {
        self.write_page_and_chart(page, None)
    }

    /// Writes the chart of `page` to any `chart_path`, and then `page`, unless the format is JSON.
    fn write_page_and_chart(
        &mut self,
        page: &Page,
        chart_path: Option<&Path>,
    ) -> Result<(), CommandError> {
        let text = match self.format {
            Format::Text => Some(page.text(self.width)),
            other => other.to_page_format().map(|format| page.written(format)).transpose()?,
        };
        chart_path.map_or(Ok(()), |path| write_chart(&page.svg().unwrap_or_default(), path))?;
        Ok(self.output.write_all(text.unwrap_or_default().as_bytes())?)
    }

    /// Refuses a `--format` that is not among those `supported` by the subcommand `command`.
    pub fn check_format(&self, command: &str, supported: &[Format]) -> Result<(), Refusal> {
        let names = || Vec::from_iter(supported.iter().map(Format::to_string)).join(" or ");
        ensure!(
            supported.contains(&self.format),
            messages::unsupported_format("--format", command, names(), self.format)
        );
        Ok(())
    }

    /// Reads the text of the file at `path`, or of standard input for `-`.
    fn read_text(&mut self, path: &Path) -> Result<String, Refusal> {
        if !files::is_standard_input(path) {
            return files::read_file(path);
        }
        let was_consumed = std::mem::replace(&mut self.is_input_consumed, true);
        ensure!(!was_consumed, messages::standard_input_reused("").at(path.display()));
        files::read_stream(&mut self.input, path)
    }

    /// Parses the TOML or JSON file at `path`. For a script, this returns its default scenario.
    fn load_document(&mut self, path: &Path) -> Result<Input, Refusal> {
        let format = match files::is_standard_input(path) {
            true => self.input_format.ok_or_else(|| messages::input_format_required("")),
            false => files::detect_format(path).ok_or_else(|| messages::unknown_extension("")),
        };
        match format.map_err(|error| error.at(path.display()))? {
            InputFormat::Toml => Input::from_toml(&self.read_text(path)?),
            InputFormat::Json => Input::from_json(&self.read_text(path)?),
            InputFormat::Rhai => {
                Input::try_from(&serde_json::json!({ "ritual": self.load_script(path)? }))
            }
        }
        .map_err(|error| error.at(path.display()))
    }

    /// Parses an ACTION `argument`. For `-` it parses standard input: in the `--input-format` if
    /// there is one, and otherwise like an argument.
    pub fn parse_action(&mut self, argument: &str) -> Result<Input, Refusal> {
        let path = Path::new(argument);
        match (argument, self.input_format) {
            ("-", Some(_)) => self.load_document(path),
            ("-", None) => Input::from_typed(&self.read_text(path)?),
            _ => Input::from_typed(argument),
        }
    }

    /// Adds the script at `path` to the registry, and returns its name there.
    fn load_script(&mut self, path: &Path) -> Result<String, Refusal> {
        let name = path.display().to_string();
        let script = Script::new(&name, &self.read_text(path)?)?;
        self.registry.to_mut().add_rulebook(script);
        Ok(name)
    }

    /// Returns the registry's name for the ritual `name`. If that is a script's path, this loads
    /// it, relative to `directory`.
    pub fn resolve_ritual(&mut self, name: &str, directory: &Path) -> Result<String, Refusal> {
        let is_script = files::detect_format(Path::new(name)) == Some(InputFormat::Rhai);
        let is_loaded = directory == Path::new("")
            && self.registry.rituals().iter().any(|listing| listing.about.id == name);
        if is_script && !is_loaded {
            self.load_script(&directory.join(name))
        } else {
            Ok(name.into())
        }
    }

    /// Loads the scenario at `path`, and any script that it names. If `path` is a ritual's name,
    /// this returns that ritual's example.
    pub fn load_scenario(&mut self, path: &Path) -> Result<Subject, Refusal> {
        let is_name = path.extension().is_none() && !files::is_standard_input(path);
        let listing = path.to_str().filter(|_| is_name).map(|name| self.registry.ritual(name));
        let mut scenario = match listing.filter(|listing| listing.is_ok() || !path.exists()) {
            Some(listing) => Input::from_toml(listing?.about.example)?,
            None => self.load_document(path)?,
        };
        let is_script = files::detect_format(path) == Some(InputFormat::Rhai);
        if let Some(Ok(name)) =
            scenario.get("ritual").filter(|_| !is_script).map(|name| name.read::<String>())
        {
            let name = self.resolve_ritual(&name, path.parent().unwrap_or(path))?;
            scenario.put("ritual", Input::try_from(&serde_json::Value::from(name))?)?;
        }
        Ok(Subject { label: path.display().to_string(), ..scenario.into() })
    }

    /// Loads the `--rules` file, and any script that `--set ritual=...` names.
    pub fn load_overrides(&mut self, args: &OverrideArgs) -> Result<Overrides, Refusal> {
        for setting in args.set.iter().filter(|setting| setting.is_within("ritual")) {
            self.resolve_ritual(&setting.value, Path::new(""))?;
        }
        Ok(Overrides {
            rules: args.rules.as_ref().map(|path| self.load_document(path)).transpose()?,
            set: args.set.clone(),
        })
    }

    /// Loads the scenario of `source`, with its overrides.
    pub fn load_subject(&mut self, source: &Source) -> Result<Subject, Refusal> {
        let subject = self.load_scenario(&source.file)?;
        Ok(Subject { overrides: self.load_overrides(&source.overrides)?, ..subject })
    }
}
