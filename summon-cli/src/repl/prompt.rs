//! Line input: with history and completion at a terminal, and plain reads elsewhere.

use std::{
    collections::{BTreeSet, VecDeque},
    io::{BufRead, Read},
};

use rules_core::{Refusal, engine::Need};
use rustyline::{
    CompletionType, Config, Context, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::MemHistory, validate::Validator,
};
use summon_report::escape_unsafe;

use crate::{context::CommandContext, error::CommandError, messages};

/// The limit on a line of piped input, in bytes.
const MAX_LINE_LENGTH: u64 = 10_000;

/// Reads the user's answers, a line at a time.
pub struct Prompt {
    /// `None` if the input is not a terminal.
    editor: Option<Editor<Completions, MemHistory>>,
    /// The lines of a paste that no prompt has taken yet.
    queued_lines: VecDeque<String>,
}

/// The candidates for tab completion. If no whole candidate matches the line, their words complete
/// its last word.
struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let find_matches = |start: usize, candidates: &mut dyn Iterator<Item = &str>| {
            let prefix = line[start..cursor].trim_start().to_lowercase();
            let matches =
                candidates.filter(|candidate| candidate.to_lowercase().starts_with(&prefix));
            (
                start,
                Vec::from_iter(BTreeSet::from_iter(
                    matches.map(|candidate| escape_unsafe(candidate).into_owned()),
                )),
            )
        };
        let line_matches = find_matches(0, &mut self.0.iter().map(String::as_str));
        let last_word_start = line[..cursor].rfind(' ').map_or(0, |space| space + 1);
        let complete_word = || {
            find_matches(
                last_word_start,
                &mut self.0.iter().flat_map(|candidate| candidate.split(' ')),
            )
        };
        Ok(if line_matches.1.is_empty() { complete_word() } else { line_matches })
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}

fn to_input_error(error: impl std::fmt::Display) -> Refusal {
    messages::input_failed("", error)
}

impl Prompt {
    pub fn new(is_terminal: bool) -> Result<Self, Refusal> {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        let editor = is_terminal.then(|| Editor::with_history(config.build(), MemHistory::new()));
        Ok(Self {
            editor: editor.transpose().map_err(to_input_error)?,
            queued_lines: VecDeque::new(),
        })
    }

    /// Prints `question`, and reads a trimmed line. Returns `None` after Ctrl-C or at the end of
    /// the input.
    pub fn read_answer(
        &mut self,
        context: &mut CommandContext<'_>,
        question: &str,
        completions: &[String],
    ) -> Result<Option<String>, CommandError> {
        let question = format!("{} > ", escape_unsafe(question));
        let Some(editor) = &mut self.editor else {
            write!(context.output, "{question}")?;
            context.output.flush()?;
            return Ok(read_line(context.input)?);
        };
        if let Some(line) = self.queued_lines.pop_front() {
            writeln!(context.output, "{question}{}", escape_unsafe(&line))?;
            return Ok(Some(line));
        }
        context.output.flush()?;
        editor.set_helper(Some(Completions(completions.into())));
        match editor.readline(&question) {
            Ok(text) => {
                self.queued_lines.extend(text.lines().map(|line| line.trim().into()));
                Ok(Some(self.queued_lines.pop_front().unwrap_or_default()))
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
            Err(error) => Err(to_input_error(error).into()),
        }
    }
}

fn read_line(input: &mut dyn BufRead) -> Result<Option<String>, Refusal> {
    let mut line = Vec::new();
    match input.take(MAX_LINE_LENGTH).read_until(b'\n', &mut line).map_err(to_input_error)? as u64 {
        0 => Ok(None),
        MAX_LINE_LENGTH => Err(messages::line_too_long("", MAX_LINE_LENGTH)),
        _ => Ok(Some(String::from_utf8_lossy(&line).trim().into())),
    }
}

/// Formats the prompt for the roll or choice `need`.
pub fn format_question(need: &Need) -> String {
    let secrecy = if need.is_secret() { ", in secret" } else { "" };
    match need {
        Need::Roll { .. } => {
            format!("Roll {}{secrecy}", need.to_string().trim_start_matches("roll "))
        }
        Need::Choice { usual, .. } => format!("Choose {need}; Enter is {usual}"),
    }
}

/// Lists the options of a choice. A roll has none.
pub fn list_options(need: &Need) -> Vec<String> {
    need.options().iter().map(ToString::to_string).collect()
}
