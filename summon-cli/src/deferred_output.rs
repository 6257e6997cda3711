//! A writer that buffers the start of its output, so that an early error leaves none.

use std::io::{self, Write};

/// The bytes that are buffered before any is written.
const CAPACITY: usize = 1 << 20;

/// Buffers up to [`CAPACITY`] bytes, and then writes through to `output`.
pub struct DeferredOutput<'a> {
    output: &'a mut dyn Write,
    /// `None` once it has overflowed, after which writes go straight to `output`.
    buffer: Option<Vec<u8>>,
}

impl<'a> DeferredOutput<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self { output, buffer: Some(Vec::new()) }
    }

    /// The bytes not yet written: either all of them, or none.
    pub fn into_buffer(self) -> Vec<u8> {
        self.buffer.unwrap_or_default()
    }
}

impl Write for DeferredOutput<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(buffer) = self.buffer.take_if(|buffer| buffer.len() + bytes.len() > CAPACITY) {
            self.output.write_all(&buffer)?;
        }
        match &mut self.buffer {
            Some(buffer) => buffer.write(bytes),
            None => self.output.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
