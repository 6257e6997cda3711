//! The parser of conditions, goals and wants. As is usual with `winnow`, each parser is named after
//! the production that it parses.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{
    cell::RefCell,
    cmp::Ordering::{Equal, Greater, Less},
};

use rules_engine::{
    Fraction, Probability, Refusal, ensure,
    names::{Text, position},
};
use winnow::{
    Parser, Result as ParseResult,
    ascii::{dec_int, multispace0},
    combinator::{alt, delimited, not, opt, preceded, repeat, separated, terminated},
    error::ContextError,
    token::{one_of, take_while},
};

use super::{
    condition::{Condition, Term},
    goal::{Factor, Goal, Summand},
    logic::{Logic, Operator},
    want::{Constraint, Want},
};
use crate::runtime::{analysis::aspect::Aspect, dynamic::ritual::AnyRitual, messages};

/// The maximum length of an expression in bytes, which bounds backtracking.
const MAX_LENGTH: usize = 1000;
/// The maximum number of brackets and `not`s, which bounds the recursion depth.
const MAX_NESTING: usize = 32;

impl Condition {
    /// Parses a condition on the outcomes of `ritual`.
    ///
    /// # Errors
    ///
    /// `unknown` for a name that `ritual` does not have, `invalid` for bad syntax, and
    /// `out-of-range` for more than 1,000 bytes or more than 32 brackets and `not`s.
    pub fn parse(text: &str, ritual: &dyn AnyRitual) -> Result<Self, Refusal> {
        let parser = ExpressionParser::new(ritual.names());
        parser.parse_all(
            text,
            |input| parser.condition(input),
            |names| messages::invalid_condition("", text, names),
        )
    }
}

impl Goal {
    /// Parses a goal over the outcomes of `ritual`.
    ///
    /// # Errors
    ///
    /// As for [`Condition::parse`].
    pub fn parse(text: &str, ritual: &dyn AnyRitual) -> Result<Self, Refusal> {
        ExpressionParser::new(ritual.names()).parse_goal(text)
    }
}

impl Want {
    /// Parses a want on the odds of `ritual`.
    ///
    /// # Errors
    ///
    /// As for [`Condition::parse`]. A probability cannot be compared with a number outside 0 to 1.
    pub fn parse(text: &str, ritual: &dyn AnyRitual) -> Result<Self, Refusal> {
        let parser = ExpressionParser::new(ritual.names());
        let want = |input: &mut &str| logic(input, &|input| parser.constraint(input)).map(Want);
        parser.parse_all(text, want, |names| messages::invalid_want("", text, names))
    }
}

/// Parses expressions over the result and measure names of one ritual.
pub(crate) struct ExpressionParser {
    result_names: Vec<Text>,
    measure_names: Vec<Text>,
    /// The most recent semantic error, such as an unknown name. It is reported if parsing fails,
    /// since it is more specific than a syntax error.
    last_error: RefCell<Option<Refusal>>,
}

/// `parser`, with optional white space on both sides.
fn token<'t, O>(
    parser: impl Parser<&'t str, O, ContextError>,
) -> impl Parser<&'t str, O, ContextError> {
    delimited(multispace0, parser, multispace0)
}

/// An identifier. A hyphen is part of it, unless a weight follows, as in `bound-5*loose`.
fn word<'t>(input: &mut &'t str) -> ParseResult<&'t str> {
    let segment =
        || take_while(1.., |c: char| c.is_alphanumeric() || matches!(c, '_' | '\'' | '’'));
    let hyphenated = ('-', segment(), not(token(one_of(['*', '.', '/']))));
    let no_digit = not(one_of(|c: char| c.is_ascii_digit()));
    token((no_digit, segment(), repeat::<_, _, (), _, _>(0.., hyphenated)).take()).parse_next(input)
}

fn keyword<'t>(expected: &'static str) -> impl Parser<&'t str, &'t str, ContextError> {
    word.verify(move |word: &str| word.eq_ignore_ascii_case(expected))
}

/// One or more words, none of which is a logical operator.
fn name<'t>(input: &mut &'t str) -> ParseResult<&'t str> {
    let non_keyword = preceded(not(alt((keyword("and"), keyword("or"), keyword("not")))), word);
    repeat::<_, _, (), _, _>(1.., non_keyword).take().map(str::trim).parse_next(input)
}

