//! The inputs of a page other than its request and reply.

use rules_core::{
    Refusal,
    runtime::{
        Registry, Workers,
        ask::{Introduction, IntroductionRequest, Request, Subject},
    },
    view::Viewer,
};

use crate::look::Look;

pub(crate) struct PageContext<'a, W> {
    pub look: &'a Look,
    pub registry: &'a Registry,
    pub workers: &'a W,
}

impl<W: Workers> PageContext<'_, W> {
    /// Describes the summoner, demon and price of `subject`, as `viewer` may see them.
    pub fn describe_subject(
        &self,
        subject: &Subject,
        viewer: Viewer,
    ) -> Result<Introduction, Refusal> {
        IntroductionRequest { subject: subject.clone(), viewer }.ask(self.registry, self.workers)
    }
}
