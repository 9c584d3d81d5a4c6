//! The runner of the property tests. The unit tests in `src/` use it too.

use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Tries the same cases on every run, so it needs no file of past failures.
pub fn seeded_runner(cases: u32, seed: u64) -> TestRunner {
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    })
}
