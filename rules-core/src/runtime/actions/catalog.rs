//! The legal actions of a campaign. The schema gives each action's shape, the game lists the names
//! that can fill it, and a dry run decides whether each combination is legal.

use alloc::{
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use rules_engine::{Code, Refusal, ensure, names::fold};

use super::{
    field::{Field, LegalAction},
    messages,
    shape::{LabelPart, PLACEHOLDER, Shape, build_placeholder},
};
use crate::{
    campaign::NameList,
    runtime::{Input, input::node::Node},
    view::Viewer,
};

/// Enough for every pair of the 499 demons that a Stormbringer sorcerer can control.
const MAX_CANDIDATES: usize = 300_000;

/// A campaign without its type, as far as a [`Catalog`] needs it.
pub(super) trait DryRunner {
    /// Refuses `action` if it could not be begun. It refers to no names other than `names`, unless
    /// that is empty.
    fn try_action(&self, action: &Input, names: &[&str]) -> Result<(), Refusal>;

    fn is_gm_action(&self, action: &Input) -> bool;
}

/// All that is needed to list or parse the actions of one campaign, for one viewer.
pub(super) struct Catalog<'a> {
    pub shapes: &'a [Shape],
    pub name_lists: &'a [NameList<'a>],
    pub runner: &'a dyn DryRunner,
    pub viewer: Viewer,
}

/// A field of a shape that takes a name, and the names that it can take.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub path: &'a str,
    pub list: &'a NameList<'a>,
}

/// A [`Shape`] with what all its candidates share.
pub(super) struct Template<'a> {
    shape: &'a Shape,
    pub slots: Vec<Slot<'a>>,
    pub is_gm: bool,
    action: Input,
    sample: Input,
}

/// A legal action, and what it was made from.
pub(super) struct Candidate<'a> {
    pub action: LegalAction,
    pub shape_index: usize,
    /// The name in each [`Slot`].
    pub names: Vec<&'a str>,
}

impl<'a> Slot<'a> {
    pub fn get_field_name(self) -> &'a str {
        self.path.rsplit('.').next().unwrap_or(self.path)
    }

    /// Its names, without blanks and repeats.
    pub fn list_names(self) -> impl Iterator<Item = &'a str> {
        let mut seen = BTreeSet::from([String::new()]);
        self.list.names.iter().map(|name| &**name).filter(move |name| seen.insert(fold(name)))
    }
}

/// Whether `refusal` is about the field at `path`. A game names it without the enclosing action.
fn is_about(refusal: &Refusal, path: &str) -> bool {
    refusal.field().split(['.', '[']).any(|key| path.rsplit('.').next() == Some(key))
}

impl<'a> Catalog<'a> {
    /// The slot at `path`, if the game lists names for that field.
    pub fn find_slot(&self, path: &'a str) -> Option<Slot<'a>> {
        let find = |field| self.name_lists.iter().find(|list| list.fields.contains(&field));
        Some(Slot { path, list: find(path).or_else(|| find(path.rsplit('.').next()?))? })
    }

    pub fn build_template(&self, shape_index: usize) -> Result<Template<'a>, Refusal> {
        let shape = &self.shapes[shape_index];
        let slots = shape.label.iter().filter_map(|part| match part {
            LabelPart::Text { path } => self.find_slot(path),
            LabelPart::Keyword { .. } => None,
        });
        let (action, sample) = (shape.build_action()?, shape.build_sample()?);
        let is_gm = self.runner.is_gm_action(&sample);
        Ok(Template { shape, slots: slots.collect(), is_gm, action, sample })
    }

    /// Every legal action, numbered. The GM's come last, so both viewers have the same numbers.
    pub fn list_candidates(&self) -> Result<Vec<Candidate<'a>>, Refusal> {
        let mut templates = Vec::new();
        for shape_index in 0..self.shapes.len() {
            templates.push((shape_index, self.build_template(shape_index)?));
        }
        templates.retain(|(_, template)| self.viewer == Viewer::Gm || !template.is_gm);
        templates.sort_by_key(|(_, template)| template.is_gm);
        let count = templates.iter().fold(0_usize, |sum, (_, template)| {
            let lengths = template.slots.iter().map(|slot| slot.list.names.len());
            sum.saturating_add(lengths.fold(1, usize::saturating_mul))
        });
        ensure!(
            count <= MAX_CANDIDATES,
            messages::too_many_candidates("actions", count, MAX_CANDIDATES)
        );

