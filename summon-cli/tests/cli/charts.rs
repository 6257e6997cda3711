//! Each kind of chart, laid out with a real font.

use resvg::usvg::{self, Node, Rect};

use crate::Sandbox;

fn collect_labels(group: &usvg::Group, labels: &mut Vec<(String, Rect)>) {
    for node in group.children() {
        match node {
            Node::Group(inner) => collect_labels(inner, labels),
            Node::Text(text) => {
                let content = text.chunks().iter().map(|chunk| chunk.text()).collect();
                let bounds = text
                    .flattened()
                    .bounding_box()
                    .and_then(|rect| rect.transform(text.abs_transform()));
                labels.extend(bounds.map(|bounds| (content, bounds)));
            }
            _ => {}
        }
    }
}

#[test]
fn labels_do_not_overlap_or_overflow() {
    let (sandbox, mut fonts) = (Sandbox::new(), usvg::fontdb::Database::new());
    fonts.load_font_data(dejavu::sans::regular().into());
    fonts.load_font_data(dejavu::sans::bold().into());
    let (options, font) = (usvg::Options::default(), usvg::FontdbResolver::new(|| fonts));
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    for line in [
        "compare",
        "compare psy tde --label WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW --title A~title~that~is~much~too~long~to~stand~on~one~line~of~a~chart",
        "odds tde --plot outcomes",
        "odds runequest --plot pow_damage --view at-least",
        "sweep tde --vary summoner.skill_rating=0..24",
        "sweep psy tde runequest stormbringer --vary plan.modifier=-10..10 --plot control --plot loose",
        "sweep runequest --vary summoner.pow=10..29 --vary demon.rank=1..4 --lines",
        "sweep tde --vary summoner.skill_rating=0..24 --vary plan.modifier=-5..5",
        "career stormbringer --rites 12 --runs 200 --seed 1 --release",
    ] {
        sandbox.run_ok(&format!("{line} --chart chart.svg"));
        let tree = usvg::Tree::from_str(&sandbox.read("chart.svg"), &options, &resolvers).unwrap();
        let (mut labels, size) = (Vec::new(), tree.size());
        collect_labels(tree.root(), &mut labels);
        assert!(labels.len() > 5, "{line}");
        for (index, (content, rect)) in labels.iter().enumerate() {
            let is_inside = rect.left() > 0.0
                && rect.top() > 0.0
                && rect.right() < size.width()
                && rect.bottom() < size.height();
            assert!(is_inside, "{line}: {content}");
            for (other, other_bounds) in &labels[..index] {
                assert!(rect.intersect(other_bounds).is_none(), "{line}: {content} and {other}");
            }
        }
    }
}

#[test]
fn chart_labels_small_chances_and_renders_as_png() {
    let sandbox = Sandbox::new();
    sandbox.run_ok("odds tde --chart chart.svg");
    // Lasting harm is 87 in 80,000.
    assert!(sandbox.read("chart.svg").contains("lasting\u{a0}harm\u{a0}0.1%"));
    sandbox.run_ok("odds tde --chart chart.PNG");
    let pixmap =
        resvg::tiny_skia::Pixmap::load_png(sandbox.directory.path().join("chart.PNG")).unwrap();
    assert!(pixmap.pixels().iter().filter(|pixel| pixel.red() < 64).count() > 1000);
}
