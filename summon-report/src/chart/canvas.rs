//! An SVG builder that lays out from top to bottom, so that elements do not overlap. Lengths are in
//! SVG user units.

use std::fmt::{Display, Write};

use textwrap::core::display_width;

use crate::escape::escape_unsafe;

/// Narrow enough that its text can be read when a phone shrinks it to fit.
pub const WIDTH: f64 = 440.0;
pub const MARGIN: f64 = 12.0;
pub const CONTENT_WIDTH: f64 = WIDTH - 2.0 * MARGIN;
pub const FOREGROUND: &str = "#1a1a1a";
/// The ratio of the default display size to the view box.
const DISPLAY_SCALE: f64 = 1.4;

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    bold: bool,
    colour: &'static str,
}

pub const TITLE_FONT: Font = Font { size: 16.0, bold: true, colour: FOREGROUND };
pub const BOLD_FONT: Font = Font { size: 13.0, ..TITLE_FONT };
pub const BODY_FONT: Font = Font { bold: false, ..BOLD_FONT };
pub const SMALL_FONT: Font = Font { size: 12.0, bold: false, colour: "#444" };

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Font {
    pub fn with_colour(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }

    pub fn line_height(self) -> f64 {
        (self.size * 1.35).round()
    }

    /// An upper estimate of the width of `text`. The viewer picks the font, so this assumes the
    /// widest likely one.
    pub fn estimate_width(self, text: &str) -> f64 {
        let width_in_ems = |c: char| match c {
            ' ' | 'i' | 'j' | 'l' | '.' | ',' | '\'' => 0.34,
            'f' | 'r' | 't' | 'I' | '(' | ')' | '-' | ':' | ';' | '/' => 0.44,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 1.0,
            'a'..='z' | '0'..='9' => 0.64,
            '!'..='~' => 0.84,
            _ => 0.4 + 0.5 * display_width(c.encode_utf8(&mut [0; 4])) as f64,
        };
        escape_unsafe(text).chars().map(width_in_ems).sum::<f64>()
            * self.size
            * if self.bold { 1.15 } else { 1.0 }
    }

    pub fn estimate_max_width(self, texts: impl IntoIterator<Item: AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.estimate_width(text.as_ref())).fold(0.0, f64::max)
    }

    /// Splits `text` into the longest lines that fit `available_width`.
    fn wrap_text(self, text: &str, available_width: f64) -> Vec<String> {
        let text = escape_unsafe(text);
        let columns = (1..=(available_width / self.size * 2.2) as usize).rev();
        let mut candidates = columns.map(|columns| textwrap::wrap(&text, columns));
        let fitting = candidates
            .find(|lines| self.estimate_max_width(lines) <= available_width)
            .unwrap_or_default();
        fitting.into_iter().map(String::from).collect()
    }
}

pub struct Canvas {
    body: String,
    /// The top of the unused area.
    pub y: f64,
}

impl Canvas {
    pub fn new() -> Self {
        Self { body: String::new(), y: MARGIN }
    }

    pub fn add_element(&mut self, name: &str, attributes: impl Display) {
        _ = writeln!(self.body, "<{name} {attributes}/>");
    }

    pub fn draw_rectangle(&mut self, [x, y, width, height]: [f64; 4], fill: &str) {
        let geometry = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        self.add_element("rect", format_args!(r#"{geometry} fill="{fill}""#));
    }

    pub fn draw_line(&mut self, [x, y]: [f64; 2], [to_x, to_y]: [f64; 2], colour: &str) {
        self.add_element(
            "path",
            format_args!(r#"d="M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}" stroke="{colour}""#),
        );
    }

    /// Draws one line of `text`, vertically centred on `y`.
    pub fn draw_text(&mut self, text: &str, [x, y]: [f64; 2], anchor: Anchor, font: Font) {
        let (Font { size, bold, colour }, text) = (font, escape_xml(text));
        let (anchor, y) = (["start", "middle", "end"][anchor as usize], y + 0.35 * size);
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        _ = writeln!(
            self.body,
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" font-size="{size}" fill="{colour}"{weight}>{text}</text>"#
        );
    }

    /// Draws wrapped `text` below the existing content, `indent` from the left margin, and advances
    /// `y`.
    pub fn draw_paragraph(&mut self, text: &str, indent: f64, anchor: Anchor, font: Font) {
        let available_width = CONTENT_WIDTH - indent;
        for line in font.wrap_text(text, available_width) {
            let x = MARGIN + indent + available_width * f64::from(anchor as u8) / 2.0;
            self.draw_text(&line, [x, self.y + font.line_height() / 2.0], anchor, font);
            self.y += font.line_height();
        }
    }

    /// Draws `keys` in rows. `draw_swatch` takes a key's index and the midpoint of its swatch's
    /// left edge.
    pub fn draw_legend(
        &mut self,
        keys: &[&str],
        swatch_width: f64,
        draw_swatch: impl Fn(&mut Self, usize, [f64; 2]),
    ) {
        let (mut x, indent) = (MARGIN, swatch_width + 5.0);
        for (index, key) in keys.iter().enumerate() {
            let width = indent + SMALL_FONT.estimate_width(key);
            if x > MARGIN && x + width > MARGIN + CONTENT_WIDTH {
                (x, self.y) = (MARGIN, self.y + SMALL_FONT.line_height());
            }
            let middle = self.y + SMALL_FONT.line_height() / 2.0;
            draw_swatch(self, index, [x, middle]);
            if width > CONTENT_WIDTH {
                self.draw_paragraph(key, indent, Anchor::Start, SMALL_FONT);
                continue;
            }
            self.draw_text(key, [x + indent, middle], Anchor::Start, SMALL_FONT);
            x += width + 10.0;
        }
        self.y += if x > MARGIN { SMALL_FONT.line_height() } else { 0.0 } + 6.0;
    }

    /// Returns the complete SVG document.
    pub fn finish(self, title: &str) -> String {
        let (height, title, body) = ((self.y + MARGIN).ceil(), escape_xml(title), self.body);
        let (display_width, display_height) = (WIDTH * DISPLAY_SCALE, height * DISPLAY_SCALE);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{display_width:.0}" height="{display_height:.0}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="'DejaVu Sans', Verdana, sans-serif">
<title>{title}</title>
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
{body}</svg>
"##
        )
    }
}

fn escape_xml(text: &str) -> String {
    html_escape::encode_text(&escape_unsafe(text)).into_owned()
}
