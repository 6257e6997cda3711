//! The key and English text of each refusal that this crate gives.

rules_core::refusals! { "report";
    no_csv_table(): NotApplicable = "there is no table for csv; use text, json, markdown or html";
    view_needs_measure(plot): NotApplicable =
        "needs a measure to be plotted, not {plot}; set plot to the name of a measure";
    too_many_lines(max, count): OutOfRange = "a chart can hold {max} lines at most, not {count}";
}