        let mut candidates = Vec::new();
        for (shape_index, template) in templates {
            for names in template.list_name_tuples() {
                if let Ok(action) = self.try_candidate(&template, &names) {
                    let action = LegalAction { number: candidates.len() + 1, ..action };
                    candidates.push(Candidate { action, shape_index, names });
                }
            }
        }
        Ok(candidates)
    }

    /// The action of `template` with `names` in its slots, or the reason that no values of its open
    /// fields can make it legal.
    pub fn try_candidate(
        &self,
        template: &Template<'_>,
        names: &[&str],
    ) -> Result<LegalAction, Refusal> {
        let is_open = |field: &&Field| template.slots.iter().all(|slot| slot.path != field.path);
        let open_fields = template.shape.open_fields.iter().filter(is_open);
        let sample = template.fill_slots(&template.sample, names)?;
        let mut missing_path = None;
        if let Err(refusal) = self.runner.try_action(&sample, names) {
            let is_missing =
                |it: &&Field| refusal.code() == Code::Missing && is_about(&refusal, &it.path);
            missing_path = open_fields.clone().find(is_missing).map(|field| &field.path);
            let mut required = open_fields.clone().filter(|field| field.required);
            if missing_path.is_none() && !required.any(|field| template.may_cause(field, &refusal))
            {
                return Err(refusal.at(template.format_label(names)));
            }
        }
        let mut fields = Vec::from_iter(open_fields.cloned());
        fields.iter_mut().for_each(|field| field.required |= Some(&field.path) == missing_path);
        let label = template.format_label(names);
        Ok(LegalAction {
            number: 0,
            action: template.fill_slots(&template.action, names)?,
            words: match join_words(template.shape.descriptions.iter().map(String::as_str)) {
                help if help.is_empty() => label.clone(),
                help => format!("{label}: {help}"),
            },
            label,
            gm: template.is_gm,
            needs: fields.iter().filter(|it| it.required).map(|it| it.name().to_string()).collect(),
            fields,
        })
    }
}

impl<'a> Template<'a> {
    /// Every way to put one name in each slot.
    fn list_name_tuples(&self) -> Vec<Vec<&'a str>> {
        self.slots.iter().fold(vec![Vec::new()], |tuples, slot| {
            let names = Vec::from_iter(slot.list_names());
            let extend = |tuple: &Vec<&'a str>| {
                Vec::from_iter(names.iter().map(|name| [&tuple[..], &[name]].concat()))
            };
            tuples.iter().flat_map(extend).collect()
        })
    }

    fn fill_slots(&self, action: &Input, names: &[&str]) -> Result<Input, Refusal> {
        let mut action = action.clone();
        for (slot, name) in self.slots.iter().zip(names) {
            action.put(slot.path, Input::from_node(Node::Text((*name).into())))?;
        }
        Ok(action)
    }

    /// Its keywords, with as many of its slots as `names` fills.
    pub fn format_label(&self, names: &[&str]) -> String {
        join_words(self.shape.label.iter().filter_map(|part| match part {
            LabelPart::Keyword { text, .. } => Some(text.as_str()),
            LabelPart::Text { path } => {
                names.get(self.slots.iter().position(|slot| slot.path == path)?).copied()
            }
        }))
    }

    /// Whether `refusal` may be due to the placeholder in `field`.
    fn may_cause(&self, field: &Field, refusal: &Refusal) -> bool {
        let is_about_label = self.shape.label.iter().skip(1).any(|part| {
            let (LabelPart::Keyword { path, .. } | LabelPart::Text { path }) = part;
            is_about(refusal, path)
        });
        let is_about_shape = refusal.field() == "action" || is_about_label;
        // A table's placeholder is one of many values, and may cause a refusal of any other field.
        is_about(refusal, &field.path)
            || refusal.argument("name") == Some(PLACEHOLDER)
            || !is_about_shape && build_placeholder(&field.schema).is_object()
    }
}

fn join_words<'a>(words: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}
