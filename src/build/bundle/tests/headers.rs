//! Inlining the headers of C and C++.

use super::*;

impl Folder {
    fn inline(&self, text: &str) -> Result<Bundle> {
        inline_includes(
            &self.path("a.cpp"),
            text.as_bytes(),
            &[self.path("include")],
        )
    }
}

#[test]
fn protected_headers_are_inlined_once() {
    let folder = Folder::with(&[
        ("x.h", "#pragma once\n#include \"sub/y.h\"\nint x;"),
        (
            "sub/y.h",
            "// y\n#ifndef Y\n#define Y\n#include \"../x.h\"\nint y;\n#endif\n",
        ),
        ("include/table.h", "1,\r\n"),
    ]);
    let text = "#include \"x.h\"\n # include /* again */ \"sub/y.h\"\n#include \"table.h\"\n\
                #include \"table.h\"\n#include \"bits/stdc++.h\"\nint z;\n";
    let bundle = folder.inline(text).unwrap();
    let words: Vec<&str> = bundle.text.split_whitespace().collect();
    let expected =
        "// y #ifndef Y #define Y int y; #endif int x; 1, 1, #include \"bits/stdc++.h\" int z;";
    assert_eq!(words.join(" "), expected);
    for (code, file, line) in [
        ("int y;", "sub/y.h", 5),
        ("int x;", "x.h", 3),
        ("int z;", "a.cpp", 6),
    ] {
        let index = bundle.text.lines().position(|line| line == code).unwrap();
        let place = bundle.map.place(index + 1, 1).unwrap();
        assert_eq!((place.path, place.line), (folder.path(file), line));
    }
}

#[test]
fn only_real_directives_are_followed() {
    let folder = Folder::with(&[
        ("x.h", "#pragma once\nint x;\n"),
        ("loop.h", "\n#include \"loop.h\""),
    ]);
    let inert = "/*\n#include \"x.h\"\n*/ // \\\n#include \"x.h\"\nint n = 1'000; auto s = R\"a()\"\n\
                 #include \"x.h\"\n)a\";\n#define M \\\n#include \"x.h\"\n";
    assert_eq!(folder.inline(inert).unwrap().text, inert);

    let either = "#ifdef LOCAL\n#include \"x.h\"\n#endif\n#include \"x.h\"\n#include \"x.h\"\n";
    let text = folder.inline(either).unwrap().text;
    assert_eq!(text.matches("int x;").count(), 2);
    assert_eq!(text.matches("#ifndef INCLUDED_").count(), 2);

    let error = folder.inline("#include \"loop.h\"").unwrap_err();
    assert_eq!(
        error.place.map(|place| (place.path, place.line)),
        Some((folder.path("loop.h"), 2))
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn c_without_headers_is_unchanged(text in "([#\"'/*\\\\\n R(é)]|include|if|endif|pragma once|undef){0,30}") {
        prop_assert_eq!(Folder::with(&[]).inline(&text).unwrap().bytes(), text.as_bytes());
    }
}
