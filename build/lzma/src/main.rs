//! Compresses one file into another. Given a third file, it stores only what the first does not share with that.

mod format;

use std::io::{self, Write};
use std::{env, fs};

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> io::Result<()> {
    let [_, from, to, against @ ..] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err(io::Error::other("usage: pack FROM TO [AGAINST]"));
    };
    let options = LzmaOptions {
        lc: format::LITERAL_CONTEXT_BITS,
        lp: format::LITERAL_POSITION_BITS,
        pb: format::POSITION_BITS,
        dict_size: format::DICTIONARY_BYTES,
        preset_dict: against.first().map(fs::read).transpose()?,
        nice_len: 273,
        ..LzmaOptions::with_preset(9)
    };
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false)?;
    writer.write_all(&fs::read(from)?)?;
    fs::write(to, writer.finish()?)
}
