//! Draws each job's ratio to its fastest peer as a bar.

use std::fmt::Write;

pub struct Bar {
    pub job: &'static str,
    pub peer: &'static str,
    pub ratio: f64,
}

const WIDTH: f64 = 720.0;
const TOP: usize = 56;
const ROW: usize = 26;
/// The room for a job's name, and for the figure after its bar.
const LEFT: f64 = 110.0;
const RIGHT: f64 = 170.0;

pub fn svg(bars: &[Bar]) -> String {
    let scale = (WIDTH - LEFT - RIGHT) / bars.iter().map(|bar| bar.ratio).fold(1.0, f64::max);
    let (bottom, level) = (TOP + ROW * bars.len(), LEFT + scale);
    let mut rows = String::new();
    for (index, Bar { job, peer, ratio }) in bars.iter().enumerate() {
        let (top, length) = (TOP + ROW * index, ratio * scale);
        let (name, figure, text) = (LEFT - 8.0, LEFT + length.max(scale) + 8.0, top + 14);
        _ = writeln!(
            rows,
            r##"<text x="{name}" y="{text}" text-anchor="end">{job}</text>
<rect x="{LEFT}" y="{top}" width="{length:.0}" height="18" fill="#3b7dd8"/>
<text x="{figure:.0}" y="{text}">{ratio:.1}× <tspan fill="#667">{peer}</tspan></text>"##
        );
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {}" font-family="sans-serif" font-size="14">
<rect width="100%" height="100%" fill="#fff"/>
<text x="{LEFT}" y="22" font-weight="bold">How many times as fast as the fastest peer</text>
<text x="{level:.0}" y="{}" text-anchor="middle" fill="#667">1×</text>
{rows}<path d="M{level:.0} {} V{bottom}" stroke="#223" stroke-dasharray="3"/>
</svg>
"##,
        bottom + 8,
        TOP - 10,
        TOP - 6,
    )
}
