//! Turns what rustc built into `FOLDER/engine_bg.wasm`, and the script `FOLDER/engine.js` that binds it.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, library, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen LIBRARY FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(library).out_name("engine").no_modules(true)?.omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
