//! Formulas that KaTeX or MathJax has drawn, and MathML.

use super::tree::Element;
use crate::statement::tex;

/// DMOJ gives these to the image of a formula, or to an element around it.
const IMAGE_CLASSES: [&str; 3] = ["inline-math", "display-math", "tex-image"];
/// Parts of the addresses of services that draw formulas.
const DRAWING_SERVICES: [&str; 4] = ["equation?", "latex", "mathoid", "tex.cgi"];

/// The formula that `element` shows, in the plain notation, if it is the outside of one.
/// A drawn formula keeps its source or its MathML for screen readers.
pub fn formula(element: &Element) -> Option<String> {
    let is_drawn = element.name == "mjx-container"
        || element.has_class(&["katex", "MathJax", "MathJax_SVG", "MathJax_CHTML"]);
    let math = match &*element.name {
        "math" => element,
        _ if is_drawn => match element.find(&|it| it.name == "math") {
            Some(math) => math,
            // MathJax 4 keeps no MathML, but has each part's TeX in an attribute.
            None => {
                let whole = element.find(&|it| it.attribute("data-latex").is_some())?;
                return whole.attribute("data-latex").map(tex::to_plain);
            }
        },
        _ if element.name == "img" || element.has_class(&IMAGE_CLASSES) => {
            return image_source(element).map(tex::to_plain);
        }
        // Sites that draw formulas with a script of their own mark the TeX with this class.
        _ if element.has_class(&["math"]) && element.elements().next().is_none() => {
            let source = element.text();
            let inside = |open, close| source.trim().strip_prefix(open)?.strip_suffix(close);
            let inside = inside("\\(", "\\)").or(inside("\\[", "\\]"));
            return Some(tex::to_plain(inside.unwrap_or(&source)));
        }
        _ => return None,
    };
    let source = math.find(&|it| it.attribute("encoding") == Some("application/x-tex"));
    Some(source.map_or_else(|| mathml(math), |source| tex::to_plain(&source.text())))
}

/// The TeX that the image of a formula has as its alternative text.
fn image_source(element: &Element) -> Option<&str> {
    let image = element.find(&|it| it.name == "img").unwrap_or(element);
    let (source, address) = (image.attribute("alt")?, image.attribute("src").unwrap_or(""));
    let is_formula = element.has_class(&IMAGE_CLASSES)
        || element.has_class(&["tex", "latex", "math", "tex-formula"])
        || DRAWING_SERVICES.iter().any(|it| address.contains(it))
        || source.contains("\\le");
    Some(source.trim_matches(['$', '~', ' '])).filter(|it| is_formula && !it.is_empty())
}

/// Whether `element` is the source that MathJax 2 keeps behind a drawn formula.
pub fn is_source(element: &Element) -> bool {
    let kind = element.attribute("type").unwrap_or("");
    element.name == "script" && kind.starts_with("math/tex")
}

fn mathml(element: &Element) -> String {
    let parts: Vec<String> = element.elements().map(mathml).collect();
    match (&*element.name, &parts[..]) {
        ("annotation" | "annotation-xml", _) => String::new(),
        ("mspace", _) => " ".into(),
        (_, []) => element.text(),
        ("msub" | "munder", [base, below]) => base.clone() + &tex::script('_', below),
        ("msup", [base, above]) => base.clone() + &tex::script('^', above),
        ("msubsup" | "munderover", [base, below, above]) => {
            base.clone() + &tex::script('_', below) + &tex::script('^', above)
        }
        ("mfrac", [above, below]) => tex::fraction(above, below),
        ("msqrt", _) => format!("sqrt({})", parts.concat()),
        _ => parts.iter().fold(String::new(), |all, part| {
            // `a_i` and then `b` must not become `a_ib`.
            let ends_in_script = all.chars().rev().take(2).any(|c| "_^".contains(c));
            let is_apart = ends_in_script && part.starts_with(char::is_alphanumeric);
            all + if is_apart { " " } else { "" } + part
        }),
    }
}
