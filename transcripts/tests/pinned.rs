//! A seed gives the same dice in every release. If this fails, fix the code, not `pinned.txt`.

#[test]
fn every_seed_gives_its_pinned_dice() {
    let (actual, expected) =
        (summon_transcripts::render_transcripts().unwrap(), include_str!("../pinned.txt"));
    actual
        .lines()
        .zip(expected.lines())
        .for_each(|(actual, expected)| assert_eq!(actual, expected));
    assert_eq!(actual.lines().count(), expected.lines().count());
}
