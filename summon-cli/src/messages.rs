//! The key and English text of each refusal that the command itself gives.

rules_core::refusals! { "cli";
    invalid_arguments(detail): Usage = "{detail}";
    unsupported_format(command, supported, format): Usage =
        "{command} writes only {supported}, not {format}";
    no_campaign(ritual): Usage = "{ritual} has no campaign, and so no actions; omit --actions";
    too_many_labels(count, file_count): Usage =
        "is given more often than there are files: expected at most {file_count}, got {count}";
    too_many_axis_labels(count, axis_count): Usage =
        "is given more often than --vary: expected at most {axis_count}, got {count}";
    unused_seed(): Usage = "cannot be used with --dice, unless one of the dice is ?";
    lines_need_two_fields(count): Usage = "needs --vary for two fields, not {count}";
    lines_need_chart(): Usage = "changes only the chart; add --chart or --format html";
    play_from_standard_input(): Usage =
        "play reads its answers from standard input, so this must be a file, not -";
    option_with_save(option): Usage = "is a save, which takes no {option}; omit that option";
    unknown_viewer(value): Usage = "takes only \"players\" or no argument, not {value:?}";

    input_format_required(): Usage = "standard input needs --input-format toml, json or rhai";
    unknown_extension(): Usage = "its name must end in .toml or .json, or .rhai for a script";
    standard_input_reused(): Repeated =
        "standard input can be read only once; give - for at most one file";
    save_from_standard_input(): Usage =
        "means standard input, and a save that changes must be a file";
    save_exists(): Repeated = "exists already, and is not replaced; use another name";
    script_exists(): Io = "exists already, and is not replaced; use another name";
    read_only_save(): Io = "is read-only; make it writable, or use a copy";
    file_locked(): Locked = "is locked by another command; try again";
    png_too_large(pixel_count, max): OutOfRange =
        "a PNG may have at most {max} pixels, and this chart needs {pixel_count}; use .svg";
    png_failed(cause): OutOfRange = "cannot render the chart as PNG: {cause}; use .svg";

    seed_unavailable(cause): Io =
        "is required, because the system's random number generator failed: {cause}";
    input_failed(cause): Io = "cannot read the input: {cause}";
    output_failed(cause): Io = "cannot write the output: {cause}";
    line_too_long(max): OutOfRange = "a line must be under {max} bytes";
    input_ended(need, options): BadAnswer =
        "the input ended before {need}. To go on from here, add {options}";
}