/// A comparison operator.
fn operator(input: &mut &str) -> ParseResult<Operator> {
    let to_operator = |symbol: &str| -> Option<Operator> {
        Some(match symbol {
            "<" => &[Less],
            "<=" | "≤" => &[Less, Equal],
            "=" | "==" => &[Equal],
            "!=" | "≠" => &[Less, Greater],
            ">=" | "≥" => &[Greater, Equal],
            ">" => &[Greater],
            _ => return None,
        })
    };
    let symbol = token(take_while(1.., ['<', '>', '=', '!', '≤', '≥', '≠']));
    symbol.verify_map(to_operator).parse_next(input)
}

/// An unsigned decimal, fraction or percentage.
fn number(input: &mut &str) -> ParseResult<Fraction> {
    let digits = || token(take_while(1.., ('0'..='9', '.')));
    (digits(), opt(('/', digits())), opt(token('%'))).take().parse_to().parse_next(input)
}

/// A plus or minus sign, as 1 or -1.
fn sign(input: &mut &str) -> ParseResult<Fraction> {
    token(alt(('+'.value(1), one_of(['-', '−', '–']).value(-1)))).map(Into::into).parse_next(input)
}

fn optional_sign(input: &mut &str) -> ParseResult<Fraction> {
    opt(sign).map(|sign| sign.unwrap_or(Fraction::from(1))).parse_next(input)
}

/// A Boolean expression of `atom`s. `not` has the highest precedence, then `and`, then `or`.
fn logic<T>(input: &mut &str, atom: &dyn Fn(&mut &str) -> ParseResult<T>) -> ParseResult<Logic<T>> {
    let conjunction =
        separated(1.., |input: &mut &str| unary(input, atom), keyword("and")).map(Logic::And);
    separated(1.., conjunction, keyword("or")).map(Logic::Or).parse_next(input)
}

/// An atom, a negation, or a Boolean expression in brackets.
fn unary<T>(input: &mut &str, atom: &dyn Fn(&mut &str) -> ParseResult<T>) -> ParseResult<Logic<T>> {
    alt((
        (|input: &mut &str| atom(input)).map(Logic::Atom),
        preceded(keyword("not"), |input: &mut &str| unary(input, atom))
            .map(Box::new)
            .map(Logic::Not),
        delimited(token('('), |input: &mut &str| logic(input, atom), token(')')),
    ))
    .parse_next(input)
}

/// The canonical spelling of `name` in `names`.
fn find_name(names: &[Text], name: &str) -> Result<Text, Refusal> {
    Ok(names[position(name, names.iter().map(|name| &**name))?].clone())
}

impl ExpressionParser {
    pub fn new([result_names, measure_names]: [Vec<Text>; 2]) -> Self {
        Self { result_names, measure_names, last_error: RefCell::default() }
    }

    pub fn parse_goal(&self, text: &str) -> Result<Goal, Refusal> {
        self.parse_all(
            text,
            |input| self.sum(input),
            |names| messages::invalid_goal("", text, names),
        )
    }

    /// Runs `parser` on the whole of `text`. `make_syntax_error` receives the list of valid names.
    fn parse_all<T>(
        &self,
        text: &str,
        parser: impl Fn(&mut &str) -> ParseResult<T>,
        make_syntax_error: impl FnOnce(String) -> Refusal,
    ) -> Result<T, Refusal> {
        ensure!(
            text.len() <= MAX_LENGTH,
            messages::expression_too_long("", MAX_LENGTH, text.len())
        );
        let nesting = text.matches('(').count() + text.to_lowercase().matches("not").count();
        ensure!(nesting <= MAX_NESTING, messages::expression_too_deep("", MAX_NESTING, nesting));
        token(parser).parse(text).map_err(|_| {
            let error = self.last_error.take();
            error.unwrap_or_else(|| make_syntax_error(Vec::from_iter(self.list_names()).join(", ")))
        })
    }

    /// The names of the aspects, and then the ritual's own names that differ from those.
    fn list_names(&self) -> impl Iterator<Item = &str> + Clone {
        let is_not_aspect = |name: &&str| Aspect::all().all(|aspect| aspect.name() != *name);
        let own_names = self.result_names.iter().chain(&self.measure_names).map(|name| &**name);
        Aspect::all().map(|aspect| -> &str { aspect.name() }).chain(own_names.filter(is_not_aspect))
    }

