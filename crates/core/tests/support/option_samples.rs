//! A use of each option. The shortcuts are compared with the general rules under every one, alone and in pairs.
//!
//! A test fails until a new option has a sample here, and until that option changes the result for the sample's input.

use is_url_http_core::policy::Policy;

use super::invariants::policy_of;

pub struct Sample {
    /// One option, with a value that is not its default.
    pub setting: &'static str,
    /// Other options that it needs to have any effect.
    pub needs: &'static str,
    /// Input whose result the setting changes. Use the host `example.com` if the host does not matter: the tests also
    /// put each other kind of host in its place.
    pub input: &'static str,
}

const fn sample(setting: &'static str, input: &'static str) -> Sample {
    Sample { setting, needs: "", input }
}

/// The options of the verdict. Each input is a URL.
pub const VERDICT_SAMPLES: &[Sample] = &[
    sample("base=https://example.com/a/b?c", "../d"),
    sample("defaultScheme=https", "example.com/a"),
    sample("defaultScheme=https", "https://www.google/a"),
    sample("schemes=https", "http://example.com/a"),
    sample("credentials=true", "https://me:secret@example.com/a"),
    sample("hosts=any", "https://intranet/a"),
    sample("extraTlds=local", "https://printer.local/a"),
    sample("spaces=false", "https://example.com/a b"),
    sample("strict=true", "https://example.com/a b"),
    sample("ports=443", "https://example.com:8080/a"),
    sample("allowHosts=*.com,10.0.0.0/8", "https://example.org/a"),
    sample("allowHosts=example.com/a", "https://example.com/b"),
    sample("blockHosts=.example.com,[::1]", "https://example.com/a"),
    sample("blockHosts=example.com/a,=a.io,http://t.co", "https://www.example.com//A/b"),
    sample("trustHosts=http://billing:3000,*.local", "http://billing:3000/a"),
    sample("network=public", "https://10.0.0.1/a"),
    Sample { setting: "allowAddresses=10.0.0.0/8", needs: "network=public", input: "https://10.0.0.1/a" },
    sample("lookalikes=false", "https://xn--pple-43d.com/a"),
    sample("protectHosts=example.com", "https://examp1e.com/a"),
    sample("unwrap=true", "https://www.google.com/url?q=https://me@example.com/a"),
];

/// The options of the finder. Each input is a text with links.
pub const FIND_SAMPLES: &[Sample] = &[
    sample("schemeless=false", "See example.com/a and https://example.org/b"),
    sample("schemeless=www", "See example.com/a and www.example.org/b"),
    sample("schemeless=all", "See README.md and https://example.org/b"),
    sample("refused=true", "See https://example.local/a and https://example.org/b"),
    sample("escapes=html", "See https://example.com/?a=1&#38;b=2 and https://example.org/b"),
];

impl Sample {
    pub fn policy(&self) -> Policy {
        policy_of(&self.settings())
    }

    pub fn settings(&self) -> String {
        format!("{} {}", self.needs, self.setting).trim().into()
    }
}

/// Fails unless each name has a sample, and each sample's setting changes what `result_of` gives for its input.
pub fn assert_each_option_is_sampled<Outcome: PartialEq>(
    names: &[&str],
    samples: &[Sample],
    result_of: impl Fn(&Policy, &str) -> Outcome,
) {
    for name in names {
        let is_sampled = samples.iter().any(|sample| sample.setting.starts_with(&format!("{name}=")));
        assert!(
            is_sampled,
            "Add a sample of the option `{name}` to crates/core/tests/support/option_samples.rs."
        );
    }
    for sample in samples {
        let without_setting = policy_of(sample.needs);
        assert!(
            result_of(&sample.policy(), sample.input) != result_of(&without_setting, sample.input),
            "`{}` makes no difference to {:?}. Change that sample in crates/core/tests/support/option_samples.rs.",
            sample.setting,
            sample.input
        );
    }
}
