//! A call from JavaScript, and the rendering of its reply in the requested formats.

use std::collections::BTreeMap;

use rules_core::{
    Code, Log, Refusal,
    engine::Need,
    runtime::{Input, Registry, Serial},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use summon_report::{Format, Look, Page, Presented};

use crate::{messages, normalize::normalize_request};

/// A call, and the formats and presentation options of its answer.
#[derive(Deserialize)]
pub struct Job {
    pub question: Question,
    formats: Vec<OutputFormat>,
    #[serde(default)]
    look: Option<Input>,
}

/// The name of a call, and its inputs.
#[derive(Deserialize)]
pub struct Question {
    pub call: String,
    request: Value,
    /// The source of each script, by name.
    pub scripts: BTreeMap<String, String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OutputFormat {
    Json,
    Html,
    Svg,
    Csv,
    Markdown,
    Text,
}

impl Job {
    /// Normalizes the request, and deserializes it as `R`.
    pub fn parse_request<R: DeserializeOwned>(&self, registry: &Registry) -> Result<R, Refusal> {
        Input::try_from(&normalize_request("", &self.question.request, registry)?)?.read()
    }

    /// Executes the request as an `R`, and renders its reply.
    pub fn execute<R: Presented>(&self, registry: &Registry) -> Result<Value, Refusal> {
        self.execute_and_amend::<R>(registry, &|_, _| {})
    }

    /// Like [`Self::execute`], and then calls `amend` with the reply and the rendered answer.
    pub fn execute_and_amend<R: Presented>(
        &self,
        registry: &Registry,
        amend: &dyn Fn(&R::Reply, &mut Value),
    ) -> Result<Value, Refusal> {
        let request: R = self.parse_request(registry)?;
        let look = self.look.as_ref().map_or(Ok(Look::default()), Input::read)?;
        let reply = request.ask(registry, &Serial)?;
        let mut answer =
            self.render_reply(&reply, &|| request.page(&reply, &look, registry, &Serial))?;
        amend(&reply, &mut answer);
        Ok(answer)
    }

    /// Renders a `reply` that has no page, and so refuses every format but JSON.
    pub fn render_data(&self, reply: &impl Serialize) -> Result<Value, Refusal> {
        self.render_reply(reply, &|| Err(messages::no_page("formats", &self.question.call)))
    }

    /// Renders `reply` as an object with a key for each requested format. `svg` is omitted if the
    /// page has no chart, and `csv` if it has no table.
    pub fn render_reply(
        &self,
        reply: &impl Serialize,
        build_page: &dyn Fn() -> Result<Page, Refusal>,
    ) -> Result<Value, Refusal> {
        let mut answer = self.render_page(build_page)?;
        if self.formats.contains(&OutputFormat::Json) {
            answer["json"] =
                serde_json::to_value(reply).map_err(|error| Refusal::new(Code::Io, "", error))?;
        }
        Ok(answer)
    }

    /// Renders the requested formats other than JSON. Calls `build_page` only if there are any.
    fn render_page(
        &self,
        build_page: &dyn Fn() -> Result<Page, Refusal>,
    ) -> Result<Value, Refusal> {
        let mut answer = json!({});
        if self.formats.iter().all(|format| *format == OutputFormat::Json) {
            return Ok(answer);
        }
        let page = build_page()?;
        for format in &self.formats {
            let (name, text) = match format {
                OutputFormat::Json => continue,
                OutputFormat::Svg => ("svg", page.svg()),
                OutputFormat::Csv => ("csv", page.written(Format::Csv).ok()),
                OutputFormat::Html => ("html", Some(page.written(Format::Html)?)),
                OutputFormat::Markdown => ("markdown", Some(page.written(Format::Markdown)?)),
                OutputFormat::Text => ("text", Some(page.written(Format::Text)?)),
            };
            if let Some(text) = text {
                answer[name] = text.into();
            }
        }
        Ok(answer)
    }
}

/// Formats the `log` of a paused run, and the roll or choice that it needs.
pub fn format_prompt(log: &Log, need: Option<&Need>) -> Value {
    json!({ "lines": log.format_sentences().join("\n"), "question": need.map(Need::to_string) })
}
