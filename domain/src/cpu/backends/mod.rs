//! The processor's own instructions. This is the project's only module with `unsafe` code.
#![allow(unsafe_code)]

mod sliders;
#[cfg(target_arch = "x86_64")]
mod vectors;

pub use sliders::{Accelerated, Portable};
#[cfg(target_arch = "x86_64")]
pub(crate) use vectors::{Avx2, Avx512};
