//! Which names mean a crate.

use super::*;

/// The crates that `solution` links. It must come out as it is.
#[track_caller]
fn linked(solution: &str) -> Vec<String> {
    let bundle = Folder::with(&[]).bundle(solution).unwrap();
    assert_eq!(bundle.text, solution);
    bundle.linked.into_iter().collect()
}

#[test]
fn disabled_code_names_no_crate_and_hides_none() {
    for disabled in [
        "#[cfg(test)] mod tests { fn t() { rand::f(); algo::f() } }",
        "#[test] fn t() { rand::f() }",
        "#[cfg(feature = \"local\")] use rand::Rng;",
        "#[cfg(not(ONLINE_JUDGE))] #[macro_use] extern crate rand;",
        "#[cfg(all(local, unix))] mod az {}",
        "mod m { #![cfg(test)] use rand::Rng; }",
        "#[cfg_attr(test, proconio::fastout)] fn f() {}",
        "struct S { #[cfg(test)] a: rand::R, b: u8, #[cfg(test)] c: Vec<rand::R> }",
        "fn f() { #[cfg(test)] let S { a } = g::<A, rand::B>(include_str!(\"absent\")); }",
        "fn f() { #[cfg(test)] if a > 1 { } else { rand::f() } }",
    ] {
        assert_eq!(linked(&format!("{disabled} use az::X;")), ["az"]);
        assert_eq!(linked(&format!("use az::X;\n{disabled}\n")), ["az"]);
    }
}

#[test]
fn code_that_may_be_compiled_names_its_crates() {
    for solution in [
        "#[cfg(feature = \"on\")] use az::X;",
        "#[cfg(any(test, ONLINE_JUDGE))] use az::X;",
        "#[cfg(debug_assertions)] use az::X;",
        "#[cfg(target_os = \"macos\")] use az::X;",
        "#[cfg(atcoder)] use az::X;",
        "fn f() { #[cfg(test)] { } az::f(); }",
        "fn f() { #[cfg(test)] for a in b { } az::f(); }",
        "fn f() { match a { #[cfg(test)] S { a } => { } _ => az::f() } }",
        "fn f() { g(|a, #[cfg(test)] b| az::f()) }",
        "fn f<#[cfg(test)] T>() { az::f() }",
    ] {
        assert_eq!(linked(solution), ["az"], "{solution}");
    }
}
