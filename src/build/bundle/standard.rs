//! What the pruner knows of the language and its standard library.

pub const CRATES: [&str; 3] = ["std", "core", "alloc"];

/// An item with one of these takes effect without being named.
pub const LINKER_ATTRIBUTES: [&str; 5] = [
    "global_allocator",
    "no_mangle",
    "export_name",
    "link_section",
    "used",
];

/// Macros whose value depends on where their call stands.
pub const PLACE_MACROS: [&str; 4] = ["line", "column", "file", "module_path"];

/// Whether a standard macro of this name takes ordinary expressions, types or patterns.
pub fn is_macro(name: &str) -> bool {
    const MACROS: &str = "assert assert_eq assert_ne cfg concat dbg debug_assert debug_assert_eq \
        debug_assert_ne eprint eprintln format format_args matches panic print println stringify \
        thread_local todo unimplemented unreachable vec write writeln";
    MACROS.split(' ').any(|known| known == name)
}

/// Whether an item of the standard library is a trait, whose import may matter without its name
/// appearing again.
pub fn is_trait(name: &str) -> bool {
    const TRAITS: &str = "Add Any AsFd AsHandle AsMut AsRawFd AsRawHandle AsRef Binary BitAnd \
        BitOr BitXor Borrow BorrowMut BufRead BuildHasher Clone Debug Default Deref DerefMut \
        Display Div DoubleEndedIterator Error ExactSizeIterator Extend From FromIterator FromRawFd \
        FromRawHandle FromStr Future GlobalAlloc Hash Hasher Index IndexMut Into IntoFuture \
        IntoIterator IntoRawFd IntoRawHandle IsTerminal Iterator LowerExp LowerHex Mul Neg Not \
        Octal Ord PartialEq PartialOrd Pointer Product RangeBounds Read Rem Seek Shl Shr \
        SliceIndex Sub Sum Termination ToOwned ToSocketAddrs ToString TryFrom TryInto UpperExp \
        UpperHex Wake Write";
    let operator = name.strip_suffix("Assign").unwrap_or(name);
    name.ends_with("Ext") || TRAITS.split(' ').any(|known| known == operator)
}
