//! Orders to a demon of desire.

use rules_core::{Halt, Stage, ensure, vocabulary};

use super::order::{OrderStatus, spend_con};
use crate::{Class, Event, Servant, Wish, messages};

vocabulary! {
    /// The result of a wish that fails or destroys the demon.
    enum WishResult {
        /// The object has the greater POW, and the demon is destroyed.
        Overmatched = "overmatched",
        /// The wish is granted with the last of the demon's CON, and the demon is destroyed.
        LastWish = "last-wish",
        /// The demon loses 3 CON, and comes back with nothing.
        EmptyHanded = "empty-handed",
        /// The demon spends the last of its CON for nothing, and is destroyed.
        SpentInVain = "spent-in-vain",
    }
}

/// Resolves `wish`, and deducts its cost from the demon's CON.
pub(crate) fn grant_wish(
    demon: &mut Servant,
    is_bound: bool,
    wish: &Wish,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    demon.ensure_class(Class::Desire)?;
    let (is_granted, cost) = match *wish {
        Wish::MagicItem { pow } if pow > demon.pow => {
            stage.conclude(WishResult::Overmatched);
            return Ok(OrderStatus::Destroyed);
        }
        Wish::MagicItem { pow } => (pow < demon.pow, 3),
        Wish::Things { count } => {
            ensure!(is_bound || count == 1, messages::too_many_wishes("wish.count", count));
            (true, count)
        }
        Wish::Healing { points } => (true, points),
        Wish::Reshaping { con } => {
            ensure!(con > 1, messages::reshaping_cost_too_low("wish.con", con));
            (true, con)
        }
    };
    let name = demon.name.clone();
    stage.emit_event(if is_granted { Event::Served(name) } else { Event::EmptyHanded(name) });
    let status = spend_con(demon, cost, stage)?;
    match (is_granted, &status) {
        (true, OrderStatus::Destroyed) => stage.conclude(WishResult::LastWish),
        (false, OrderStatus::Destroyed) => stage.conclude(WishResult::SpentInVain),
        (false, _) => stage.conclude(WishResult::EmptyHanded),
        (true, _) => {}
    }
    Ok(status)
}
