//! Where a URL's `href` is.

/// Most URLs are their own `href`, and saying so spares a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// It is the input itself. The output may or may not hold a copy.
    Input,
    /// It has been written to the output.
    Output,
}

impl Location {
    /// For text that has been written to the output.
    pub(crate) fn comparing(output: &[u8], input: &[u8]) -> Self {
        if output == input { Self::Input } else { Self::Output }
    }

    /// The text itself.
    pub fn read<'a>(self, input: &'a [u8], output: &'a [u8]) -> &'a [u8] {
        if self == Self::Output { output } else { input }
    }
}
