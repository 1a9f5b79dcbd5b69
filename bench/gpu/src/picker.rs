//! What both contenders do.

use anyhow::Result;
use bench_harness::{Camera, Pixel};

pub trait Picker {
    /// The number of the object at a pixel, from the first call to the answer in hand.
    fn pick(&mut self, camera: &Camera, pixel: Pixel) -> Result<Option<u32>>;
}
