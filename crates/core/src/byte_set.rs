//! Sets of bytes, built at compile time.

/// A table with an entry for each byte, so that a test is one load.
pub struct ByteSet([bool; 256]);

impl ByteSet {
    pub(crate) const DIGITS: Self = Self::range(b'0', b'9');
    pub const ALPHANUMERIC: Self =
        Self::of(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");

    pub(crate) const fn of(bytes: &[u8]) -> Self {
        Self([false; 256]).with(bytes)
    }

    pub(crate) const fn range(first: u8, last: u8) -> Self {
        let mut members = [false; 256];
        let mut byte = first as usize;
        while byte <= last as usize {
            members[byte] = true;
            byte += 1;
        }
        Self(members)
    }

    pub const fn with(self, bytes: &[u8]) -> Self {
        self.set(bytes, true)
    }

    pub(crate) const fn without(self, bytes: &[u8]) -> Self {
        self.set(bytes, false)
    }

    const fn set(mut self, bytes: &[u8], member: bool) -> Self {
        let mut index = 0;
        while index < bytes.len() {
            self.0[bytes[index] as usize] = member;
            index += 1;
        }
        self
    }

    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    pub(crate) fn contains_all(&self, bytes: &[u8]) -> bool {
        bytes.iter().all(|&byte| self.contains(byte))
    }

    /// Splits `bytes` before its first member of the set, or at its end: for digits, `ab1c` gives `ab` and `1c`.
    pub fn split_before<'a>(&self, bytes: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        bytes.split_at(bytes.iter().position(|&byte| self.contains(byte)).unwrap_or(bytes.len()))
    }

    /// Splits `bytes` after its leading members of the set: for digits, `80/a` gives `80` and `/a`.
    pub fn split_after_run<'a>(&self, bytes: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        bytes.split_at(bytes.iter().position(|&byte| !self.contains(byte)).unwrap_or(bytes.len()))
    }
}
