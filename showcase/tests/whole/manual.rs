//! The manual and the example scenarios agree with the code.

use std::fs;

use rules_core::runtime::Input;

fn read_page(name: &str) -> String {
    fs::read_to_string(format!("{}/../docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_games_page_lists_its_rulings() {
    for entry in summon_cli::built_in().rituals() {
        let page = read_page(entry.about.id.split('-').next().unwrap());
        for ruling in entry.about.rulings {
            let row = format!("| {} | {} | {} |", ruling.id, ruling.provenance, ruling.rule);
            assert!(page.contains(&row), "docs for {} lack: {row}", entry.about.id);
        }
    }
}

#[test]
fn each_ritual_has_its_own_title_rulings_and_example() {
    let registry = summon_cli::built_in();
    for (index, about) in registry.rituals().iter().map(|entry| entry.about).enumerate() {
        let earlier = &registry.rituals()[..index];
        assert!(
            earlier
                .iter()
                .all(|other| other.about.title != about.title
                    && other.about.rulings != about.rulings)
        );
        assert_eq!(
            registry.prepare(&Input::from_toml(about.example).unwrap()).unwrap().about(),
            about
        );
    }
}

#[test]
fn the_guide_shows_the_whole_plugin() {
    assert!(read_page("plugins").contains(include_str!("../../examples/moonwell.rs")));
}

/// A default is shown as `# field = value`, and a field with none as `# field: words`.
#[test]
fn each_example_shows_every_field_with_its_default() {
    let registry = summon_cli::built_in();
    for entry in registry.rituals() {
        let (example, schema) = (entry.about.example, entry.schema());
        let uncommented =
            Vec::from_iter(example.lines().map(|line| match line.strip_prefix("# ") {
                Some(rest) if rest.split(' ').nth(1) == Some("=") => rest,
                _ => line,
            }));
        let normalize =
            |text: &str| registry.prepare(&Input::from_toml(text).unwrap()).unwrap().scenario();
        assert_eq!(normalize(&uncommented.join("\n")), normalize(example));

        for section in ["summoner", "demon", "plan", "rulings"] {
            let section_text =
                example.split("\n[").find(|part| part.starts_with(section)).unwrap_or("");
            for field in schema["properties"][section]["properties"]
                .as_object()
                .into_iter()
                .flat_map(|fields| fields.keys())
            {
                let forms =
                    [format!("\n{field} = "), format!("\n# {field} = "), format!("\n# {field}: ")];
                assert!(
                    forms.iter().any(|form| section_text.contains(form)),
                    "{} lacks {section}.{field}",
                    entry.about.id
                );
            }
        }
    }
}
