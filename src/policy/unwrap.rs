//! The option `unwrap`.

use std::borrow::Cow;

use super::Policy;
use crate::redirect::{InDoubt, push_target};
use crate::url::{input, scheme};
use crate::{Buffer, memory};

const MAX_DEPTH: usize = 5;

impl Policy {
    /// The last target of a redirect link, as text that has not been judged. For any other input, the input.
    pub(crate) fn last_target<'a>(&self, text: &'a [u8]) -> Result<Cow<'a, [u8]>, InDoubt> {
        let mut current = Cow::Borrowed(text);
        let mut href = Buffer::new();
        let mut target = Buffer::new();
        for _ in 0..=MAX_DEPTH {
            href.clear();
            target.clear();
            // The redirect link itself is parsed but not judged, so `allowHosts` need not list Google.
            let parsed = self.parse(&current, |url| url.serialize(&mut href));
            if parsed.is_err() {
                return Ok(current);
            }
            let is_redirect = push_target(&href, &mut target)?;
            if !is_redirect {
                return Ok(current);
            }
            // A relative target such as `/path` would be resolved against the policy's base, which is not where the
            // redirect leads.
            if self.options().base.is_some() && !is_absolute(&target) {
                return Err(InDoubt);
            }
            current = Cow::Owned(memory::copy(&target));
        }
        Err(InDoubt)
    }
}

fn is_absolute(text: &[u8]) -> bool {
    scheme::split(&input::clean(text)).is_some_and(|(_, rest)| rest.starts_with(b"//"))
}
