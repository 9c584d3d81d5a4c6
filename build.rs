#[path = "build/tld_list.rs"]
mod tld_list;
#[path = "build/tld_table.rs"]
mod tld_table;

use std::path::Path;
use std::{env, fs, process};

fn main() {
    #[cfg(feature = "node")]
    napi_build::setup();

    let tlds = read_tlds().unwrap_or_else(|problem| {
        eprintln!("error: {problem}");
        process::exit(1);
    });
    emit("tld_table.rs", &tld_table::generate(&tlds));
}

fn read_tlds() -> Result<Vec<String>, String> {
    println!("cargo::rerun-if-env-changed=TLD_LIST");
    let Some(path) = env::var("TLD_LIST").ok().filter(|path| !path.is_empty()) else {
        let bundled: Vec<&str> = tld::TLD.iter().copied().collect();
        return tld_list::parse(bundled.join("\n").as_bytes());
    };
    println!("cargo::rerun-if-changed={path}");
    fs::read(&path)
        .map_err(|error| error.to_string())
        .and_then(|file| tld_list::parse(&file))
        .map_err(|problem| format!("TLD_LIST {path}: {problem}"))
}

fn emit(name: &str, contents: &str) {
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), contents).expect("OUT_DIR is writable");
}
