//! Run-time CPU dispatch. A whole loop is compiled once for each path, and one is picked at its top.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

/// The instructions that differ between paths. Every path gives the same answers.
pub trait Cpu: Copy {
    /// The place of the `k`-th lowest one of `mask`, which has more than `k` ones.
    fn select(self, mask: u64, k: u32) -> u32;

    #[inline(always)]
    fn select_wide(self, mask: u128, k: u32) -> u32 {
        let (low, high) = (mask as u64, (mask >> 64) as u64);
        let below = low.count_ones();
        let (word, skipped, base) = select_unpredictable(k < below, (low, 0, 0), (high, below, 64));
        base + self.select(word, k - skipped)
    }
}

/// Runs on every CPU.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn select(self, mask: u64, k: u32) -> u32 {
        (0..k).fold(mask, |rest, _| rest & (rest - 1)).trailing_zeros()
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for pulp::x86::V3 {
    #[inline(always)]
    #[allow(unsafe_code)]
    fn select(self, mask: u64, k: u32) -> u32 {
        // SAFETY: a `V3` exists only on a CPU with BMI2.
        unsafe { std::arch::x86_64::_pdep_u64(1 << k, mask) }.trailing_zeros()
    }
}

/// Work to compile for each path. Only code that is inlined into `run` gains from it.
pub trait Kernel {
    type Output;
    fn run(self, cpu: impl Cpu) -> Self::Output;
}

#[derive(Clone, Copy, Debug)]
pub enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
}

impl Path {
    /// The fastest path of this CPU, unless `MEEPLESIM_CPU=portable` is set.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<Path> = LazyLock::new(|| {
            let forced = std::env::var("MEEPLESIM_CPU");
            if forced.is_ok_and(|name| name.eq_ignore_ascii_case("portable")) {
                Path::Portable
            } else {
                Path::fastest()
            }
        });
        *CHOSEN
    }

    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = pulp::x86::V3::try_new() {
            return Self::Avx2(cpu);
        }
        Self::Portable
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => kernel.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.vectorize(
                #[inline(always)]
                || kernel.run(cpu),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::wide_ones;

    struct Members(u128);

    impl Kernel for Members {
        type Output = Vec<usize>;
        fn run(self, cpu: impl Cpu) -> Vec<usize> {
            (0..self.0.count_ones()).map(|k| cpu.select_wide(self.0, k) as usize).collect()
        }
    }

    proptest::proptest! {
        #[test]
        fn every_path_selects_the_members_in_order(mask: u128) {
            for path in [Path::Portable, Path::fastest()] {
                assert_eq!(path.run(Members(mask)), wide_ones(mask).collect::<Vec<_>>());
            }
        }
    }
}
