//! Where a function left the text that it gives.

/// Most URLs come back as they went in, and saying so spares a copy and a new JavaScript string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The text is the input itself. The output may or may not hold a copy.
    SameAsInput,
    /// The text is in the output.
    Written,
}

impl Reply {
    /// For text that has been written to the output.
    #[inline]
    pub(crate) fn comparing(written: &[u8], input: &[u8]) -> Self {
        if written == input { Self::SameAsInput } else { Self::Written }
    }

    /// The text itself.
    #[inline]
    pub fn read<'a>(self, input: &'a [u8], written: &'a [u8]) -> &'a [u8] {
        if self == Self::Written { written } else { input }
    }
}
