//! Compresses one file into another.

use std::io::{self, Write};
use std::{env, fs};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> io::Result<()> {
    let [_, from, to] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err(io::Error::other("usage: pack FROM TO"));
    };
    let options = LzmaOptions {
        // Nothing in WebAssembly is aligned, so a byte's position predicts nothing.
        lp: 0,
        pb: 0,
        dict_size: 2 << 20,
        nice_len: 273,
        ..LzmaOptions::with_preset(9)
    };
    let bytes = fs::read(from)?;
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(&bytes)?;
    fs::write(to, writer.finish()?)
}
