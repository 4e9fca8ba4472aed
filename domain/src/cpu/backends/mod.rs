//! The processor's own instructions. This is the project's only module with `unsafe` code.
#![allow(unsafe_code)]

mod sliders;
#[cfg(accelerated)]
mod vectors;

pub use sliders::{Accelerated, Portable};
#[cfg(accelerated)]
pub(crate) use vectors::{Avx2, Avx512};
