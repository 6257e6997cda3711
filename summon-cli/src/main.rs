//! The `summon` command, with the five built-in rulesets.

fn main() -> std::process::ExitCode {
    summon_cli::run(&summon_cli::built_in())
}
