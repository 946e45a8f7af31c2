//! The parts that our small plots are made of.

pub(crate) const INK: &str = "#222";
pub(crate) const BLUE: &str = "#2b6cb0";

pub(crate) fn svg(width: f64, height: f64, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         font-family=\"sans-serif\" font-size=\"13\" fill=\"{INK}\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
         <text x=\"12\" y=\"24\" font-weight=\"bold\">{}</text>\n{body}</svg>\n",
        escape(title)
    )
}

pub(crate) fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let (y, words) = (y + 4.5, escape(words));
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{words}</text>\n")
}

pub(crate) fn rectangle(x: f64, y: f64, width: f64, height: f64, colour: &str) -> String {
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{colour}\"/>\n"
    )
}

pub(crate) fn line(points: impl Iterator<Item = (f64, f64)>) -> String {
    let points: String = points.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
    format!(
        "<polyline points=\"{points}\" fill=\"none\" stroke=\"{BLUE}\" stroke-width=\"1.5\"/>\n"
    )
}

fn escape(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