    /// Converts `result` to an `Option`, and stores any error in `last_error`.
    fn record_error<T>(&self, result: Result<T, Refusal>) -> Option<T> {
        result.map_err(|error| self.last_error.replace(Some(error))).ok()
    }

    /// Resolves `name` to an aspect, or else to a result.
    fn resolve_boolean_name(&self, name: &str) -> Option<Term> {
        if let Ok(index) = position(name, Aspect::all().map(Aspect::name)) {
            return Aspect::all().nth(index).map(Term::Aspect);
        }
        if let Ok(result) = find_name(&self.result_names, name) {
            return Some(Term::Result(result));
        }
        // A measure's name is not a term, but must not be reported as unknown.
        self.record_error(position(name, self.list_names()));
        None
    }

    /// `result:NAME`, a measure compared with an integer, or the name of an aspect or a result.
    fn term(&self, input: &mut &str) -> ParseResult<Term> {
        let result = name.verify_map(|name| self.record_error(find_name(&self.result_names, name)));
        let measure = name.verify_map(|name| find_name(&self.measure_names, name).ok());
        let integer = terminated(token(dec_int), not(one_of(['.', '/', '%'])));
        alt((
            preceded((keyword("result"), ':'), result).map(Term::Result),
            (measure, operator, integer).map(|(name, operator, threshold)| Term::Measure {
                name,
                operator,
                threshold,
            }),
            terminated(name, not(one_of([':', '('])))
                .verify_map(|name| self.resolve_boolean_name(name)),
        ))
        .parse_next(input)
    }

    fn condition(&self, input: &mut &str) -> ParseResult<Condition> {
        logic(input, &|input| self.term(input)).map(Condition)
    }

    /// `mean(MEASURE)`, a condition, or a measure's name.
    fn factor(&self, input: &mut &str) -> ParseResult<Factor> {
        let argument =
            name.verify_map(|name| self.record_error(find_name(&self.measure_names, name)));
        let bare_measure = terminated(name, not(operator))
            .verify_map(|name| find_name(&self.measure_names, name).ok());
        alt((
            delimited((keyword("mean"), '('), argument, token(')')).map(Factor::Measure),
            (|input: &mut &str| self.condition(input)).map(Factor::Condition),
            bare_measure.map(Factor::Measure),
        ))
        .parse_next(input)
    }

    /// `NUMBER`, `NUMBER*FACTOR` or `FACTOR`.
    fn summand(&self, input: &mut &str) -> ParseResult<Summand> {
        let factor = |input: &mut &str| self.factor(input);
        alt((
            (number, opt(preceded(token('*'), factor)))
                .map(|(weight, factor)| Summand { weight, factor: factor.unwrap_or(Factor::One) }),
            factor.map(|factor| Summand { weight: 1.into(), factor }),
        ))
        .parse_next(input)
    }

    /// Summands, separated by signs.
    fn sum(&self, input: &mut &str) -> ParseResult<Goal> {
        let summand = |input: &mut &str| self.summand(input);
        let (first, rest): (_, Vec<_>) =
            ((optional_sign, summand), repeat(0.., (sign, summand))).parse_next(input)?;
        let apply_sign = |(sign, Summand { weight, factor }): (Fraction, Summand)| Summand {
            weight: sign * weight,
            factor,
        };
        Ok(Goal([first].into_iter().chain(rest).map(apply_sign).collect()))
    }

    /// A sum compared with a number.
    fn constraint(&self, input: &mut &str) -> ParseResult<Constraint> {
        let goal = (|input: &mut &str| self.sum(input)).with_taken();
        let threshold = (optional_sign, number).map(|(sign, number)| sign * number);
        let to_constraint = |((goal, text), operator, threshold): ((_, &str), _, _)| Constraint {
            goal_text: text.trim().into(),
            goal,
            operator,
            threshold,
        };
        let has_valid_threshold = |Constraint { goal, threshold, .. }: &Constraint| {
            !goal.is_chance()
                || self.record_error(Probability::try_from(threshold.clone())).is_some()
        };
        (goal, operator, threshold).map(to_constraint).verify(has_valid_threshold).parse_next(input)
    }
}
