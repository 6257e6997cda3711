//! The resistance table: the contest of attributes that the Basic Role-Playing games share.

/// Returns the percentage chance that `active` overcomes `passive`: 50, plus `step` for each point
/// by which `active` is greater. It is not clamped.
///
/// ```
/// assert_eq!(rules_core::resistance::unclamped_chance(26, 14, 5), 110);
/// ```
#[inline]
pub fn unclamped_chance(active: i32, passive: i32, step: i32) -> i64 {
    (i64::from(active) - i64::from(passive)).saturating_mul(step.into()).saturating_add(50)
}

/// Clamps a percentage from [`unclamped_chance`] to the range 5 to 95.
///
/// ```
/// assert_eq!(rules_core::resistance::clamp_chance(110), 95);
/// ```
#[inline]
pub fn clamp_chance(unclamped_chance: i64) -> i32 {
    unclamped_chance.clamp(5, 95) as i32
}
