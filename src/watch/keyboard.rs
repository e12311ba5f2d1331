//! Single key presses on a terminal.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{
    self, LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex, Termios,
};

use crate::error::Result;
use crate::exec::{self, Cancel};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// While it lives, the terminal gives keys without Enter and does not echo them. Ctrl-C still works.
pub struct Keyboard {
    original: Termios,
    /// Held while one thread reads, so that another takes none of its bytes.
    reading: Mutex<()>,
    /// A question is about to be asked, so a key is no command.
    is_held: AtomicBool,
}

/// A background job that reads or changes its terminal is stopped by the kernel.
fn is_in_foreground() -> bool {
    termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group == rustix::process::getpgrp())
}

impl Keyboard {
    /// `None` if stdin is not a terminal that this process may read.
    pub fn open() -> Option<Self> {
        let original = (termios::tcgetattr(io::stdin()).ok()).filter(|_| is_in_foreground())?;
        exec::catch_termination();
        let keyboard = Self { original, reading: Mutex::new(()), is_held: AtomicBool::new(false) };
        keyboard.switch_to_keys().map(|()| keyboard)
    }

    fn switch_to_keys(&self) -> Option<()> {
        let mut settings = self.original.clone();
        settings.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        settings.special_codes[SpecialCodeIndex::VMIN] = 1;
        settings.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &settings).ok()
    }

    /// Gives the terminal its own settings back while `read` takes typed lines.
    pub fn with_lines<T>(&self, read: impl FnOnce() -> T) -> T {
        let _reading = self.reading.lock();
        self.restore();
        let lines = read();
        self.switch_to_keys();
        lines
    }

    /// Until the next question or [`Self::release`], [`Self::pressed`] gives no key.
    pub(super) fn hold(&self) {
        self.is_held.store(true, Ordering::SeqCst);
    }

    /// Drops what was typed while the keyboard was held.
    pub(super) fn release(&self) {
        if self.is_held.load(Ordering::SeqCst) {
            self.discard_typed();
        }
    }

    fn discard_typed(&self) {
        let _ = termios::tcflush(io::stdin(), QueueSelector::IFlush);
        self.is_held.store(false, Ordering::SeqCst);
    }

    /// Shows a question, and waits for a key. What was typed before does not count.
    pub fn ask(&self, question: impl FnOnce(), cancel: &Cancel) -> Result<u8> {
        let _reading = self.reading.lock();
        self.discard_typed();
        question();
        loop {
            cancel.check()?;
            match self.read_key() {
                Some(byte) => return Ok(byte),
                None => thread::sleep(POLL_INTERVAL),
            }
        }
    }

    fn restore(&self) {
        if is_in_foreground() {
            // This fails only if the terminal is gone.
            let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.original);
        }
    }

    /// The key that was pressed since the last call. It does not wait.
    pub fn pressed(&self) -> Option<u8> {
        let _reading =
            self.reading.try_lock().ok().filter(|_| !self.is_held.load(Ordering::SeqCst))?;
        self.read_key()
    }

    fn read_key(&self) -> Option<u8> {
        let stdin = io::stdin();
        let settings = (termios::tcgetattr(&stdin).ok()).filter(|_| is_in_foreground())?;
        // After Ctrl-Z and `fg`, the shell has put its own settings back.
        if settings.local_modes.contains(LocalModes::ICANON) {
            self.switch_to_keys()?;
        }
        let mut ready = [PollFd::new(&stdin, PollFlags::IN)];
        poll(&mut ready, Some(&Timespec::default())).ok().filter(|&count| count > 0)?;
        let mut bytes = [0; 4096];
        // Several different bytes at once are a paste or an arrow key, and not a command.
        let count = rustix::io::read(&stdin, &mut bytes).ok()?;
        match bytes[..count].trim_ascii_end() {
            [] => bytes[..count].first().copied(),
            [first, rest @ ..] => rest.iter().all(|byte| byte == first).then_some(*first),
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.restore();
    }
}
