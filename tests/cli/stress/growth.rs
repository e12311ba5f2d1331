//! `judge growth`.

use super::{c_problem, table};

#[test]
fn a_quadratic_solution_is_projected_past_its_limit() {
    let list = table("once", &["n", "a[n]"], &["1 <= n <= 10^6", "1 <= a <= 9"]);
    // The solution takes n^2 nanoseconds by its own clock, whatever else the core runs.
    let body =
        "long clock(void), n = read(); while (clock() < n * n / 1000 && clock() < 30000000);";
    let project = c_problem(&format!("time_limit = '300ms'\n{list}"), body, None);
    let report = project.judge(&["growth", "p", "--json"]).exits(0).json();
    // How well the fit finds an exponent is tested on given times, in `search/growth.rs`. Here the
    // projection must follow from the times that are reported, whatever they are.
    let points = report["points"].as_array().unwrap().iter();
    let points =
        Vec::from_iter(points.map(|it| ["size", "cpu_ms"].map(|key| it[key].as_f64().unwrap())));
    assert!(points.iter().all(|[size, time]| time + 0.1 >= size * size / 1e6), "{report}");
    let startup = points.iter().map(|it| it[1]).fold(f64::MAX, f64::min);
    let [size, time] = points[points.len() - 1];
    let rise = (report["projected_ms"].as_f64().unwrap() - startup) / (time - startup);
    assert!((rise.log(1e6 / size) - report["exponent"].as_f64().unwrap()).abs() < 0.02, "{report}");
    let point = &report["points"][0];
    assert!(point["size"] == 1 && point["cpu_ms"].is_f64() && point["memory_kib"].is_u64());
    let chart = project.judge(&["growth", "p"]).exits(0);
    (chart.says("-- limit").says("TLE?  p: time grows like n^")).says("at n = 1,000,000");

    project.write("solutions/p.c", super::c("if (read() > 50) abort();"));
    project.judge(&["growth", "p"]).exits(1).says("SIGABRT");
}
