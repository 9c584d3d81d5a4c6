//! Which shortcuts a policy may take. This is the one place that says so: no shortcut decides it from an option.
//!
//! `Policy::judge` defines the verdict. A shortcut skips some of its work, and so knows nothing of a check that is
//! added there. Under an option that turns such a check on, the shortcut must be off.

use std::ops::BitOr;

use super::Options;

/// A set of shortcuts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcuts(u16);

impl Shortcuts {
    /// Refuse text that does not start with `http`, such as `hello`, without parsing it.
    pub(super) const NOT_HTTP: Self = Self(1);
    /// The first step. Judge `https://example.com/a` by its scheme, host and port alone, in
    /// `Policy::check_known_name`. Batches of lines and typed names such as `example.com/a` take this step too.
    pub(super) const KNOWN_NAME: Self = Self(1 << 1);
    /// The second step. Judge `http://localhost/a` or `http://10.0.0.1/a` by its scheme, host and port alone, in
    /// `Policy::check_canonical_host`.
    pub(super) const CANONICAL_HOST: Self = Self(1 << 2);
    /// The second step, for a URL that it has read to the end and found to be as `strict` wants it.
    pub(super) const STRICT_CANONICAL_HOST: Self = Self(1 << 3);
    /// In both steps, and for a bare host, skip the checks of ports, host lists, the network and look-alikes.
    pub(super) const SKIP_LIMITS: Self = Self(1 << 4);
    /// When a step refuses a URL, give that refusal, and do not ask the parser.
    pub(super) const QUICK_REFUSAL: Self = Self(1 << 5);
    /// Accept a relative link such as `../a#b` because its `base` passes.
    pub(super) const RELATIVE_LINK: Self = Self(1 << 6);
    /// Suggest `example.com` for `example.con` by repairing only the last label.
    pub(super) const TLD_REPAIR: Self = Self(1 << 7);
    /// Let the finder pass over `console.log`, because `log` is no TLD of IANA's.
    pub(super) const IANA_TLD_FILTER: Self = Self(1 << 8);
    /// Do not look for white space inside the input. Any other shortcut may leave what follows the host unread.
    pub(super) const SKIP_SPACES: Self = Self(1 << 9);
    /// Do not ask whether the input is a redirect link.
    pub(super) const SKIP_TARGET: Self = Self(1 << 10);

    /// Every shortcut, as under the default rule.
    pub(super) const ALL: Self = Self(u16::MAX);
    /// No shortcut: `Policy::judge` decides everything. That is slower, and is right for any option.
    #[allow(dead_code, reason = "it is the row for a new option, until the fast path has learnt that option")]
    const NONE: Self = Self(0);

    /// The shortcuts that every one of these options allows.
    pub(super) fn of(options: &Options) -> Self {
        // To add an option, name it here, and give it a row below that ends in `Self::NONE`. Write neither `..` nor
        // `name: _`, which would let the shortcuts accept a URL that the option refuses.
        let Options {
            base,
            default_scheme,
            only_scheme,
            credentials,
            any_host,
            extra_tlds,
            // `allows_spaces` reads this.
            spaces: _,
            strict,
            ports,
            allow_hosts,
            block_hosts,
            trust_hosts,
            public_network,
            allow_addresses,
            lookalikes,
            protected_hosts,
            unwrap,
            // These two groups have no part in a verdict.
            find: _,
            clean: _,
        } = options;

        let all_but = |shortcuts| Self::ALL.without(shortcuts);
        // Each row says whether an option is in use, and which shortcuts still give the right verdict if it is.
        let rows = [
            // These give a meaning to text that does not start with `http`. Both steps know that `www.google` is no
            // name for a person to type.
            (base.is_some(), all_but(Self::NOT_HTTP)),
            (default_scheme.is_some(), all_but(Self::NOT_HTTP)),
            // `whole_input.rs` applies these after any step, as it does after the parser.
            (!options.allows_spaces(), all_but(Self::SKIP_SPACES)),
            (*unwrap, all_but(Self::SKIP_TARGET)),
            // Both steps apply these, unless they skip the limits.
            (only_scheme.is_some(), all_but(Self::SKIP_LIMITS)),
            (ports.is_some(), all_but(Self::SKIP_LIMITS)),
            (allow_hosts.is_some(), all_but(Self::SKIP_LIMITS)),
            (block_hosts.is_some(), all_but(Self::SKIP_LIMITS)),
            (*public_network, all_but(Self::SKIP_LIMITS)),
            (protected_hosts.is_some(), all_but(Self::SKIP_LIMITS)),
            // Only punycode can be a look-alike. The first step leaves that to the second, which applies this option.
            (!*lookalikes, all_but(Self::SKIP_LIMITS)),
            // This can refuse a URL for what follows its host, such as the space in `https://example.com/a b`.
            (*strict, all_but(Self::KNOWN_NAME | Self::CANONICAL_HOST | Self::RELATIVE_LINK)),
            // Neither step knows of trusted hosts, so each may refuse a URL that this option lets in.
            (trust_hosts.is_some(), all_but(Self::QUICK_REFUSAL)),
            // Neither step reads a path, so each refuses a host that has the entry `example.com/docs` in any list. And
            // under that entry, the link `/admin` does not pass just because its base does.
            (options.has_paths(), all_but(Self::QUICK_REFUSAL | Self::RELATIVE_LINK)),
            // The first step leaves a name under such a TLD to the second, which applies this option.
            (extra_tlds.is_some(), all_but(Self::IANA_TLD_FILTER)),
            // The second step applies these. They change no verdict on a name under one of IANA's TLDs.
            (*any_host, Self::ALL),
            (allow_addresses.is_some(), Self::ALL),
            // Neither step takes a URL that has credentials.
            (*credentials, Self::ALL),
        ];

        let mut shortcuts = Self::ALL;
        for (is_in_use, still_right) in rows {
            if is_in_use {
                shortcuts.0 &= still_right.0;
            }
        }
        shortcuts
    }

    /// Whether every one of those shortcuts is in this set.
    pub(super) fn allow(self, shortcuts: Self) -> bool {
        self.0 & shortcuts.0 == shortcuts.0
    }

    pub(super) fn without(self, shortcuts: Self) -> Self {
        Self(self.0 & !shortcuts.0)
    }
}

impl BitOr for Shortcuts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
