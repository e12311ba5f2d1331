//! Crates that need cargo. A folder stands in for the registry.

use super::{counted, pack, seven};
use crate::support::{Outcome, Project};

const USES_PROCONIO: &str = "fn main() { let num = proconio::seven!(); println!(\"{num}\"); }\n";

fn with_registry(config: &str) -> Project {
    let project = seven(config, "rs", USES_PROCONIO);
    let manifest = "[package]\nname = 'proconio'\nversion = '0.5.0'\nedition = '2021'\n[features]\nderive = []";
    project
        .write(".cargo/config.toml", "[source.crates-io]\nreplace-with = 'here'\n[source.here]\ndirectory = 'registry'")
        .write("registry/proconio/Cargo.toml", manifest)
        .write("registry/proconio/.cargo-checksum.json", r#"{"files": {}}"#)
        .write("registry/proconio/src/lib.rs", "pub fn get() -> u8 { 7 }\n#[macro_export] macro_rules! seven { () => { $crate::get() } }");
    project
}

#[test]
fn a_standard_module_that_a_macro_names_is_no_crate() {
    let solution = "macro_rules! seven { () => { num::Wrapping(7) } }\n\
                    fn main() { use std::*; println!(\"{}\", seven!()); }\n";
    let project = with_registry("");
    project.write("solutions/p.rs", solution);
    pack(&project, &[]).exits(0);
    assert_eq!(project.read("submissions/p.rs"), solution);
}

#[test]
fn a_provided_crate_is_built_once_and_linked() {
    let libraries = "[libraries]\nalgo = 'algo.rs'\nproconio = { version = '0.4' }";
    let project = with_registry(&format!("judge = 'atcoder'\n{libraries}"));
    counted(&project, &["pack", "p"])
        .0
        .exits(0)
        .says("provided by AtCoder: proconio")
        .says("`proconio` 0.5.0, so that is linked in place of `proconio` 0.4");
    assert_eq!(project.read("submissions/p.rs"), USES_PROCONIO);
    project.write("algo.rs", "pub use proconio::get;");
    project.write("solutions/p.rs", "fn main() { println!(\"{}\", algo::get()); }");
    let (outcome, calls) = counted(&project, &["run", "p"]);
    outcome.exits(0);
    assert_eq!(calls, [1, 0]);
    project.write("judge.toml", libraries.replace("0.4", "^0.5.0"));
    pack(&project, &["--judge", "yukicoder"])
        .exits(0)
        .never_says("in place of")
        .says("unverified that yukicoder provides `proconio`");
}

#[test]
fn the_users_cargo_settings_do_not_reach_a_provided_crate() {
    let project = with_registry("judge = 'atcoder'");
    let config = project.read(".cargo/config.toml") + "\n[profile.release]\npanic = 'abort'";
    project.write(".cargo/config.toml", config);
    let mut command = project.command(&["run", "p"]);
    command.envs([
        ("RUSTFLAGS", "-Cpanic=abort"),
        ("CARGO_BUILD_TARGET", "wasm32-unknown-unknown"),
        ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "0"),
    ]);
    Outcome::from(command.output().unwrap()).exits(0);
}

#[test]
fn a_judge_that_lacks_a_crate_gets_it_bundled() {
    let project = with_registry("judge = 'codeforces'");
    counted(&project, &["pack", "p"]).0.exits(0).says("not known to provide `proconio` 0.5.0");
    assert!(project.read("submissions/p.rs").contains("pub mod proconio"));
    assert_eq!(counted(&project, &["run", "p"]).1, [0, 0]);

    project.write("judge.toml", "[libraries]\nproconio = { version = '0.5' }");
    pack(&project, &[]).exits(0).says("B  proconio").never_says("not known");
    project.write("judge.toml", "[libraries]\nproconio = { version = '9' }");
    pack(&project, &[]).exits(2).says("cargo cannot resolve library `proconio`");
}

