//! Keyed message templates, from which the English text of a refusal is made.

use alloc::string::String;

use crate::{Code, text::quoted};

/// One kind of [`Refusal`](crate::Refusal): its stable key, its code and its English template.
/// [`refusals!`](crate::refusals) declares these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message {
    /// The stable key, such as `psy.sacrifice_too_large`.
    pub key: &'static str,
    /// The code of each refusal of this kind.
    pub code: Code,
    /// The English text. `{name}` stands for an argument, and `{name:?}` for one in quotes.
    pub template: &'static str,
    /// The name of each argument.
    pub parameters: &'static [&'static str],
}

/// Fills in the placeholders of `template`, which may be a translation of a [`Message`]'s.
///
/// `{{` and `}}` stand for braces. A placeholder for which `get_argument` gives `None` is kept.
///
/// ```
/// use rules_engine::{Refusal, template::format_template};
///
/// let refusal = Refusal::check_range("charisma", 19, 3..=18).unwrap_err();
/// let german = format_template("{min} bis {max}, nicht {value}", |name| refusal.argument(name));
/// assert_eq!(german, "3 bis 18, nicht 19");
/// ```
pub fn format_template<'a>(
    template: &str,
    get_argument: impl Fn(&str) -> Option<&'a str>,
) -> String {
    let (mut text, mut rest) = (String::new(), template);
    while let Some(start) = rest.find(['{', '}']) {
        text.push_str(&rest[..start]);
        rest = &rest[start..];
        let is_escape = rest.starts_with("{{") || rest.starts_with("}}");
        let placeholder = rest.strip_prefix('{').and_then(|inner| inner.split_once('}'));
        let filled = placeholder.filter(|_| !is_escape).and_then(|(name, after)| {
            let value = match name.strip_suffix(":?") {
                Some(name) => quoted(get_argument(name)?),
                None => get_argument(name)?.into(),
            };
            Some((value, after))
        });
        let brace = || (rest[..1].into(), &rest[1 + usize::from(is_escape)..]);
        let (value, after) = filled.unwrap_or_else(brace);
        text.push_str(&value);
        rest = after;
    }
    text + rest
}

/// Declares a crate's refusals in one place, each with a stable key and named arguments.
///
/// Each entry becomes a function that takes the field at fault and then its arguments. Its key is
/// the prefix, a dot and the function's name. `MESSAGES` lists every entry. A placeholder that is
/// not an argument, or an argument that the text does not use, is a compile error.
///
/// ```
/// use rules_engine::{Refusal, ensure};
///
/// rules_engine::refusals! { "witch";
///     even_candle_count(count): Forbidden = "must be odd, not {count}";
/// }
///
/// fn light_candles(count: i32) -> Result<(), Refusal> {
///     ensure!(count % 2 == 1, even_candle_count("candles", count));
///     Ok(())
/// }
///
/// let refusal = light_candles(4).unwrap_err();
/// assert_eq!(refusal.to_string(), "candles: must be odd, not 4");
/// assert_eq!((refusal.key(), refusal.argument("count")), (MESSAGES[0].key, Some("4")));
/// assert_eq!(refusal.key(), "witch.even_candle_count");
/// ```
#[macro_export]
macro_rules! refusals {
    ($prefix:literal; $($name:ident($($parameter:ident),*): $code:ident = $template:literal;)*) => {
        /// The key, code and English template of each refusal that is declared here.
        pub const MESSAGES: &[$crate::template::Message] =
            &[$($crate::refusals!(@message $prefix $name($($parameter),*) $code $template)),*];

        $(
            #[cold]
            #[allow(clippy::too_many_arguments)]
            pub(crate) fn $name(
                field: &str,
                $($parameter: impl ::core::fmt::Display),*
            ) -> $crate::Refusal {
                // This is never called. It makes the compiler check the template's placeholders.
                const _: fn() = || _ = ::core::format_args!($template, $($parameter = ""),*);
                const MESSAGE: &$crate::template::Message =
                    &$crate::refusals!(@message $prefix $name($($parameter),*) $code $template);
                $crate::Refusal::from_message(MESSAGE, field, &[$(&$parameter),*])
            }
        )*
    };
    (@message $prefix:literal $name:ident($($parameter:ident),*) $code:ident $template:literal) => {
        $crate::template::Message {
            key: ::core::concat!($prefix, ".", ::core::stringify!($name)),
            code: $crate::Code::$code,
            template: $template,
            parameters: &[$(::core::stringify!($parameter)),*],
        }
    };
}
