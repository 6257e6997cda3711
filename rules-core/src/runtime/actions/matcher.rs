//! Matches typed words against the labels of a campaign's actions.
//!
//! A keyword may be abbreviated or omitted. A name matches only as a whole, and legality never
//! chooses between names, so an action cannot go to a demon that was not meant.

use alloc::{collections::BTreeSet, string::String, vec::Vec};
use core::ops::Range;

use rules_engine::{
    Refusal,
    names::{fold, position},
};

use super::{
    catalog::{Candidate, Catalog, Slot},
    field::LegalAction,
    messages,
    shape::{LabelPart, split_folded},
};

/// The shortest abbreviation of a keyword, in bytes.
const MIN_ABBREVIATION: usize = 3;

/// The actions that some words match best.
pub(super) enum Match<'a> {
    /// One action, and the words that are not part of its label.
    One(Candidate<'a>, Vec<&'a str>),
    /// The user must choose among these, or name the demon if there is only one.
    Ambiguous(Vec<LegalAction>),
}

pub(super) fn is_filler(word: &str) -> bool {
    ["a", "an", "at", "for", "of", "the", "to", "with"].contains(&&*fold(word))
}

pub(super) fn is_number(word: &str) -> bool {
    word.trim_start_matches('-').starts_with(char::is_numeric)
}

fn is_abbreviation(typed: &str, keyword: &str) -> bool {
    keyword == typed || typed.len() >= MIN_ABBREVIATION && keyword.starts_with(typed)
}

/// The typed words, with what is computed once for all the shapes.
struct Query<'a> {
    text: &'a str,
    words: Vec<&'a str>,
    /// The [`split_folded`] parts of each word.
    parts: Vec<Vec<String>>,
    /// For each word, the longest known name that starts there, and its length in words.
    names: Vec<Option<(&'a str, usize)>>,
}

/// How well the words match one label. Greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    matched_word_count: usize,
    is_complete: bool,
}

struct Alignment<'a> {
    shape_index: usize,
    score: Score,
    /// The names that were typed, which fill the first slots.
    names: Vec<&'a str>,
    /// The indices of the words that are not part of the label.
    extra_words: Vec<usize>,
    /// The parts of the label that were not typed.
    omitted: Vec<Token<'a>>,
    /// The words of a name that is followed by a number and then a keyword. No value stands there,
    /// so the number is part of a longer name that is unknown.
    numbered_name: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Keyword(&'a str),
    Slot(Slot<'a>),
}

impl<'a> Catalog<'a> {
    fn list_all_names(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.name_lists.iter().flat_map(|list| &list.names).map(|name| &**name)
    }

    fn list_tokens(&self, shape_index: usize) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        for part in &self.shapes[shape_index].label {
            match part {
                LabelPart::Keyword { words, .. } => {
                    tokens.extend(words.iter().map(|word| Token::Keyword(word)));
                }
                LabelPart::Text { path } => tokens.extend(self.find_slot(path).map(Token::Slot)),
            }
        }
        tokens
    }
}

impl<'a> Query<'a> {
    fn new(text: &'a str, catalog: &Catalog<'a>) -> Self {
        let words = Vec::from_iter(text.split_whitespace());
        let parts = Vec::from_iter(words.iter().map(|word| split_folded(word)));
        let folded_text = parts.concat().concat();
        let mut names = alloc::vec![None::<(&str, usize)>; words.len()];
        for name in catalog.list_all_names().filter(|name| folded_text.contains(&fold(name))) {
            let expected = split_folded(name);
            for (start, found) in names.iter_mut().enumerate() {
                // A name is split into words where it has separators: `Grix 1 2` is not `Grix 12`.
                let is_match = |length: &usize| match parts[start..start + length].concat() {
                    typed if *length == 1 => typed.concat() == expected.concat(),
                    typed => typed == expected,
                };
                let length = (1..=expected.len().min(words.len() - start)).rfind(is_match);
                let rank = |(name, length): (&str, usize)| {
                    (length, words[start..start + length].join(" ") == name)
                };
                let candidate = length.map(|length| (name, length));
                if candidate.map(rank) > found.map(rank) {
                    *found = candidate;
                }
            }
        }
        Self { text, words, parts, names }
    }