#[test]
fn two_libraries_share_one_version_of_a_crate() {
    let libraries = "[libraries]\nbase = { version = '=0.1.0' }\nuser = { version = '1' }";
    let project = with_registry(libraries);
    let (base, user) = ("pub struct N(pub u8);", "pub const N: base::N = base::N(7);");
    for (name, version, rest, code) in [
        ("base", "0.1.0", "", base),
        ("base", "0.1.1", "", base),
        ("user", "1.0.0", "[dependencies]\nbase = '0.1'", user),
    ] {
        let manifest =
            format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2021'\n{rest}");
        let path = |file| format!("registry/{name}-{version}/{file}");
        project
            .write(&path("Cargo.toml"), manifest)
            .write(&path(".cargo-checksum.json"), r#"{"files": {}}"#)
            .write(&path("src/lib.rs"), code);
    }
    let solution = "fn main() { let base::N(n) = user::N; println!(\"{n}\"); }";
    pack(project.write("solutions/p.rs", solution), &["-o", "-"])
        .exits(0)
        .says("base 0.1.0")
        .never_says("0.1.1");
}

#[test]
fn a_crates_name_on_something_else_starts_no_cargo() {
    let solution = "use std::{num::Wrapping};
        mod rand { pub const N: u8 = 7; } // proconio::input
        fn main() { println!(\"{}\", Wrapping(rand::N)); }";
    let project = with_registry("");
    project.write("solutions/p.rs", solution);
    for judge in ["atcoder", "codeforces"] {
        let (outcome, calls) = counted(&project, &["pack", "p", "--judge", judge, "-o", "-"]);
        assert_eq!((outcome.exits(0).stdout.as_str(), calls), (solution, [1, 0]));
    }
}

/// Library `algo` takes `seven` from `base`, with the features that the root's manifest gives it.
fn with_cargo_workspace(base: &str, features: &str) -> Project {
    let solution = "fn main() { println!(\"{}\", algo::seven()); }";
    let project = seven("[libraries]\nalgo = 'lib/algo'", "rs", solution);
    let manifest = |name, rest| format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    let dependent = manifest("algo", "[dependencies]\nbase.workspace = true");
    project
        .write("lib/algo/Cargo.toml", dependent)
        .write("lib/algo/src/lib.rs", "pub use base::seven;")
        .write("lib/base/Cargo.toml", manifest("base", "[features]\non = []"))
        .write("lib/base/src/lib.rs", base);
    write_root(&project, features);
    project
}

fn write_root(project: &Project, features: &str) {
    let base = format!("base = {{ path = 'base', features = [{features}] }}");
    let root = format!("[workspace]\nmembers = ['algo']\n[workspace.dependencies]\n{base}");
    project.write("lib/Cargo.toml", root);
}

#[test]
fn an_edit_to_a_cargo_workspaces_root_rebuilds() {
    let base = "pub fn seven() -> u8 { if cfg!(feature = \"on\") { 7 } else { 0 } }";
    let project = with_cargo_workspace(base, "");
    project.run().exits(1).says("WA");
    write_root(&project, "'on'");
    project.run().exits(0);
}

#[test]
fn a_crate_that_cargo_found_is_shown_by_its_short_path() {
    let project = with_cargo_workspace("pub fn seven() -> u8 { true }", "");
    project.run().exits(1).says("--> lib/base/src/lib.rs:1:24");
}

/// The solution and a procedural macro both use `either`, whose constant tells the two copies apart.
#[test]
fn the_optimised_copy_is_linked_wherever_cargo_puts_it() {
    let project = with_registry("judge = 'atcoder'");
    let config = project.read(".cargo/config.toml")
        + "\n[build]\ntarget = 'wasm32-unknown-unknown'\njobs = 8";
    let manifest = |name: &str, version: &str, rest: &str| {
        project.write(&format!("registry/{name}/.cargo-checksum.json"), r#"{"files": {}}"#);
        let text =
            format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2021'\n{rest}");
        project.write(&format!("registry/{name}/Cargo.toml"), text);
    };
    manifest("proconio", "0.5.0", "[features]\nderive = []\n[dependencies]\nhelper = '1'");
    manifest(
        "helper",
        "1.0.0",
        "[lib]\nproc-macro = true\n[dependencies]\neither = { version = '1', features = ['host'] }",
    );
    manifest("either", "1.15.0", "[features]\nhost = []");
    project
        .write(".cargo/config.toml", config)
        .write("registry/proconio/src/lib.rs", "pub use helper::same;")
        .write(
            "registry/helper/src/lib.rs",
            "use proc_macro::TokenStream as T; #[proc_macro] pub fn same(t: T) -> T { t }",
        )
        .write(
            "registry/either/src/lib.rs",
            "pub const N: u8 = if cfg!(feature = \"host\") { 0 } else { 7 };",
        )
        .write("solutions/p.rs", "fn main() { println!(\"{}\", proconio::same!(either::N)); }");
    let mut command = project.command(&["run", "p"]);
    for name in ["CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "CARGO_UNSTABLE_NO_EMBED_METADATA"] {
        command.env(name, "true");
    }
    Outcome::from(command.env("RUSTC_BOOTSTRAP", "1").output().unwrap()).exits(0);
}
