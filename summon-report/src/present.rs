//! The trait that converts the reply to any request into a page.

use rules_core::{
    Refusal,
    conformance::CheckRequest,
    runtime::{Registry, Workers, ask::*},
    view::Viewer,
};

use crate::{context::PageContext, look::Look, page::Page, pages};

/// A request whose reply can be rendered as a [`Page`].
pub trait Presented: Request {
    /// Builds the page for `reply`, which must be the reply to this request.
    ///
    /// # Errors
    ///
    /// Refuses a `look` that does not apply to the reply, such as an unknown `plot`, and a ritual
    /// that is not in `registry`.
    fn page(
        &self,
        reply: &Self::Reply,
        look: &Look,
        registry: &Registry,
        workers: &impl Workers,
    ) -> Result<Page, Refusal>;
}

/// Implements [`Presented`] for each request type, from an expression that builds its page.
macro_rules! impl_presented {
    ($($type:ty => |$request:pat_param, $reply:ident, $context:pat_param| $page:expr,)*) => {$(
        impl Presented for $type {
            fn page(
                &self,
                $reply: &Self::Reply,
                look: &Look,
                registry: &Registry,
                workers: &impl Workers,
            ) -> Result<Page, Refusal> {
                let ($request, $context) = (self, &PageContext { look, registry, workers });
                Ok(look.apply_title($page))
            }
        }
    )*};
}

impl_presented! {
    ListRequest => |_, reply, _| pages::build_list_page(reply),
    AboutRequest => |_, reply, _| pages::build_rulings_page(reply),
    IntroductionRequest => |_, reply, _| pages::build_introduction_page(reply),
    CheckRequest => |request, reply, _| pages::build_check_page(request, reply),
    OddsRequest => |request, reply, context| pages::build_odds_page(&context.describe_subject(&request.subject, request.viewer)?, reply, context.look)?,
    BestRequest => |request, reply, context| pages::build_best_page(&context.describe_subject(&request.subject, Viewer::Gm)?, reply, context.look)?,
    RollRequest => |request, reply, context| pages::build_roll_page(&context.describe_subject(&request.subject, request.viewer)?, reply),
    PlayRequest => |_, reply, _| pages::build_play_page(reply),
    CompareRequest => |request, reply, context| pages::build_compare_page(request, reply, context.registry)?,
    SweepRequest => |request, reply, context| pages::build_sweep_page(request, &reply.iter().map(pages::summarize_point).collect(), context)?,
    SolveRequest => |request, reply, context| pages::build_solve_page(request, reply, context.registry)?,
    CareerRequest => |request, reply, context| pages::build_career_page(&context.describe_subject(&request.subject, Viewer::Gm)?, request, reply),
    StartRequest => |_, reply, _| pages::build_campaign_page(&reply.news),
    CampaignRequest => |_, reply, _| pages::build_campaign_page(&reply.news),
}
