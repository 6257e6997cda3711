//! Runs each command in the study, and compares its output and charts with those on the page.
//! `UPDATE_STUDY=1` writes them there. This is a separate test binary because it changes the
//! working directory.

use std::{env, fs, path::Path};

#[test]
fn every_figure_and_chart_comes_from_its_command() {
    let (study_directory, working_directory) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/study"), tempfile::tempdir().unwrap());
    for file in fs::read_dir(&study_directory)
        .unwrap()
        .flatten()
        .filter(|file| file.path().extension().is_some_and(|extension| extension == "toml"))
    {
        fs::copy(file.path(), working_directory.path().join(file.file_name())).unwrap();
    }
    env::set_current_dir(working_directory.path()).unwrap();

    let (page, registry) =
        (fs::read_to_string(study_directory.join("README.md")).unwrap(), summon_cli::built_in());
    let mut sections = page.split("```console\n$ ");
    let mut generated_files = vec![("README.md".to_owned(), sections.next().unwrap().to_owned())];
    for section in sections {
        let (command, rest) = section.split_once('\n').unwrap();
        let (arguments, mut output) = (shlex::split(command).unwrap(), Vec::new());
        assert_eq!(
            summon_cli::run_with(
                &registry,
                &arguments,
                &mut &b""[..],
                &mut output,
                &mut std::io::stderr()
            ),
            0
        );
        let (output, following_text) =
            (String::from_utf8(output).unwrap(), rest.split_once("```").unwrap().1);
        generated_files[0].1 += &format!("```console\n$ {command}\n{output}```{following_text}");
        let charts = arguments.into_iter().filter(|argument| argument.ends_with(".svg"));
        generated_files
            .extend(charts.map(|chart| (chart.clone(), fs::read_to_string(chart).unwrap())));
    }

    assert_eq!(
        generated_files.len() - 1,
        page.matches(".svg)").count(),
        "each chart is made by one command"
    );
    for (name, text) in generated_files {
        if env::var_os("UPDATE_STUDY").is_some() {
            fs::write(study_directory.join(&name), &text).unwrap();
        }
        assert!(
            fs::read_to_string(study_directory.join(&name)).unwrap() == text,
            "{name} is out of date; run with UPDATE_STUDY=1"
        );
    }
}
