//! The fast path for input with no scheme: a relative link under `base`, and a typed name under `defaultScheme`.
//! `tests/fast_path.rs` holds both to the general path.

use super::shortcuts::Shortcuts;
use super::{Accepted, OptionError, Policy, lists};
use crate::fast::{Source, Window};
use crate::url::{Base, Scheme, input, scheme, starts_authority, tail};
use crate::{Buffer, Location};

impl Policy {
    /// As `check_url` for input that passes. `None`, with nothing written, leaves it to the general path.
    pub fn check_without_scheme(&self, text: &[u8], window: &Window, out: &mut Buffer) -> Option<Accepted> {
        if text.len() > input::MAX_UNITS {
            return None;
        }
        match (&self.options.base, self.options.default_scheme) {
            (Some(base), _) if self.shortcuts.allow(Shortcuts::RELATIVE_LINK) => {
                resolve(base, text, window, out)
            }
            (_, Some(scheme)) => self.check_typed_name(scheme, text, &window.after(scheme), out),
            _ => None,
        }
    }

    /// Sets the option `base`, as a crawler does for each page.
    pub fn set_base(&mut self, source: &(impl Source + ?Sized)) -> Result<(), OptionError> {
        let window = source.window();
        source.with_text(&window, |text| {
            if self.replace_accepted_base(text, &window).is_some() {
                return Ok(());
            }
            let base = lists::base(text)?;
            self.change(|options| options.base = Some(base))
        })
    }

    /// Puts one base that passes in the place of another. That changes no shortcut, and allocates nothing. `None`
    /// leaves it to the general way of setting an option.
    pub fn replace_accepted_base(&mut self, text: &[u8], window: &Window) -> Option<()> {
        /// The room for a base is never given back, so a longer one gets room of its own.
        const LONGEST: usize = 2048;
        // Any other text, such as `https:a`, would be resolved against the old base.
        let has_own_host = text.starts_with(b"https://") || text.starts_with(b"http://");
        if !self.shortcuts.allow(Shortcuts::RELATIVE_LINK) || !has_own_host || text.len() > LONGEST {
            return None;
        }
        let mut written = Buffer::new();
        let Accepted { href, host, port, address } = self.check_in_window(text, window, &mut written)?;
        self.options.base.as_mut()?.get_mut()?.replace(href.read(text, &written), host, port, address);
        Some(())
    }

    /// Accepts `example.com/a` if the first step accepts `https://example.com/a`.
    fn check_typed_name(
        &self,
        scheme: Scheme,
        text: &[u8],
        window: &Window,
        out: &mut Buffer,
    ) -> Option<Accepted> {
        let places = self.known_name(window, window.start()?)?;
        // `example.com:/a` is no host with an empty port. The general path reads `example.com` as its scheme.
        let has_empty_port = places.tail_start == places.host.end + 1;
        if has_empty_port || self.check_known_name(&places, window).is_err() {
            return None;
        }
        let mut joined = Buffer::new();
        let whole = window.whole().unwrap_or_else(|| {
            joined.extend_from_slice(scheme.prefix());
            joined.extend_from_slice(text);
            &joined
        });
        let href = places.serialize(window, whole, out)?;
        // The input lacks the scheme, so the `href` is never the input itself.
        if href == Location::Input {
            out.extend_from_slice(whole);
        }
        Some(Accepted { href: Location::Output, host: places.host, port: places.port, address: None })
    }
}

fn resolve(base: &Base, text: &[u8], window: &Window, out: &mut Buffer) -> Option<Accepted> {
    if window.is_verbatim_from_root(text) {
        out.extend_from_slice(base.start());
        out.extend_from_slice(text);
    } else {
        let cleaned = input::clean(text);
        if scheme::split(&cleaned).is_some() || starts_authority(&cleaned) {
            return None;
        }
        out.extend_from_slice(base.start());
        tail::serialize(&cleaned, Some(base), out);
    }
    Some(Accepted { href: Location::Output, host: base.host.clone(), port: base.port, address: base.address })
}
