//! Fractions, probabilities and odds.

use rules_engine::{Fraction, Odds, Probability, dice};
use serde_json::json;

use crate::{assert_refused, parse_probability};

fn parse_fraction(text: &str) -> Fraction {
    text.parse().unwrap()
}

#[test]
fn a_percentage_is_0_or_100_only_when_exact() {
    for (exact, expected) in [
        ("0", "0.0%"),
        ("1", "100.0%"),
        ("1/2001", "<0.1%"),
        ("1/2000", "0.1%"),
        ("1999/2000", ">99.9%"),
        ("1713/2000", "85.7%"),
        ("2/3", "66.7%"),
    ] {
        assert_eq!(format!("{:.1}", parse_probability(exact)), expected);
    }
    assert_eq!(
        format!("{0:.0}|{0:.3}|{0:>7.1}|{0:?}", parse_probability("2/800")),
        "<1%|0.250%|   0.3%|1/400"
    );
    assert_eq!(format!("{} {}", Probability::ZERO, Probability::ONE), "0/1 1/1");
}

#[test]
fn fractions_parse_from_ratios_decimals_and_percentages() {
    for text in ["3/4", " 6 / 8 ", "0.75", ".75", "75%", "75.0 %"] {
        assert_eq!(parse_probability(text), Probability::new(3, 4).unwrap(), "{text}");
    }
    for text in ["", "1/0", "x", "1/-2", "--1", "1e3", "1_0", "0x1", "1.2.3", "%"] {
        assert_refused(text.parse::<Fraction>(), "fraction_syntax");
    }
    for text in ["-1/2", "101%"] {
        assert_refused(text.parse::<Probability>(), "probability_out_of_range");
    }
    assert_refused("1".repeat(100_001).parse::<Probability>(), "fraction_too_long");
    assert_eq!(parse_fraction("-1/2") + parse_fraction("1/2"), parse_fraction("0"));
    assert_eq!(assert_refused(Probability::new(0, 0), "zero_denominator").field(), "total");
    assert_refused(Probability::new(2, 1), "probability_out_of_range");
    assert_eq!(
        format!("{0:?} {0:.1} {0:.0} {1:+.2}", parse_fraction("-7/4"), Fraction::from(0)),
        "-7/4 -1.8 -2 +0.00"
    );
}

#[test]
fn arithmetic_is_exact() {
    let (third, half) = (parse_probability("1/3"), parse_probability("1/2"));
    assert!(third < half);
    assert_eq!(third.clone() + half.clone(), parse_fraction("5/6"));
    assert_eq!(third.clone() - half.clone(), parse_fraction("-1/6"));
    assert_eq!(third.clone() * half.clone(), parse_probability("1/6"));
    assert_eq!(third.complement(), parse_probability("2/3"));
    assert_eq!(half.to_f64(), 0.5);
    assert_eq!(
        parse_fraction("1/3").checked_div(&parse_fraction("1/2")),
        Some(parse_fraction("2/3"))
    );
    assert_eq!(parse_fraction("1/3").checked_div(&parse_fraction("0")), None);
}

#[test]
fn the_numerator_and_denominator_are_in_lowest_terms() {
    let negative = Fraction::from_parts(-6, 8_u32).unwrap();
    assert_eq!((negative.numerator(), negative.denominator()), (&(-3).into(), &4_u32.into()));
    for (text, numerator, denominator) in [("0", 0_u32, 1_u32), ("75%", 3, 4), ("1", 1, 1)] {
        assert_eq!(parse_probability(text).numerator(), &numerator.into());
        assert_eq!(parse_probability(text).denominator(), &denominator.into());
        assert_eq!(parse_probability(text).as_fraction(), &parse_fraction(text));
    }
    assert_refused(Fraction::from_parts(1, 0_u32), "zero_denominator");
}

#[test]
fn operators_take_references_and_assign() {
    let (third, half) = (parse_fraction("1/3"), parse_fraction("1/2"));
    let expected = ["5/6", "-1/6", "1/6", "-1/3"].map(parse_fraction);
    assert_eq!([&third + &half, &third - &half, &third * &half, -&third], expected);
    assert_eq!(
        [&third + half.clone(), &third - half.clone(), &third * half.clone(), -third.clone()],
        expected
    );

    let mut result = Fraction::ONE;
    result += &half;
    result *= &third;
    result -= third;
    assert_eq!(result, parse_fraction("1/6"));
    // The type of an owned right operand is inferred.
    assert_eq!(result * 6.into(), Fraction::ONE);

    let (mut likely, even) = (parse_probability("3/4"), parse_probability("1/2"));
    assert_eq!([&likely + &even, &even - &likely], ["5/4", "-1/4"].map(parse_fraction));
    assert_eq!(&likely * &even, parse_probability("3/8"));
    likely *= even;
    assert_eq!(likely, parse_probability("3/8"));
}

#[test]
fn sums_and_products_take_values_and_references() {
    let texts = ["1/2", "2/3", "3/4"];
    let (fractions, chances) = (texts.map(parse_fraction), texts.map(parse_probability));
    let sums: [Fraction; 4] = [
        fractions.iter().sum(),
        chances.iter().sum(),
        fractions.clone().into_iter().sum(),
        chances.clone().into_iter().sum(),
    ];
    assert_eq!(sums, ["23/12"; 4].map(parse_fraction));
    let products: [Fraction; 2] = [fractions.iter().product(), fractions.into_iter().product()];
    assert_eq!(products, ["1/4"; 2].map(parse_fraction));
    let products: [Probability; 2] = [chances.iter().product(), chances.into_iter().product()];
    assert_eq!(products, ["1/4"; 2].map(parse_probability));
}

