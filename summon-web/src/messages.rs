//! The key and English text of each refusal that the module itself gives.

// Only the light module refuses scripts.
#![cfg_attr(feature = "whole", allow(dead_code))]

rules_core::refusals! { "web";
    invalid_job(cause): Usage = "{cause}";
    unknown_call(call): Unknown = "there is no call named {call:?} in this module";
    no_page(call): NotApplicable = "{call} has no page; request only json";
    scripts_unsupported(): Usage = "need the whole module, and this is the light one";
}
