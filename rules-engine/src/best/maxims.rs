//! Learns a short list of decision rules from examples of the best option.

use alloc::{collections::BTreeSet, vec::Vec};

/// The situations in which the numeric figures have these `values`.
pub(super) struct Example<'a> {
    pub values: Vec<i32>,
    /// The best option, or `None` if it differs among the situations.
    pub best: Option<&'a str>,
    /// Whether the standing order is best in all of them.
    pub is_usual: bool,
}

/// One end of a range of the figure at index `figure`.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub figure: usize,
    pub value: i32,
    pub is_minimum: bool,
}

/// An option, or `None` for the standing order, that is best wherever all `limits` hold and no
/// earlier rule applies.
pub(super) struct Rule<'a> {
    pub option: Option<&'a str>,
    pub limits: Vec<Limit>,
}

impl Example<'_> {
    fn is_within(&self, limits: &[Limit]) -> bool {
        limits.iter().all(|limit| match limit.is_minimum {
            true => self.values[limit.figure] >= limit.value,
            false => self.values[limit.figure] <= limit.value,
        })
    }
}

/// Repeatedly takes the rule that covers the most of the `remaining` examples, up to `max_count`
/// rules. The examples that no rule covers stay in `remaining`. No rule is wrong at any example.
pub(super) fn learn_rules<'a>(remaining: &mut Vec<Example<'a>>, max_count: usize) -> Vec<Rule<'a>> {
    let mut rules = Vec::new();
    while !remaining.is_empty() && rules.len() < max_count {
        let options = BTreeSet::from_iter(remaining.iter().filter_map(|it| it.best));
        let candidates = options.into_iter().map(Some).chain([None]).filter_map(|option| {
            let is_correct = |it: &Example<'_>| option.map_or(it.is_usual, |_| it.best == option);
            let limits = find_limits(remaining, is_correct)?;
            let covered_count = remaining.iter().filter(|it| it.is_within(&limits)).count();
            Some((covered_count, Rule { option, limits }))
        });
        let best = candidates.min_by_key(|(count, rule)| (usize::MAX - count, rule.limits.len()));
        let Some((_, rule)) = best else { break };
        remaining.retain(|it| !it.is_within(&rule.limits));
        rules.push(rule);
    }
    rules
}

/// Limits within which every example `is_correct`, or `None` if no example is. It adds the limit
/// with the highest gain until that holds, and then removes the redundant ones.
fn find_limits(
    examples: &[Example<'_>],
    is_correct: impl Fn(&Example<'_>) -> bool,
) -> Option<Vec<Limit>> {
    let (mut limits, mut inside) = (Vec::new(), Vec::from_iter(examples));
    while !inside.iter().all(|it| is_correct(it)) {
        let (count, correct_count) =
            (inside.len(), inside.iter().filter(|it| is_correct(it)).count());
        let mut best: Option<(f64, Limit)> = None;
        for figure in 0..inside[0].values.len() {
            inside.sort_unstable_by_key(|it| it.values[figure]);
            let mut correct_below = 0;
            for split in 1..count {
                correct_below += usize::from(is_correct(inside[split - 1]));
                let [low, high] = [split - 1, split].map(|index| inside[index].values[figure]);
                let sides = [
                    (correct_below, split, low, false),
                    (correct_count - correct_below, count - split, high, true),
                ];
                let sides = sides.into_iter().filter(|side| low < high && side.0 > 0);
                for (correct, size, value, is_minimum) in sides {
                    let purity = correct as f64 / size as f64;
                    let gain =
                        correct as f64 * purity * (purity - correct_count as f64 / count as f64);
                    if best.is_none_or(|(best_gain, _)| gain > best_gain) {
                        best = Some((gain, Limit { figure, value, is_minimum }));
                    }
                }
            }
        }
        limits.push(best?.1);
        inside.retain(|it| it.is_within(&limits));
    }
    for index in (0..limits.len()).rev() {
        let removed = limits.remove(index);
        if !examples.iter().all(|it| is_correct(it) || !it.is_within(&limits)) {
            limits.insert(index, removed);
        }
    }
    Some(limits)
}
