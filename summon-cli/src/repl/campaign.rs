//! The prompt for a campaign. Each step is committed to the save, so quitting at any point loses
//! nothing.

use std::path::Path;

use rules_core::{
    Code, Refusal,
    engine::Answer,
    runtime::{
        ActionQuery, Input, LegalAction, Setting, Understood, Update,
        ask::{BestiaryRequest, CampaignCall, CampaignRequest, News, Paused, Shown},
    },
    view::Viewer,
};
use summon_report::{Page, escape_unsafe, pages};

use super::prompt::{Prompt, format_question, list_options};
use crate::{context::CommandContext, error::CommandError, messages};

const HELP: &str = "\
This is the GM's screen. Everything is saved as it is done.

actions             what can be done now
3, or its words     do one, as in \"cast\" or \"release imp\"; you are asked for the rest
wait 8 hours        let time pass; also \"wait until sunrise\", sunset or 21:30
edit FIELD=VALUE    change the summoner or a demon, as in \"edit name=Ysolde\"; += adds
undo                take back the last change, with its dice
show, journal       the sheets, or all that has happened; add \"players\" for their view
bestiary            the creatures that have names
quit                stop; so does Ctrl-C

At a roll, type the dice or press Enter. \"back\" takes one back, and \"cancel\" drops the action.";

/// The tab completions that do not depend on the campaign.
const COMMANDS: [&str; 13] = [
    "actions",
    "bestiary",
    "edit ",
    "help",
    "journal",
    "journal players",
    "quit",
    "show",
    "show players",
    "undo",
    "wait ",
    "wait until sunrise",
    "wait until sunset",
];

/// The reason that a line of input was not completed.
enum Interruption {
    Quit,
    Cancel,
    /// The refusal is printed, and the prompt continues.
    Refused(Refusal),
    /// The command exits with this error.
    Failed(CommandError),
}

impl From<Refusal> for Interruption {
    fn from(error: Refusal) -> Self {
        Self::Refused(error)
    }
}

/// The state of the prompt. The campaign itself is read from `save_path` for each call.
struct CampaignRepl<'a, 'b> {
    context: &'a mut CommandContext<'b>,
    prompt: Prompt,
    save_path: &'a Path,
}

/// Runs commands on the save at `save_path`, until the user quits or the input ends.
pub fn play_campaign(
    context: &mut CommandContext<'_>,
    prompt: Prompt,
    save_path: &Path,
) -> Result<(), CommandError> {
    let mut repl = CampaignRepl { context, prompt, save_path };
    let shown = repl.execute_call(CampaignCall::Show)?;
    repl.context.write_page(&pages::build_campaign_page(&shown))?;
    writeln!(repl.context.output, "\nType \"actions\" to see what can be done, or \"help\".")?;
    loop {
        writeln!(repl.context.output)?;
        // An unreadable save is a fatal error.
        let result = match repl.load_state()?.pending {
            Some(paused) => repl.continue_action(paused),
            None => repl.run_next_command(),
        };
        let message = match result {
            Ok(()) => continue,
            Err(Interruption::Quit) => break,
            Err(Interruption::Cancel) => "Cancelled.".into(),
            Err(Interruption::Refused(error)) if error.code() == Code::Unknown => {
                format!("Refused: {error}. Type \"actions\" or \"help\" for more.")
            }
            Err(Interruption::Refused(error)) => format!("Refused: {error}"),
            Err(Interruption::Failed(error)) => return Err(error),
        };
        repl.context.write_page(&pages::build_note_page(&message))?;
    }
    let path = escape_unsafe(&save_path.display().to_string()).into_owned();
    Ok(writeln!(repl.context.output, "\nAll is saved. To go on: summon play {path}")?)
}

impl CampaignRepl<'_, '_> {
    /// Executes `call` as the GM, and commits any change.
    fn execute_call(&mut self, call: CampaignCall) -> Result<News, Refusal> {
        self.execute_call_as(Viewer::Gm, call)
    }

    /// Executes `call` as `viewer`, and commits any change.
    fn execute_call_as(&mut self, viewer: Viewer, call: CampaignCall) -> Result<News, Refusal> {
        let (lock, reply) = self.context.execute_on_save(self.save_path, call, viewer)?;
        lock.zip(reply.save)
            .map_or(Ok(()), |(lock, save)| lock.replace(&save, || Ok::<_, Refusal>(())))?;
        Ok(reply.news)
    }

    fn apply_update(&mut self, update: Update) -> Result<News, Refusal> {
        self.execute_call(CampaignCall::Make(update))
    }

    fn load_state(&mut self) -> Result<Shown, Refusal> {
        match self.execute_call(CampaignCall::Show)? {
            News::Shown(shown) => Ok(shown),
            _ => unreachable!("the reply to CampaignCall::Show is News::Shown"),
        }
    }

    fn write_page(&mut self, page: &Page) -> Result<(), Interruption> {
        self.context.write_page(page).map_err(Interruption::Failed)
    }

