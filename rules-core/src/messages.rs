//! The key and English text of each refusal that the core's data types and views give.

crate::refusals! { "core";
    text_too_long(max, byte_count): OutOfRange = "may hold at most {max} bytes, not {byte_count}";
    list_too_long(max, item_count): OutOfRange = "may list at most {max} items, not {item_count}";
    not_increasing(value, previous): Invalid = "must rise, but {value} follows {previous}";
    required(): Missing = "is required";
    gm_only(): Forbidden = "only the GM may do this";
}
