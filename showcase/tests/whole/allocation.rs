//! Limits on the heap use of rolls and exact odds.

use rules_core::prelude::*;

/// Counts the allocations in 2,000 unlogged rolls of each specimen of `R`.
fn count_roll_allocations<R: Ritual>() -> u64 {
    let rituals = R::specimens().map(|scenario| scenario.prepare().unwrap());
    let mut rng = Seeded::new(0);
    let roll_all = || {
        (0..2000)
            .flat_map(|_| &rituals)
            .for_each(|ritual| _ = std::hint::black_box(ritual.perform(&mut rng)))
    };
    allocation_counter::measure(roll_all).count_total
}

#[test]
fn a_roll_with_no_log_does_not_allocate() {
    let counts = [
        count_roll_allocations::<ruleset_darkcountry::Conjuring>(),
        count_roll_allocations::<ruleset_psy::Summoning>(),
        count_roll_allocations::<ruleset_tde::Invocation>(),
        count_roll_allocations::<ruleset_runequest::Binding>(),
        count_roll_allocations::<ruleset_stormbringer::Summoning>(),
        count_roll_allocations::<ruleset_stormbringer::elemental::Summoning>(),
        count_roll_allocations::<ruleset_stormbringer::lord::Summoning>(),
    ];
    assert_eq!(counts, [0; 7]);
}

#[test]
fn the_large_odds_fit_in_64_mb() {
    use ruleset_runequest::{Binding, Demon, Wizard};
    use ruleset_stormbringer::{Class, Servant, Summoning};
    let mut many_demons = Summoning::specimens()[2].clone();
    many_demons.summoner.cha = 70;
    many_demons.summoner.bound = (1..=30).map(|pow| Servant::new(Class::Combat, pow)).collect();
    let many_attempts = Scenario::<Binding>::new(
        Wizard { reserve_pow: 100, ..Wizard::new(19, 76, 70) },
        Demon::new(2),
        Default::default(),
    );
    let usage = allocation_counter::measure(|| {
        many_demons.prepare().unwrap().odds().unwrap();
        many_attempts.prepare().unwrap().odds().unwrap();
    });
    assert!((1..64 << 20).contains(&usage.bytes_max));
}
