//! Measuring a game: counting its sequences of steps, and repeating its hot spots for benchmarks.

mod bench_kernels;
mod perft;

pub use bench_kernels::{COMMON_BENCH_KERNELS, run_bench_kernel};
pub use perft::perft;
