//! This thread's copy of the Public Suffix List, and `getSite` over it.

use std::cell::RefCell;
use std::rc::Rc;

use super::Numbers;
use super::policies::Handle;
use is_url_http_core::fast::Source;
use is_url_http_core::policy::Policy;
use is_url_http_core::site::SuffixList;
use is_url_http_core::{Buffer, Reply};

thread_local! {
    static SUFFIXES: RefCell<Option<Rc<SuffixList>>> = const { RefCell::new(None) };
}

/// Lends the list, if JavaScript has passed it.
#[inline(always)]
pub(super) fn with_suffixes<T>(then: impl FnOnce(Option<&Rc<SuffixList>>) -> T) -> T {
    SUFFIXES.with_borrow(|suffixes| then(suffixes.as_ref()))
}

pub(super) fn set_suffixes(groups: &str, _: Handle, _: &mut Buffer) -> Option<Reply> {
    SUFFIXES.set(Some(Rc::new(SuffixList::parse(groups))));
    None
}

/// `getSite`. Replies with a text that holds the site, and leaves the site's start and end in `numbers`. That text is
/// most often the input, which JavaScript can slice more quickly than the binding can make a new string.
#[inline(always)]
pub fn site(
    policy: &Policy,
    source: &(impl Source + ?Sized),
    out: &mut Buffer,
    numbers: &mut Numbers,
) -> Option<Reply> {
    policy.with_host(source, out, |host| {
        let site = with_suffixes(|suffixes| {
            suffixes.expect("lib/functions/site.js has passed the list").site_in(host.name, host.is_address)
        });
        numbers[0] = (host.start + site.start) as u32;
        numbers[1] = (host.start + site.end) as u32;
        host.text
    })
}