#[test]
fn odds_iterate_by_value_and_by_reference_from_both_ends() {
    let odds = dice!("2d2").odds();
    let expected = [
        (2, parse_probability("1/4")),
        (3, parse_probability("1/2")),
        (4, parse_probability("1/4")),
    ];
    let borrowed = expected.iter().map(|(total, chance)| (total, chance.clone()));
    assert!(borrowed.clone().eq(&odds) && borrowed.rev().eq(odds.iter().rev()));
    assert_eq!((odds.iter().len(), odds.clone().into_iter().len()), (3, 3));
    assert!(odds.clone().into_iter().rev().eq(expected.iter().rev().cloned()));
    assert_eq!(Vec::from_iter(odds), expected);
}

#[test]
fn at_least_once_solves_de_meres_bet() {
    assert_eq!(parse_probability("1/6").at_least_once(4).unwrap(), parse_probability("671/1296"));
    assert_eq!(parse_probability("1/6").at_least_once(0).unwrap(), Probability::ZERO);
    assert!(parse_probability("1/2").at_least_once(1 << 19).is_ok());
    let refusal =
        assert_refused(parse_probability("1/2").at_least_once((1 << 19) + 1), "out_of_range");
    assert_eq!(refusal.field(), "tries");
}

#[test]
fn odds_are_mapped_conditioned_and_summarized() {
    let odds = dice!("2d6").odds();
    assert_eq!((odds.mean(), odds.variance()), (parse_fraction("7"), parse_fraction("35/6")));
    assert_eq!(odds.of(&1), Probability::ZERO);
    assert_eq!(format!("{:?}", odds.map(|total| -(total / 6))), "{-2: 1/36, -1: 25/36, 0: 5/18}");
    assert_eq!(odds.given(|total| *total > 12), None);
    assert_eq!(odds.given(|total| *total > 11), Some(Odds::certain(12)));
    let quantiles = ["0", "1/36", "2/36", "15/36", "1/2", "35/36", "1"]
        .map(|level| *odds.quantile(&parse_probability(level)));
    assert_eq!(quantiles, [2, 2, 3, 6, 7, 11, 12]);
}

#[test]
fn odds_are_equal_by_their_chances() {
    let (d2, d4) = (dice!("1d2").odds(), dice!("1d4").odds());
    assert_eq!(d4.map(|face| 1 + face % 2), d2);
    assert_ne!(d4.map(|face| *face.min(&2)), d2);
    assert_ne!(d2.map(|face| face + 1), d2);
}

#[test]
fn odds_are_validated_when_deserialized() {
    let odds = dice!("3d6").odds();
    assert_eq!(
        serde_json::from_str::<Odds<i32>>(&serde_json::to_string(&odds).unwrap()).unwrap(),
        odds
    );
    let deserialize_odds = |rows: &[(i32, &str)]| {
        let row = |(value, chance): &(i32, &str)| json!({ "value": value, "probability": chance });
        serde_json::from_value::<Odds<i32>>(rows.iter().map(row).collect())
            .map_err(|error| error.to_string())
    };
    for (rows, expected) in [
        (&[][..], r#"odds must sum to 1, not "0/1""#),
        (&[(1, "1/2")], r#"odds must sum to 1, not "1/2""#),
        (&[(1, "2/3"), (1, "2/3")], r#"odds must sum to 1, not "4/3""#),
        (
            &[(1, "3/2"), (2, "-1/2")],
            r#"a probability is from 0 to 1, or from 0% to 100%, not "3/2""#,
        ),
    ] {
        assert_eq!(deserialize_odds(rows), Err(expected.into()));
    }
    for rows in [[(1, "1/2"), (1, "1/2")], [(2, "0"), (1, "1")]] {
        assert_eq!(deserialize_odds(&rows), Ok(Odds::certain(1)));
    }
}

#[test]
fn to_f64_is_0_or_1_only_when_exact() {
    let tiny = parse_probability(&format!("1/3{}", "0".repeat(400)));
    assert!(tiny.to_f64() > 0.0 && tiny.complement().to_f64() < 1.0);
    assert_eq!([parse_probability("0").to_f64(), parse_probability("1").to_f64()], [0.0, 1.0]);
    let huge = Fraction::from(1).checked_div(&tiny.clone().into()).unwrap();
    assert_eq!(format!("{:e} {huge:e}", Fraction::from(tiny)), "3.333333e-401 3.000000e400");
    assert_eq!("-1.5".parse::<Fraction>().unwrap().to_string(), "-3/2");
}

#[test]
fn tail_probabilities_accumulate_from_each_end() {
    let odds = dice!("2d2").odds();
    assert!(odds.at_least().map(|(_, tail)| tail).eq(["1", "3/4", "1/4"].map(parse_probability)));
    assert!(odds.at_most().map(|(_, tail)| tail).eq(["1/4", "3/4", "1"].map(parse_probability)));
}
