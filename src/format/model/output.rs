//! The text of an input while it is being made. Its end can be taken back.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

/// When text may go to a file, so much stays in memory: at least the first, at most the second.
const IN_MEMORY: (usize, usize) = (1 << 16, 1 << 23);

#[derive(Debug, Default)]
pub struct Output {
    /// The end of the text, or all of it.
    pub tail: Vec<u8>,
    /// Whether a long text goes to a temporary file.
    pub may_spill: bool,
    file: Option<File>,
    spilled: u64,
    error: Option<io::Error>,
}

impl Output {
    pub fn spilling() -> Self {
        Self { may_spill: true, ..Self::default() }
    }

    #[inline]
    pub fn len(&self) -> u64 {
        self.spilled + self.tail.len() as u64
    }

    /// The text from `start` on, or nothing if that has left the memory.
    #[inline]
    pub fn since(&self, start: u64) -> &[u8] {
        (start.checked_sub(self.spilled)).map_or(&[], |start| &self.tail[start as usize..])
    }

    pub fn truncate(&mut self, length: u64) {
        self.spilled = self.spilled.min(length);
        self.tail.truncate((length - self.spilled) as usize);
    }

    /// Call this now and then. An error comes out at the end.
    #[inline]
    pub fn spill(&mut self) {
        if self.may_spill && self.tail.len() > IN_MEMORY.1 {
            self.move_to_file();
        }
    }

    #[cold]
    fn move_to_file(&mut self) {
        let length = self.tail.len() - IN_MEMORY.0;
        if self.error.is_none() {
            self.error = self.store(length).err();
        }
        self.tail.drain(..length);
        self.spilled += length as u64;
    }

    fn store(&mut self, length: usize) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.seek(SeekFrom::Start(self.spilled))?;
        file.write_all(&self.tail[..length])
    }

    pub fn copy_to(self, output: &mut impl Write) -> io::Result<()> {
        if let Some(error) = self.error {
            return Err(error);
        }
        if let Some(mut file) = self.file {
            file.rewind()?;
            io::copy(&mut file.take(self.spilled), output)?;
        }
        output.write_all(&self.tail)
    }

    #[inline]
    pub fn push_number(&mut self, value: i128) {
        if let 0..=9 = value {
            return self.tail.push(b'0' + value as u8);
        }
        let mut digits = itoa::Buffer::new();
        let text = match i64::try_from(value) {
            Ok(short) => digits.format(short),
            Err(_) => digits.format(value),
        };
        self.tail.extend_from_slice(text.as_bytes());
    }
}
