//! The blocks and sections that each kind of source gives.

use proptest::prelude::*;

use crate::statement::document::{Block, Exponents};
use crate::statement::excess::Excess;
use crate::statement::inline::{Style, is_mark};
use crate::statement::{documents, paste, plain};

/// A line for each block that is no heading: its section's role, its kind and its texts.
pub fn outline(text: &str) -> String {
    let mut outline = String::new();
    for section in &documents(text).unwrap()[0].sections {
        for block in &section.blocks {
            let (kind, texts) = match block {
                Block::Heading(_) => continue,
                Block::Preformatted(listing) => ("lines", listing.lines()),
                Block::List(items) => ("list", items.clone()),
                Block::Table(rows) => ("table", rows.concat()),
                Block::Paragraph(text) | Block::Formula(text) => ("text", vec![text.clone()]),
            };
            let texts = Vec::from_iter(texts.iter().map(|text| text.as_str())).join(" / ");
            outline += &format!("{:?} {kind}: {texts}\n", section.role);
        }
    }
    outline
}

#[test]
fn every_spelling_of_a_formula_gives_one_notation() {
    for (source, plain) in [
        (r"$1\le N\leq 2\times10^{5}$", "1<= N<= 2*10^5"),
        (r"$$$a_{i + 1} \ne a_ib_i$$$", "a_{i+1} != a_i b_i"),
        (r"\(x \le 1000\,000\)", "x <= 1000 000"),
        (r"$\frac{n(n-1)}{2}$, $\lfloor\frac n2\rfloor$", "(n(n-1))/2, floor(n/2)"),
        (r"$\sum\limits_{i=1}^n \mathrm{len}_i$", "sum_{i=1}^n len_i"),
        ("1≤𝑛≤10⁵，aᵢ ≠ 10⁻⁶", "1<=n<=10^5,a_i != 10^{-6}"),
        ("n ≤ 200\u{2009}000", "n <= 200 000"),
        (r"costs \$5, or $6", "costs $5, or $6"),
    ] {
        assert_eq!(plain::text(source).as_str(), plain);
    }
    let text = plain::text(r"a $b$ $\texttt{×}$");
    let styles = [0, 2, 4].map(|at| text.style_at(at));
    assert_eq!(styles, [None, Some(Style::Formula), Some(Style::Literal)]);
    assert_eq!(text.as_str(), "a b ×");
}

#[test]
fn html_markdown_and_a_copy_give_the_same_sections() {
    let html = "<h3>Constraints</h3><ul><li><var>1\\leq N\\leq10^5</var><li><i>A<sub>i</sub></i>&ne;0</ul>\
        <h3>Partial Score</h3><p>N&le;200\
        <h3>Input</h3><pre><var>N</var>\n<var>A_1</var> <var>\\ldots</var> <var>A_N</var></pre>";
    let markdown = "## Constraints\n- $1\\le N\\le10^5$\n* $A_i\\ne0$\n\n## Subtasks\n\nN≤200\n\
        ## Input\n> $N$\n> $A_1$ $\\dots$ $A_N$\n";
    let copy = "Constraints\n1≤N≤10 \n5\n \nA \ni\n\u{200b}\n \n\u{e020}\n=0\nPartial Score\nN≤200\n\
        Input\nN\nA \n1\n\u{200b}\n  \n… \nA \nN\n\u{200b}\n \n";
    let rest = "Scoringtext:N<=200\nInputlines:N/A_1...A_N\n";
    let listed = format!("Constraintslist:1<=N<=10^5/A_i!=0\n{rest}");
    assert_eq!(outline(html).replace(' ', ""), listed);
    assert_eq!(outline(markdown).replace(' ', ""), listed);
    let unlisted = format!("Constraintstext:1<=N<=10^5\nConstraintstext:A_i!=0\n{rest}");
    assert_eq!(outline(copy).replace(' ', ""), unlisted);
}

