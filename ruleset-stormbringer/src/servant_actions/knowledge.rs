//! Orders to a demon of knowledge.

use rules_core::{Halt, Stage, Summary, ensure, vocabulary};

use super::order::OrderStatus;
use crate::{
    Class, Event, Sorcerer,
    demon::LOW_INT,
    messages,
    rolls::{Question, Reply},
};

vocabulary! {
    /// A true or false answer as the players see it, which does not tell them which it is.
    enum VisibleReply {
        /// The demon answers.
        Answers = "answers",
    }
}

impl Sorcerer {
    /// Asks the demon `name` a question. The rolls, and whether it lies, are secret.
    pub(crate) fn ask_question(
        &mut self,
        name: &str,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let (int, is_bound) = (self.int, self.is_bound(name)?);
        self.give_order(name, stage, |demon, stage| {
            demon.ensure_class(Class::Knowledge)?;
            ensure!(!demon.traits.has_low_int(), messages::int_too_low_to_answer("demon", LOW_INT));
            let question = Question {
                summoner_int: demon.summoner_int.unwrap_or(int),
                bound_pow: is_bound.then_some(demon.pow),
            };
            let summarize_for_players = |reply: &Reply| match reply {
                Reply::Baffled => Summary::of(*reply),
                Reply::Knows | Reply::FindsOut | Reply::Lies => Summary::of(VisibleReply::Answers),
            };
            stage.run_redacted(&question, |reply| Summary::of(*reply), summarize_for_players)?;
            Ok(OrderStatus::Served)
        })
    }
}
