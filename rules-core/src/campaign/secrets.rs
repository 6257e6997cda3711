//! The players' access to a campaign. Neither a view nor a refusal may reveal a secret to them.

use alloc::{borrow::Cow, sync::Arc};

use rules_engine::{Answer, Log, Refusal, driver::Feed};

use super::{
    campaigner::Campaigner,
    messages,
    report::{PlayerCampaign, PlayerPending, Report},
    state::Campaign,
};
use crate::{summoner::Draft, view::Viewer};

impl<S: Campaigner> Campaign<S> {
    /// The campaign as the players know it.
    pub fn for_player(&self) -> PlayerCampaign {
        let believed = self.clone_without_secrets();
        let pending = self.pending.as_ref().map(|_| {
            let progress = self.get_progress_for(Viewer::Players).ok();
            let need = progress.as_ref().and_then(|it| it.need()).filter(|need| !need.is_secret());
            PlayerPending {
                need: need.cloned(),
                log: progress.map(|it| it.log.open()).unwrap_or_default(),
            }
        });
        let (summoner, demons) = (believed.summoner.sheet(), believed.summoner.demons());
        PlayerCampaign { clock: self.clock, summoner, demons, pending }
    }

    /// Makes any `call` on behalf of `viewer`, such that they may be shown its refusal.
    ///
    /// # Errors
    ///
    /// The players may not edit, undo or take one of the GM's actions: see [`Viewer::ensure_gm`].
    /// For any other call they get the refusal that it would meet if all that they believe were
    /// true or, if there is none, one that gives no reason.
    pub fn before<T>(
        &mut self,
        viewer: Viewer,
        call: impl Fn(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let outer_viewer = core::mem::replace(&mut self.viewer, viewer);
        let result = call(self).map_err(|refusal| {
            (viewer.secret(refusal).or_else(|| call(&mut self.clone_as_believed()).err()))
                .unwrap_or_else(|| messages::secret_reason(""))
        });
        self.viewer = outer_viewer;
        result
    }

    /// Refuses `action` to the players if it is the GM's.
    pub(crate) fn ensure_permitted(action: &S::Action, viewer: Viewer) -> Result<(), Refusal> {
        if S::is_the_gms(action) { viewer.ensure_gm() } else { Ok(()) }
    }

    /// Does a whole action in front of `viewer`, with all its dice typed or, for `None`, generated.
    ///
    /// In front of the players, typed dice are those of the action as they believe it to be. The
    /// true one uses those that it calls for, and generates any others.
    ///
    /// # Errors
    ///
    /// Fails as [`act`](Self::act) and [`before`](Self::before) do, or if `typed` does not fit the
    /// action.
    pub fn act_before(
        &mut self,
        viewer: Viewer,
        action: &S::Action,
        typed: Option<&[Answer]>,
    ) -> Result<Report<S::Event>, Refusal> {
        Self::ensure_permitted(action, viewer)?;
        let feed = || viewer.feed(typed.map_or(Feed::new(&[]).then_rolling(), Feed::new));
        self.before(viewer, |campaign| {
            campaign.ensure_idle()?;
            if viewer == Viewer::Gm || typed.is_none() {
                return campaign.complete(action, feed(), viewer);
            }
            let mut believed = campaign.clone_as_believed();
            let expected = believed.complete(action, feed(), viewer)?;
            let truth = Self { generator: believed.generator, ..campaign.clone() };
            let feed = Feed::reusing(&expected.log).then_rolling().with_standing_orders();
            campaign.commit(truth.dry_run(action, feed, viewer)?, Some(action.clone()))
        })
    }

    /// The campaign as `viewer` believes it to be. It still holds the generator, so never show it.
    pub(crate) fn known_to(&self, viewer: Viewer) -> Cow<'_, Self> {
        if viewer == Viewer::Gm {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(self.clone_as_believed())
        }
    }

    /// The campaign if all that the players believe were true, with any action in progress as far
    /// as they have seen it go.
    fn clone_as_believed(&self) -> Self {
        let mut believed = self.clone_without_secrets();
        if let Some(pending) = &mut believed.pending
            && let Ok(progress) = self.get_progress_for(Viewer::Players)
        {
            (pending.answers, pending.unused_draws) = (progress.log.answers(), Log::default());
        }
        believed
    }

    /// Its action in progress keeps the true answers, which may not fit it.
    pub(super) fn clone_without_secrets(&self) -> Self {
        let mut copy = Self { history: Arc::default(), ..self.clone() };
        S::forget_secrets(Draft::new(&mut copy.summoner));
        copy
    }
}
