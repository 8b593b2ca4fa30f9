//! Measuring a game: counting its sequences of steps, and repeating its hot spots for benchmarks.

mod bench_kernels;
mod fingerprints;
mod perft;

pub use bench_kernels::{COMMON_BENCH_KERNELS, run_bench_kernel};
pub use fingerprints::fingerprints;
pub use perft::perft;
