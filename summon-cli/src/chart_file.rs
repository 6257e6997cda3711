//! Writes a chart to an SVG or PNG file.

use std::{fmt::Display, path::Path};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};
use rules_core::Refusal;

use crate::{files, messages};

/// PNG pixels per SVG pixel. At 2, the image is sharp on a high-density screen.
const PNG_SCALE: f32 = 2.0;
const MAX_PIXEL_COUNT: f32 = 50e6;

/// Writes `svg` to `path`, converted to PNG if that is its extension.
pub fn write_chart(svg: &str, path: &Path) -> Result<(), Refusal> {
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    let bytes = if is_png {
        render_png(svg).map_err(|error| error.at(path.display()))?
    } else {
        svg.into()
    };
    files::write_file(path, &bytes).map_err(|error| files::to_refusal(path, error))
}

fn render_png(svg: &str) -> Result<Vec<u8>, Refusal> {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(dejavu::sans::regular().into());
    fonts.load_font_data(dejavu::sans::bold().into());
    // System fonts supply the glyphs that DejaVu lacks.
    fonts.load_system_fonts();
    let font = usvg::FontdbResolver::new(|| fonts);
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    let tree =
        usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(to_refusal)?;
    let (width, height) = (tree.size().width() * PNG_SCALE, tree.size().height() * PNG_SCALE);
    let pixel_count = width * height;
    let pixmap = (pixel_count <= MAX_PIXEL_COUNT).then(|| Pixmap::new(width as u32, height as u32));
    let mut pixmap = pixmap
        .flatten()
        .ok_or_else(|| messages::png_too_large("", pixel_count, MAX_PIXEL_COUNT))?;
    resvg::render(&tree, Transform::from_scale(PNG_SCALE, PNG_SCALE), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(to_refusal)
}

fn to_refusal(error: impl Display) -> Refusal {
    messages::png_failed("", error)
}
