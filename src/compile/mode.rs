//! The kinds of build, and the compiler flags of each.

use super::placeholders;
use crate::exec;
use crate::workspace::{Language, Profile, Workspace};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Exactly as the judge builds it.
    Release,
    /// The judge's text and flags, with the work of earlier builds reused. It may run at
    /// another speed.
    Quick,
    /// What `--debug` asks for: all checks, and the user's own debugging code.
    Debug,
    /// The judge's program with checks added, to find out why it fails.
    Checked,
    /// Only the checks of arithmetic, for an input on which all checks take too long.
    OverflowChecks,
    /// Like `Checked`. When it passes a limit it gets SIGABRT, and prints where it is.
    Traced,
    /// Only a check of each conversion to a smaller integer.
    Narrowing,
    /// The program reports which of its lines and comparisons it ran.
    Coverage,
}

impl Mode {
    pub fn has_checks(self) -> bool {
        !matches!(self, Self::Release | Self::Quick)
    }

    pub fn has_backtraces(self) -> bool {
        matches!(self, Self::Debug | Self::Checked | Self::Traced | Self::Coverage)
    }

    /// Whether it is only ever a second build of a solution.
    pub fn is_rerun(self) -> bool {
        self.has_checks() && self != Self::Debug
    }
}

/// A variable that is never set then changes the output. Before gcc 12 a build goes without it.
pub const FILL_UNSET_VARIABLES: &str = "-ftrivial-auto-var-init=pattern";

/// On macOS only the linker can give the main thread over 64 MB. 512 MB is its most on Arm.
fn stack_flag(language: &Language) -> Option<String> {
    const FLAG: &str = "-Wl,-stack_size,0x20000000";
    match language.is_rust() {
        true => Some(format!("-Clink-arg={FLAG}")),
        false => language.is_c_or_cpp().then(|| FLAG.into()),
    }
}

/// The address sanitizer reserves terabytes, so it cannot start under `ulimit -v`. Gives whether
/// `flags` asked for it.
pub fn drop_unusable_sanitizer(flags: &mut Vec<String>) -> bool {
    let is_asked = |flag: &String| flag.starts_with("-fsanitize=") && flag.contains("address");
    if !flags.iter().any(is_asked) || !exec::is_address_space_limited() {
        return false;
    }
    flags.push("-fno-sanitize=address".into());
    true
}

pub fn flags(
    workspace: &Workspace,
    language: &Language,
    profile: &Profile,
    mode: Mode,
) -> Vec<String> {
    let mut flags = Vec::new();
    if language.is_rust() {
        flags.push(format!("--edition={}", profile.edition));
        flags.extend_from_slice(&profile.flags);
        // Only a backtrace needs symbols, and the linker is quicker without them.
        flags.extend((!mode.has_backtraces()).then(|| "-Cstrip=symbols".to_owned()));
    }
    flags.extend_from_slice(&language.flags);
    flags.extend(match mode {
        Mode::Release | Mode::Quick | Mode::Narrowing => Vec::new(),
        Mode::Debug => language.debug_flags.clone(),
        Mode::Checked | Mode::Traced => {
            [&language.overflow_flags[..], &language.check_flags].concat()
        }
        Mode::OverflowChecks => language.overflow_flags.clone(),
        Mode::Coverage => language.coverage_flags.clone(),
    });
    // A judge that clears such variables itself has a flag of the same name.
    let has_own_fill = flags.iter().any(|flag| flag.starts_with("-ftrivial-auto-var-init"));
    if mode == Mode::Checked && language.is_c_or_cpp() && !has_own_fill {
        flags.push(FILL_UNSET_VARIABLES.into());
    }
    if mode == Mode::Coverage {
        // An older rustc refuses `-O` beside a level of optimisation.
        flags.retain(|flag| flag != "-O");
    }
    if cfg!(target_os = "macos") {
        flags.extend(stack_flag(language));
    }
    let root = workspace.root().display().to_string();
    placeholders::expand(&flags, &[("{workspace}", &[root])])
}
