//! The request for an optimal policy.

use alloc::{string::String, vec::Vec};

use rules_engine::{Budget, Fraction, Log, Refusal, best::Advice};
use serde::{Deserialize, Serialize};

use super::{
    odds::{OddsReply, Solved},
    request::{Request, Subject},
};
use crate::{
    runtime::{AnyBest, AnyRitual, Goal, Registry, Workers},
    view::Viewer,
};

/// Finds the policy for every choice that maximises the mean of a [`Goal`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BestRequest {
    /// The scenario.
    pub subject: Subject,
    /// The text of the goal.
    pub goal: String,
}

/// The reply to a [`BestRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct BestReply {
    /// The odds under best play.
    #[serde(flatten)]
    pub odds: OddsReply,
    /// The text of the goal, as in the request.
    pub goal: String,
    /// The goal's mean under best play.
    pub value: Fraction,
    /// The goal's mean under the standing orders.
    pub standing_value: Fraction,
    /// The optimal policy for each choice. JSON has its maxims under `advice`, and the cases of all
    /// the choices under `policy`.
    #[serde(flatten, with = "split_advice")]
    pub advice: Vec<Advice>,
}

shaped_as_json!(BestReply);

/// Serializes a list of [`Advice`] as two lists, `advice` and `policy`, that are joined by
/// `choice`.
mod split_advice {
    use alloc::{borrow::Cow, vec::Vec};

    use rules_engine::best::{Advice, Case, Maxim};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Default, Serialize, Deserialize)]
    struct Lists<'a> {
        advice: Vec<AdviceRow<'a>>,
        policy: Vec<CaseRow<'a>>,
    }

    #[derive(Serialize, Deserialize)]
    struct AdviceRow<'a> {
        choice: Cow<'a, str>,
        maxims: Cow<'a, [Maxim]>,
        complete: bool,
    }

    #[derive(Serialize, Deserialize)]
    struct CaseRow<'a> {
        choice: Cow<'a, str>,
        #[serde(flatten)]
        case: Cow<'a, Case>,
    }

    pub fn serialize<S: Serializer>(advice: &[Advice], serializer: S) -> Result<S::Ok, S::Error> {
        let mut lists = Lists::default();
        for Advice { choice, maxims, cases, complete } in advice {
            let to_row = |case| CaseRow { choice: choice.into(), case: Cow::Borrowed(case) };
            lists.policy.extend(cases.iter().map(to_row));
            let (choice, maxims) = (choice.into(), maxims.into());
            lists.advice.push(AdviceRow { choice, maxims, complete: *complete });
        }
        lists.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<Advice>, D::Error> {
        let Lists { advice, mut policy } = Lists::deserialize(deserializer)?;
        let join_cases = |AdviceRow { choice, maxims, complete }| {
            let rows = policy.extract_if(.., |row| row.choice == choice);
            let cases = rows.map(|row| row.case.into_owned()).collect();
            Advice { choice: choice.into(), maxims: maxims.into(), cases, complete }
        };
        Ok(advice.into_iter().map(join_cases).collect())
    }
}

/// Parses `goal_text`, and finds the policy of `ritual` that maximises it.
pub(super) fn find_best_play<'a>(
    ritual: &'a dyn AnyRitual,
    goal_text: &str,
) -> Result<(Goal, AnyBest<'a>), Refusal> {
    let goal = Goal::parse(goal_text, ritual).map_err(|error| error.under("goal"))?;
    ritual.best(&goal).map(|best| (goal, best))
}

impl BestRequest {
    fn solve(&self, ritual: &dyn AnyRitual) -> Result<BestReply, Refusal> {
        let (goal, best) = find_best_play(ritual, &self.goal)?;
        let odds = best.procedure.odds_from(&Log::default(), &mut Budget::default(), Viewer::Gm)?;
        Ok(BestReply {
            odds: OddsReply::new(ritual, Solved::new(&odds, None)?),
            goal: self.goal.clone(),
            value: best.value,
            standing_value: goal.value(&ritual.odds()?),
            advice: best.advice,
        })
    }
}

impl Request for BestRequest {
    type Reply = BestReply;

    fn ask(&self, registry: &Registry, _: &impl Workers) -> Result<BestReply, Refusal> {
        self.solve(&*self.subject.prepare(registry)?).map_err(|error| error.at(&self.subject.label))
    }
}