    fn write_news(&mut self, news: News) -> Result<(), Interruption> {
        self.write_page(&pages::build_campaign_page(&news))
    }

    /// Prompts with `question`, and returns the line. Handles `quit`, `cancel` and `help`, which
    /// every prompt accepts.
    fn read_line(
        &mut self,
        question: &str,
        completions: &[String],
    ) -> Result<String, Interruption> {
        loop {
            let line = self
                .prompt
                .read_answer(self.context, question, completions)
                .map_err(Interruption::Failed)?;
            let line = line.ok_or(Interruption::Quit)?;
            match &*line.to_lowercase() {
                "quit" | "q" | "exit" => return Err(Interruption::Quit),
                "cancel" => return Err(Interruption::Cancel),
                "help" => writeln!(self.context.output, "{HELP}")
                    .map_err(|error| Interruption::Failed(error.into()))?,
                _ => return Ok(line),
            }
        }
    }

    /// Reads one top-level command, and runs it.
    fn run_next_command(&mut self) -> Result<(), Interruption> {
        let mut completions = Vec::from(COMMANDS.map(String::from));
        if let Some(Ok(News::Actions(actions))) =
            self.context.is_terminal.then(|| self.execute_call(CampaignCall::Actions))
        {
            completions.extend(actions.into_iter().map(|entry| entry.label));
        }
        let Shown { clock, game, .. } = self.load_state()?;
        let bestiary = self.context.execute(&BestiaryRequest { game })?;
        completions.extend(bestiary.iter().map(|entry| format!("cast {}", entry.name)));
        let line = self.read_line(&clock.to_string(), &completions)?;
        let (verb, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let viewer =
            if argument.to_lowercase().contains("player") { Viewer::Players } else { Viewer::Gm };
        // A misspelt "players" must not show the GM's secrets.
        let is_valid_viewer = argument.is_empty() || viewer == Viewer::Players;
        let news = match &*verb.to_lowercase() {
            "" => return Ok(()),
            "actions" | "show" | "journal" if !is_valid_viewer => {
                Err(messages::unknown_viewer(verb, argument))?
            }
            "actions" => self.execute_call_as(viewer, CampaignCall::Actions)?,
            "show" => self.execute_call_as(viewer, CampaignCall::Show)?,
            "journal" => self.execute_call_as(viewer, CampaignCall::Journal)?,
            "undo" if argument.is_empty() => return self.undo_last_change(),
            "wait" => self.apply_update(Update::waiting(argument)?)?,
            "edit" => self.apply_update(Update::editing(argument)?)?,
            "bestiary" => return self.write_page(&pages::build_bestiary_page(&bestiary)),
            _ => return self.begin_action(ActionQuery { words: line, answers: Vec::new() }),
        };
        self.write_news(news)
    }

    fn undo_last_change(&mut self) -> Result<(), Interruption> {
        let last_entry = match self.execute_call(CampaignCall::Journal)? {
            News::Journal(mut journal) => journal.entries.pop(),
            _ => None,
        };
        self.apply_update(Update::Undo)?;
        self.write_page(&pages::build_note_page(&format!(
            "Undone: {}.",
            last_entry.map_or("a change".into(), |entry| entry.what)
        )))
    }

    /// Resolves `query` to an action, prompts for its missing fields, and begins it if the GM
    /// confirms. After a refused change, it returns to the last complete query.
    fn begin_action(&mut self, mut query: ActionQuery) -> Result<(), Interruption> {
        let mut last_ready: Option<ActionQuery> = None;
        loop {
            let understood = match self.execute_call(CampaignCall::Understand(query.clone())) {
                Ok(News::Understood(understood)) => understood,
                Ok(news) => return self.write_news(news),
                Err(error) => {
                    query = last_ready.take().ok_or(error.clone())?;
                    self.write_page(&pages::build_note_page(&format!("Refused: {error}")))?;
                    continue;
                }
            };
            let page = pages::build_campaign_page(&News::Understood(understood.clone()));
            match understood {
                Understood::Several(_) => {
                    self.write_page(&pages::build_note_page("Which of these? Type its number."))?;
                    return self.write_page(&page);
                }
                Understood::Asks { field, bestiary, so_far, .. } => {
                    self.write_page(&pages::build_note_page(&so_far))?;
                    self.write_page(&page)?;
                    let hint = if field.required { "" } else { "; Enter leaves it out" };
                    let value = self.read_line(
                        &format!("{}{hint}", field.name()),
                        &[field.values(), bestiary].concat(),
                    )?;
                    query.answers.push(Setting { path: field.path, value });
                }
                Understood::Ready(action) => {
                    last_ready = Some(query.clone());
                    match self.confirm_action(action, &page)? {
                        changes if changes.is_empty() => return Ok(()),
                        changes => query.answers.extend(changes),
                    }
                }
            }
        }
    }

    /// Shows the odds of `action`, and prompts for confirmation. Returns the fields that the GM
    /// changed, or begins the action and returns none.
    fn confirm_action(
        &mut self,
        action: LegalAction,
        options: &Page,
    ) -> Result<Vec<Setting>, Interruption> {
        self.write_page(&pages::build_note_page(&action.words))?;
        match self.execute_call(CampaignCall::Odds(Some(action.action.clone()))) {
            Ok(odds) => self.write_page(&pages::build_brief_odds_page(&odds))?,
            Err(error) => self.write_page(&pages::build_note_page(&format!("No odds: {error}")))?,
        }
        let fields = action.fields.iter().map(|field| format!("{}=", field.name()));
        let completions = Vec::from_iter(fields.chain(["options".into(), "cancel".into()]));
        let hint = if action.fields.is_empty() { "" } else { "FIELD=VALUE, options or " };
        loop {
            let line =
                self.read_line(&format!("Enter goes ahead; or {hint}cancel"), &completions)?;
            let (words, changes) = Setting::among(&line);
            let dice = match &*words.to_lowercase() {
                "" if !changes.is_empty() => return Ok(changes),
                "" | "y" | "yes" => Vec::new(),
                "n" | "no" => return Err(Interruption::Cancel),
                dice if dice.starts_with(|c: char| c.is_numeric() || c == '?') => {
                    Answer::list(&line)?
                }
                _ => {
                    self.write_page(options)?;
                    continue;
                }
            };
            match self.submit_answers(Some(action.action.clone()), dice) {
                Err(Interruption::Refused(refusal)) if refusal.code() == Code::BadAnswer => {
                    self.write_page(&pages::build_note_page(&format!("Refused: {refusal}")))?
                }
                result => return result.map(|()| Vec::new()),
            }
        }
    }

    /// Prompts for the next roll or choice of the action in progress, or finishes it if it needs
    /// none.
    fn continue_action(&mut self, Paused { need, .. }: Paused) -> Result<(), Interruption> {
        let Some(need) = need else {
            return match self.apply_update(Update::Finish) {
                Ok(news) => self.write_news(news),
                Err(error) => {
                    self.write_page(&pages::build_note_page(&format!(
                        "The action in progress is refused: {error}"
                    )))?;
                    let line = self.read_line("Enter tries again; or cancel", &[]);
                    self.handle_cancel(line).map(drop)
                }
            };
        };
        if let Some(Ok(odds)) =
            (!need.options().is_empty()).then(|| self.execute_call(CampaignCall::Options))
        {
            self.write_page(&pages::build_brief_odds_page(&odds))?;
        }
        let line = self.read_line(&format_question(&need), &list_options(&need));
        match self.handle_cancel(line)? {
            line if line.eq_ignore_ascii_case("undo") => {
                self.apply_update(Update::Undo)?;
                self.write_page(&pages::build_note_page(
                    "Undone: the action in progress, with its dice.",
                ))
            }
            line if line.eq_ignore_ascii_case("back") => {
                Ok(self.apply_update(Update::Back).map(drop)?)
            }
            line => self.submit_answers(None, need.read(&line)?),
        }
    }

    /// Returns `line`, after cancelling the action in progress if the user typed `cancel`.
    fn handle_cancel(
        &mut self,
        line: Result<String, Interruption>,
    ) -> Result<String, Interruption> {
        if let Err(Interruption::Cancel) = line {
            self.apply_update(Update::Cancel)?;
        }
        line
    }

    /// Begins `action`, if there is one, and gives each of `answers`. If any is refused, the save is
    /// unchanged. A generated roll is shown unless the report is about to show it.
    fn submit_answers(
        &mut self,
        action: Option<Input>,
        answers: Vec<Answer>,
    ) -> Result<(), Interruption> {
        let to_update = |answer| match answer {
            Answer::Generate => Update::Roll,
            entered => Update::Answer(entered),
        };
        let updates =
            action.map(Update::Begin).into_iter().chain(answers.into_iter().map(to_update));
        let (mut lock, mut save, mut rolls) = (None, None, Vec::new());
        for update in updates {
            let (is_generated, call) = (update == Update::Roll, CampaignCall::Make(update));
            let (label, viewer) = (self.save_path.display().to_string(), Viewer::Gm);
            let reply;
            match save {
                None => {
                    (lock, reply) = self.context.execute_on_save(self.save_path, call, viewer)?
                }
                Some(save) => {
                    reply = self.context.execute(&CampaignRequest { label, save, call, viewer })?
                }
            }
            if let News::Shown(Shown { pending: Some(Paused { log, need: Some(_) }), .. }) =
                &reply.news
            {
                rolls.extend(log.draws().last().filter(|_| is_generated).map(ToString::to_string));
            }
            save = reply.save;
        }
        if let Some((lock, save)) = lock.zip(save) {
            lock.replace(&save, || Ok::<_, Refusal>(()))?;
        }
        rolls.iter().try_for_each(|roll| self.write_page(&pages::build_note_page(roll)))
    }
}
