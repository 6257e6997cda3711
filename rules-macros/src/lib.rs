#![doc = include_str!("../README.md")]

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Data, DeriveInput, Field, Path, parse_macro_input, parse_quote};

/// Makes `derive(JsonSchema)` describe each field of type `T` by the type `map_type!(T)`, where
/// `map_type` is this attribute's argument.
///
/// schemars takes such a type only as a string literal, which `macro_rules!` cannot build.
#[proc_macro_attribute]
pub fn map_schema_types(
    argument: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    let map_type = parse_macro_input!(argument as Path);
    let mut item = parse_macro_input!(item as DeriveInput);
    let fields: Vec<&mut Field> = match &mut item.data {
        Data::Struct(data) => data.fields.iter_mut().collect(),
        Data::Enum(data) => {
            data.variants.iter_mut().flat_map(|variant| &mut variant.fields).collect()
        }
        Data::Union(_) => Vec::new(),
    };
    let mut aliases = TokenStream::new();
    for (index, field) in fields.into_iter().filter(|field| !has_schema(field)).enumerate() {
        let alias = format_ident!("__{}Schema{index}", item.ident);
        let (alias_name, field_type) = (alias.to_string(), &field.ty);
        aliases.extend(quote! {
            #[allow(non_camel_case_types)]
            type #alias = #map_type!(#field_type);
        });
        field.attrs.push(parse_quote!(#[schemars(with = #alias_name)]));
    }
    quote!(#item #aliases).into()
}

/// Whether `field` is known to have a schema: an attribute names one, or its type is recursive
/// through `Self`, which an alias could not name.
fn has_schema(field: &Field) -> bool {
    let names_schema = |tokens: TokenStream| {
        contains_identifier(tokens.clone(), &["schemars"])
            && contains_identifier(tokens, &["with", "schema_with"])
    };
    field.attrs.iter().map(ToTokens::to_token_stream).any(names_schema)
        || contains_identifier(field.ty.to_token_stream(), &["Self"])
}

/// Whether any of `names` occurs in `tokens`, at any depth.
fn contains_identifier(tokens: TokenStream, names: &[&str]) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(identifier) => names.iter().any(|name| identifier == name),
        TokenTree::Group(group) => contains_identifier(group.stream(), names),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}
