//! The keys of `--watch`.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Submit,
    Corners,
    Details,
    Add,
    Helper,
    Stress,
    Debug,
    Run,
    Pack,
    Keep,
    /// About the input that was shown last.
    Reply(Reply),
    /// The problem has several answers or, if it is known to, the output shown is right too.
    SeveralAnswers,
    AllKeys,
    Quit,
}

/// What the user says of an input that a search has shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Right,
    Wrong,
    Invalid,
}

/// What is pressed, and what that is for.
pub const KEYS: &[(u8, Key, &str)] = &[
    (b'\n', Key::Submit, "submit"),
    (b'c', Key::Corners, "check corner cases by eye"),
    (b'v', Key::Details, "details of the last run"),
    (b'a', Key::Add, "add a case"),
    (b'h', Key::Helper, "start a brute force or another helper"),
    (b's', Key::Stress, "search for a minute"),
    (b'd', Key::Debug, "run with checks, and show stderr"),
    (b'r', Key::Run, "run again"),
    (b'p', Key::Pack, "pack and copy"),
    (b'k', Key::Keep, "keep the input as a case"),
    (b'y', Key::Reply(Reply::Right), "the output is right"),
    (b'n', Key::Reply(Reply::Wrong), "the output is wrong"),
    (b'i', Key::Reply(Reply::Invalid), "the input is invalid"),
    (b'm', Key::SeveralAnswers, "several answers are right"),
    (b'?', Key::AllKeys, "all keys"),
    (b'q', Key::Quit, "quit"),
];

impl Key {
    pub fn of(byte: u8) -> Option<Self> {
        const CTRL_D: u8 = 4;
        let byte = if byte == CTRL_D { b'q' } else { byte };
        KEYS.iter().find(|it| it.0 == byte).map(|it| it.1)
    }

    pub fn purpose(self) -> &'static str {
        KEYS.iter().find(|it| it.1 == self).map_or("", |it| it.2)
    }

    /// Its work asks questions or writes files, so neither a key nor a save may end it. The wait for
    /// a site's verdict may be long, so submitting guards its own steps.
    pub(super) fn is_uninterrupted(self) -> bool {
        !matches!(self, Self::Stress | Self::Debug | Self::Run | Self::Pack | Self::Submit)
    }
}
