#[path = "build/character_sets.rs"]
mod character_sets;
#[path = "src/find/class.rs"]
mod class;
#[path = "build/entity_table.rs"]
mod entity_table;
#[path = "build/link_table.rs"]
mod link_table;
#[path = "src/lookalike/class.rs"]
mod lookalike_class;
#[path = "build/lookalike_letters.rs"]
mod lookalike_letters;
#[path = "build/lookalike_table.rs"]
mod lookalike_table;
#[path = "build/stable_letters.rs"]
mod stable_letters;
#[path = "build/tld_list.rs"]
mod tld_list;
#[path = "build/tld_table.rs"]
mod tld_table;

use std::path::Path;
use std::{env, fs, process};

fn main() {
    #[cfg(feature = "node")]
    napi_build::setup();

    // Lets the tests that read public data report themselves as ignored where there is none.
    println!("cargo::rustc-check-cfg=cfg(url_test_data)");
    let is_debug = env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    if is_debug && variable("URL_TEST_DATA").is_some() {
        println!("cargo::rustc-cfg=url_test_data");
    }

    let tlds = or_exit(read_tlds());
    let unicode = or_exit(character_sets::unicode_version());
    println!("cargo::rustc-env=UNICODE_VERSION={unicode}");
    emit("tld_table.rs", &tld_table::generate(&tlds));
    emit("entity_table.rs", &entity_table::generate());
    emit("link_table.rs", &link_table::generate());
    let valid_in_idna = character_sets::valid_in_idna();
    emit("lookalike_table.rs", &lookalike_table::generate(&valid_in_idna));
    emit("stable_letters.rs", &stable_letters::generate(&valid_in_idna));
    emit("unseen_edges.rs", &character_sets::unseen_edges());
}

fn or_exit<T>(result: Result<T, String>) -> T {
    result.unwrap_or_else(|problem| {
        eprintln!("error: {problem}");
        process::exit(1);
    })
}

fn read_tlds() -> Result<Vec<String>, String> {
    let Some(path) = variable("TLD_LIST") else {
        let bundled: Vec<&str> = tld::TLD.iter().copied().collect();
        return tld_list::parse(bundled.join("\n").as_bytes());
    };
    println!("cargo::rerun-if-changed={path}");
    fs::read(&path)
        .map_err(|error| error.to_string())
        .and_then(|file| tld_list::parse(&file))
        .map_err(|problem| format!("TLD_LIST {path}: {problem}"))
}

/// Reads an environment variable, and tells Cargo to build again when it changes. An empty value counts as unset.
fn variable(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn emit(name: &str, contents: &str) {
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), contents).expect("OUT_DIR is writable");
}