    fn starts_with_verb(&self, label: &[LabelPart]) -> bool {
        let Some(LabelPart::Keyword { words, .. }) = label.first() else { return false };
        let typed = self.parts.first().and_then(|parts| parts.first());
        typed.zip(words.first()).is_some_and(|(typed, verb)| is_abbreviation(typed, verb))
    }

    /// If the word at `index` is all keywords among `tokens`, gives the other tokens, and whether
    /// the first token was among those keywords.
    fn remove_keywords(
        &self,
        index: usize,
        tokens: &[Token<'a>],
    ) -> Option<(Vec<Token<'a>>, bool)> {
        let (mut remaining, mut includes_first) = (tokens.to_vec(), false);
        for typed in &self.parts[index] {
            let find = |matches: fn(&str, &str) -> bool| {
                let is_match =
                    |token: &_| matches!(token, Token::Keyword(it) if matches(typed, it));
                remaining.iter().position(is_match)
            };
            let found =
                find(|typed, keyword| typed == keyword).or_else(|| find(is_abbreviation))?;
            includes_first |= found == 0;
            remaining.remove(found);
        }
        (remaining.len() < tokens.len()).then_some((remaining, includes_first))
    }

    fn align(&self, shape_index: usize, mut omitted: Vec<Token<'a>>) -> Alignment<'a> {
        let (mut index, mut matched_word_count) = (0, 0);
        let (mut names, mut extra_words) = (Vec::new(), Vec::new());
        // After a text value, a word that is also a name is another value.
        let mut accepts_name = true;
        let (mut last_name, mut numbered_name) = (None::<Range<usize>>, None);
        while let Some(word) = self.words.get(index) {
            let keywords = self.remove_keywords(index, &omitted);
            let is_next_keyword = keywords.as_ref().is_some_and(|(_, is_first)| *is_first);
            let slot = omitted.iter().position(|token| matches!(token, Token::Slot(_)));
            let name = self.names[index].filter(|_| accepts_name && !is_next_keyword);
            if let Some((slot, (name, length))) = slot.zip(name) {
                omitted.remove(slot);
                names.push(name);
                last_name = Some(index..index + length);
                (index, matched_word_count) = (index + length, matched_word_count + length);
                continue;
            }
            if let Some((remaining, _)) = keywords {
                omitted = remaining;
                let is_numbered =
                    |name: &Range<usize>| name.end < index && is_number(self.words[name.end]);
                numbered_name = numbered_name.or(last_name.take().filter(is_numbered));
                matched_word_count += usize::from(!is_filler(word));
            } else {
                accepts_name &= is_filler(word) || is_number(word);
                extra_words.push(index);
            }
            index += 1;
        }
        let score = Score { matched_word_count, is_complete: omitted.is_empty() };
        Alignment { shape_index, score, names, extra_words, omitted, numbered_name }
    }

    /// The first run of extra words that may have been meant for an omitted part of the label.
    fn find_stray_phrase(&self, alignment: &Alignment<'_>) -> Option<String> {
        let is_stray = |index: &usize| {
            let (word, is_last) = (self.words[*index], index + 1 == self.words.len());
            !alignment.omitted.is_empty() && !is_number(word) && (is_last || !is_filler(word))
        };
        let extra_words = &alignment.extra_words;
        let from_stray = &extra_words[extra_words.iter().position(is_stray)?..];
        let run = from_stray.chunk_by(|one, next| one + 1 == *next).next()?;
        Some(Vec::from_iter(run.iter().map(|index| self.words[*index])).join(" "))
    }

    /// A refusal of `typed` that lists the `expected` words.
    fn refuse_word<'e>(&self, typed: &str, expected: impl Iterator<Item = &'e str>) -> Refusal {
        let expected = BTreeSet::from_iter(expected);
        (position(typed, expected.iter().copied()).err())
            .unwrap_or_else(|| messages::unknown_action("action", self.text))
    }

    /// Refuses words that may have been meant as a name or a keyword of the `best` alignments.
    fn check_strays(
        &self,
        best: &[Alignment<'a>],
        has_verb: bool,
        catalog: &Catalog<'a>,
    ) -> Result<(), Refusal> {
        if let Some(name) = best.iter().find_map(|alignment| alignment.numbered_name.clone()) {
            let typed = self.words[name.start..=name.end].join(" ");
            return Err(self.refuse_word(&typed, catalog.list_all_names()));
        }
        let Some(stray) = best.iter().find_map(|it| self.find_stray_phrase(it)) else {
            return Ok(());
        };
        let (typed, token_count) = match has_verb {
            true => (&*stray, usize::MAX),
            false => (stray.split(' ').next().unwrap_or_default(), 1),
        };
        let mut expected = Vec::new();
        for token in best.iter().flat_map(|alignment| alignment.omitted.iter().take(token_count)) {
            match token {
                Token::Keyword(keyword) => expected.push(*keyword),
                Token::Slot(slot) => expected.extend(slot.list_names()),
            }
        }
        Err(self.refuse_word(typed, expected.into_iter()))
    }
}

impl<'a> Catalog<'a> {
    /// The legal actions that `text` matches best. If it matches a refused one better, that is the
    /// error. Only an action's number or an ambiguous `text` needs the whole list.
    pub fn match_action(&self, text: &'a str) -> Result<Match<'a>, Refusal> {
        let unknown = || messages::unknown_action("action", text);
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        if let Ok(number @ 1_usize..) = fold(first).parse() {
            let found = self.list_candidates()?.into_iter().nth(number - 1).ok_or_else(unknown)?;
            return Ok(Match::One(found, rest.split_whitespace().collect()));
        }
        let query = Query::new(text, self);
        let matches_verb = |index: &usize| query.starts_with_verb(&self.shapes[*index].label);
        let has_verb = (0..self.shapes.len()).any(|index| matches_verb(&index));
        let indices = (0..self.shapes.len()).filter(|index| !has_verb || matches_verb(index));
        let mut best = Vec::from_iter(indices.map(|it| query.align(it, self.list_tokens(it))));
        let score = best.iter().map(|alignment| alignment.score).max().ok_or_else(unknown)?;
        best.retain(|alignment| alignment.score == score);
        if score.matched_word_count == 0 {
            query.check_strays(&best, has_verb, self)?;
            return Err(unknown());
        }

        let templates = best.iter().map(|alignment| self.build_template(alignment.shape_index));
        let templates = templates.collect::<Result<Vec<_>, _>>()?;
        if templates.iter().all(|template| template.is_gm) {
            self.viewer.ensure_gm()?;
        }
        query.check_strays(&best, has_verb, self)?;

        let (mut legal, mut refusals, mut lacks_name) = (Vec::new(), Vec::new(), false);
        for (alignment, template) in best.iter().zip(&templates) {
            if template.is_gm && self.viewer.ensure_gm().is_err() {
                continue;
            }
            // A name may be omitted only where there is no other that could be meant.
            let mut names = alignment.names.clone();
            let omitted_slots = &template.slots[names.len()..];
            let get_only_name = |slot: &Slot<'a>| match Vec::from_iter(slot.list_names().take(2))[..]
            {
                [only] => Some(only),
                _ => None,
            };
            names.extend(omitted_slots.iter().map_while(get_only_name));
            let result = match template.slots.get(names.len()) {
                None => self.try_candidate(template, &names),
                Some(slot) => {
                    lacks_name |= !slot.list.names.is_empty();
                    let refusal = messages::no_eligible_name("", slot.get_field_name());
                    Err(refusal.at(template.format_label(&names)))
                }
            };
            match result {
                Ok(action) => legal.push((action, names, alignment)),
                Err(refusal) => refusals.push(refusal),
            }
        }
        let is_name_certain = !lacks_name && best.iter().all(|it| it.names == best[0].names);
        if let Some((action, names, alignment)) = legal.pop()
            && legal.is_empty()
            && is_name_certain
        {
            let extra_words = alignment.extra_words.iter().map(|index| query.words[*index]);
            let candidate = Candidate { action, shape_index: alignment.shape_index, names };
            return Ok(Match::One(candidate, extra_words.collect()));
        }
        let is_refused = !lacks_name && refusals.len() == best.len();
        let mut candidates = if is_refused { Vec::new() } else { self.list_candidates()? };
        candidates.retain(|Candidate { shape_index, names, .. }| {
            best.iter().any(|it| it.shape_index == *shape_index && names.starts_with(&it.names))
        });
        match refusals.into_iter().next().filter(|_| candidates.is_empty()) {
            Some(refusal) => Err(refusal),
            None => Ok(Match::Ambiguous(candidates.into_iter().map(|it| it.action).collect())),
        }
    }
}
