//! The value of `ports`.

use crate::memory;

/// A bit for each port, up to the highest that is in the set.
#[derive(Debug, Default)]
pub struct PortSet(Vec<u8>);

impl PortSet {
    /// `None` for anything but a port's number.
    pub(super) fn add(&mut self, text: &str) -> Option<()> {
        let (index, bit) = place_of(text.parse().ok()?);
        memory::grow(&mut self.0, index + 1);
        self.0[index] |= bit;
        Some(())
    }

    pub(super) fn has(&self, port: u16) -> bool {
        let (index, bit) = place_of(port);
        self.0.get(index).is_some_and(|bits| bits & bit != 0)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.0.capacity()
    }
}

fn place_of(port: u16) -> (usize, u8) {
    (usize::from(port / 8), 1 << (port % 8))
}