#[test]
fn a_drawn_formula_is_read_once() {
    let mathml = "<math><msup><mn>10</mn><mn>5</mn></msup></math>";
    for source in [
        format!("<p>Up to <span class=MathJax><nobr>105</nobr>{mathml}</span><script type='math/tex'>10^5</script> items.</p>"),
        format!("<p>Up to <mjx-container><mjx-c>?</mjx-c>{mathml}</mjx-container> items.</p>"),
        "<p>Up to <mjx-container class=MathJax><mjx-math data-latex='10^5'><mjx-mn data-latex=10>\
         </mjx-mn></mjx-math></mjx-container> items.</p>".into(),
        "<p>Up to <span class=MathJax><nobr>105</nobr></span><script type='math/tex'>10^5</script> items.</p>".into(),
        "<p>Up to <span class=katex><math><mn>1</mn><annotation encoding='application/x-tex'>10^5\
         </annotation></math><span class=katex-html>105</span></span> items.</p>".into(),
        "<p>Up to <span class='math inline'>10^{5}</span> items.</p>".into(),
        "Up to \n10\n5\n10 \n5\n  items.\n𝑛\nn".into(),
    ] {
        assert!(outline(&source).starts_with("Legend text: Up to 10^5 items.\n"), "{}", outline(&source));
    }
}

#[test]
fn a_copy_that_flattens_scripts_is_marked() {
    let copy = "Input\nThe first line holds n\n(1≤n≤105\n) and the size k\n.\nOutput\nOne number.";
    assert!(
        outline(copy)
            .starts_with("Input text: The first line holds n (1<=n<=105) and the size k.\n")
    );
    assert_eq!(documents(copy).unwrap()[0].exponents, Exponents::Lost);
    assert_eq!(documents(&copy.replace("105", "10^5")).unwrap()[0].exponents, Exponents::MaybeLost);
}

#[test]
fn an_editorial_is_no_part_of_the_problem() {
    let text =
        "Input\nN (2 <= N).\nSample Input\n3\nSample Output\n1\n\nSolution\nFor 2 < k it fails.";
    assert_eq!(outline(text), "Input text: N (2 <= N).\nOther text: For 2 < k it fails.\n");
}

#[test]
fn a_table_keeps_its_cells() {
    let table = "Legend table: id / bound / 1 / |s|<=5\n";
    assert_eq!(outline("| id | bound |\n|:-:|--|\n| 1 | $|s|\\le5$ |"), table);
    assert_eq!(outline("<table><tr><th>id<th>bound<tr><td>1<td>|s|&le;5</table>"), table);
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    for (open, close) in
        [("<div><sub><var>", "</div>"), ("<table><tr><td>", "</table>"), ("\\frac{_{", "$")]
    {
        let text = format!("<p>${}end{close}</p>", open.repeat(150));
        assert!(outline(&text).contains("end"), "{open}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn any_jumble_gives_spans_inside_their_text(
        text in r"(<p>|</p>|<var>|<sub>|</sub>|<code>|<pre>|<li>|<td>|\$|`|\\frac|\\verb|\{|\}|\^|_|\[|\]\(|\|| \n|\n|\u{200b}|\u{e000}|𝑛|1 000|\PC){0,24}"
    ) {
        let documents = documents(&text).unwrap();
        let blocks = documents.iter().flat_map(|it| &it.sections).flat_map(|it| &it.blocks);
        for text in blocks.flat_map(Block::texts) {
            prop_assert!(!text.contains(is_mark) && !text.contains('\n') && !text.contains("  "));
            prop_assert!(text.spans().iter().all(|(range, _)| text.get(range.clone()).is_some()));
        }
    }
}

#[test]
fn cells_are_parted_where_the_layout_ends() {
    let text = "Input\nThree lines.\nSample Input 1\tSample Output 1\n2\n\n5\n6\n11";
    let documents = paste::read(text, &|_, rows| Some(rows.len() - 1)).unwrap();
    let sample = &documents[0].samples[0];
    assert_eq!((&*sample.input, sample.answer.as_deref()), ("2\n\n5\n6\n", Some("11\n")));
}

#[test]
fn only_a_sample_may_have_very_many_lines() {
    let sample =
        |input: &str| format!("Sample Input\n```\n{input}```\nSample Output\n```\n1\n```\n");
    let (many, small) = ("7\n".repeat(100_000), sample("7\n"));
    assert_eq!(documents(&sample(&many)).unwrap()[0].samples[0].input, many);
    let listings = "<h2>Sample Input</h2><pre>7</pre><h2>Sample Output</h2><pre>1</pre>";
    for (page, excess) in [
        (many.repeat(4), Excess::Lines),
        ("<p>a</p>".repeat(300_001), Excess::Elements),
        (format!("{many}{small}"), Excess::ProseLines),
        ("|a".repeat(100_000), Excess::ProseLines),
        (format!("{small}{many}"), Excess::ProseLines),
        (format!("<pre>{many}</pre>{listings}"), Excess::ProseLines),
    ] {
        assert_eq!(documents(&page).err(), Some(excess));
    }
}
