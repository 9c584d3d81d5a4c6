#![no_main]

#[allow(dead_code, reason = "each target uses a part")]
#[path = "../../crates/core/tests/support/invariants.rs"]
mod invariants;
#[allow(dead_code, reason = "each target uses a part")]
#[path = "../../crates/core/tests/support/option_samples.rs"]
mod option_samples;

use std::sync::LazyLock;

use is_url_http_core::policy::Policy;
use option_samples::{Sample, VERDICT_SAMPLES};

static SAMPLED: LazyLock<Vec<Policy>> =
    LazyLock::new(|| VERDICT_SAMPLES.iter().map(Sample::policy).collect());

libfuzzer_sys::fuzz_target!(|text: &str| {
    for url in [text, &format!("http://{text}")] {
        invariants::fast_path_agrees(url);
        for policy in SAMPLED.iter() {
            invariants::fast_path_agrees_under(policy, url);
        }
    }
});
