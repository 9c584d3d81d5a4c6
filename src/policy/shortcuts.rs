//! Which of the fast path's answers stand under a set of options.

use super::Options;

/// What does not stand is left to a later step, and in the end to `Policy::judge`.
#[derive(Clone, Debug)]
pub(super) struct Shortcuts {
    /// A plain URL passes if `Policy::check_plain` passes it.
    pub(super) plain: bool,
    /// No option can refuse a URL that passes the default rule, so even those checks can be skipped.
    pub(super) unlimited: bool,
    /// Text that does not start with `http` is refused.
    pub(super) not_http: bool,
}

impl Shortcuts {
    pub(super) const fn of(options: &Options) -> Self {
        // No `..` here: a new option does not compile until it has a place in one of these groups.
        let Options {
            // These give a meaning to text that does not start with `http`.
            base,
            default_scheme,
            // These can refuse a plain URL, and `check_plain` applies them.
            only_scheme,
            ports,
            allow_hosts,
            block_hosts,
            public_network,
            // These can too, but only `judge_simple` applies them.
            strict,
            protected_hosts,
            // This refuses only punycode, which is never plain.
            lookalikes,
            // These only let more URLs in, and none that is plain.
            credentials: _,
            any_host: _,
            extra_tlds: _,
            allow_addresses: _,
            // These have no part in a verdict.
            schemeless: _,
            find_refused: _,
            remove_params: _,
            keep_params: _,
            only_params: _,
            sort_query: _,
            strip_fragment: _,
            strip_trailing_slash: _,
            unwrap: _,
        } = options;
        let plain = !*strict && protected_hosts.is_none();
        let has_list = ports.is_some() || allow_hosts.is_some() || block_hosts.is_some();
        Self {
            plain,
            unlimited: plain && !has_list && only_scheme.is_none() && !*public_network && *lookalikes,
            not_http: base.is_none() && default_scheme.is_none(),
        }
    }
}
