mod documents;
mod robustness;
mod rules;
mod summary;

/// A page with this story and Input section. In a sample, ` / ` parts the lines, and ` => ` the
/// input from an answer that matters.
fn page(story: &str, input: &str, samples: &[&str]) -> String {
    page_with_output(story, (input, "Print it."), samples)
}

fn page_with_output(story: &str, (input, output): (&str, &str), samples: &[&str]) -> String {
    let mut page = match input {
        "" => String::new(),
        _ => format!("A task\n\n{story}\n\nInput\n\n{input}\n\nOutput\n\n{output}\n"),
    };
    for (number, sample) in (1..).zip(samples) {
        let sample = sample.replace(" / ", "\n");
        let (input, answer) = sample.split_once(" => ").unwrap_or((&sample, "0"));
        page += &format!("\nSample Input {number}\n```\n{input}\n```\n");
        page += &format!("Sample Output {number}\n```\n{answer}\n```\n");
    }
    page
}
