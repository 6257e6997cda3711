//! The typed entry points: they give a [`Catalog`] its campaign, and hold all the generic code.

use alloc::vec::Vec;
use core::{any::TypeId, cell::OnceCell};

use rules_engine::Refusal;
use schemars::JsonSchema;
use serde_json::Value;

use super::{
    HOUSE_RULES,
    catalog::{Catalog, DryRunner},
    field::LegalAction,
    form::{ActionQuery, Understood},
    reader::read_action,
    shape::get_shapes,
};
use crate::{
    Campaign, Campaigner,
    runtime::{Input, input::node::Node, json::to_json, schema},
    view::Viewer,
};

struct TypedRunner<'a, S: Campaigner> {
    campaign: &'a Campaign<S>,
    viewer: Viewer,
    /// The summoner with no names selected, which is cheap to clone for each dry run.
    /// It is `None` if dry runs use the whole summoner.
    empty_selection: Option<OnceCell<S>>,
}

impl<S: Campaigner<Action: JsonSchema>> DryRunner for TypedRunner<'_, S> {
    fn try_action(&self, action: &Input, names: &[&str]) -> Result<(), Refusal> {
        let (action, summoner) = (read_action::<S>(action)?, self.campaign.summoner());
        let select = |base: &S, names| {
            let mut copy = base.clone();
            copy.select_named(summoner, names);
            copy
        };
        let mut copy = match self.empty_selection.as_ref().filter(|_| !names.is_empty()) {
            Some(empty) => select(empty.get_or_init(|| select(summoner, &[])), names),
            None => summoner.clone(),
        };
        self.campaign.allows(&action, self.viewer, &mut copy)
    }

    fn is_gm_action(&self, action: &Input) -> bool {
        read_action::<S>(action).is_ok_and(|action| S::is_the_gms(&action))
    }
}

/// Makes the default of each of a cast's `rulings` the value in `house_rules`, which it takes if it
/// is not given.
fn set_ruling_defaults(action: &mut LegalAction, house_rules: &Value) {
    for rulings in action.fields.iter_mut().filter(|field| field.name() == "rulings") {
        // A form that began from a default of the whole table would state every field.
        rulings.schema.as_object_mut().map(|schema| schema.remove("default"));
        for (name, value) in house_rules.as_object().into_iter().flatten() {
            let properties = rulings.schema.get_mut("properties");
            if let Some(field) = properties.and_then(|fields| fields.get_mut(name)) {
                field["default"] = value.clone();
            }
        }
    }
}

impl<S: Campaigner<Action: JsonSchema>> Campaign<S> {
    /// What can be done now: each action once for each demon and named value that it can take.
    ///
    /// The players' list is of the campaign as they believe it to be, without the GM's actions.
    /// While an action is in progress, the list is empty.
    ///
    /// # Errors
    ///
    /// Fails if there are more than 300,000 combinations to try.
    pub fn actions(&self, viewer: Viewer) -> Result<Vec<LegalAction>, Refusal> {
        self.list_actions(viewer, true)
    }

    /// As [`actions`](Self::actions). Dry runs use [`Campaigner::select_named`] if `selects_named`.
    pub(crate) fn list_actions(
        &self,
        viewer: Viewer,
        selects_named: bool,
    ) -> Result<Vec<LegalAction>, Refusal> {
        if self.action().is_some() {
            return Ok(Vec::new());
        }
        let mut actions = self.with_catalog(viewer, selects_named, |catalog| {
            Ok(Vec::from_iter(catalog.list_candidates()?.into_iter().map(|it| it.action)))
        })?;
        let house_rules = &to_json(self.summoner())[HOUSE_RULES];
        actions.iter_mut().for_each(|action| set_ruling_defaults(action, house_rules));
        Ok(actions)
    }

    /// Which of the [actions](Self::actions) someone means, and what they must still be asked. To
    /// continue, call it again with one more answer.
    ///
    /// # Errors
    ///
    /// Fails if an action is in progress, if the words match no action, or if the rules refuse it
    /// for a reason that no field can change.
    pub fn understand(&self, query: &ActionQuery, viewer: Viewer) -> Result<Understood, Refusal> {
        let mut understood = self.match_query(query, viewer)?;
        if let Understood::Ready(action) = &mut understood {
            set_ruling_defaults(action, &to_json(self.summoner())[HOUSE_RULES]);
        }
        Ok(understood)
    }

    fn match_query(&self, query: &ActionQuery, viewer: Viewer) -> Result<Understood, Refusal> {
        self.ensure_idle()?;
        self.with_catalog(viewer, true, |catalog| catalog.understand(query))
    }

    /// Reads an action that is written out, or else given by its number or in several words.
    pub(in crate::runtime) fn parse_action(
        &self,
        action: &Input,
        viewer: Viewer,
    ) -> Result<S::Action, Refusal> {
        let is_phrase = |text: &str| text.contains(|c: char| c == ' ' || c.is_numeric());
        let words = match (read_action::<S>(action), &action.0) {
            (Err(_), Node::Text(words)) if is_phrase(words) => words.clone(),
            (result, _) => return result,
        };
        let understood = self.match_query(&ActionQuery { words, answers: Vec::new() }, viewer)?;
        read_action::<S>(&understood.into_action()?)
    }

    fn with_catalog<T>(
        &self,
        viewer: Viewer,
        selects_named: bool,
        call: impl FnOnce(&Catalog<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let campaign = &*self.known_to(viewer);
        call(&Catalog {
            shapes: &get_shapes(TypeId::of::<S::Action>(), schema::get_schema::<S::Action>),
            name_lists: &campaign.summoner().list_names(),
            runner: &TypedRunner {
                campaign,
                viewer,
                empty_selection: selects_named.then(OnceCell::new),
            },
            viewer,
        })
    }
}
