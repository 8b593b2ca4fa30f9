//! Run-time CPU dispatch. A whole loop is compiled once for each path, and one is picked at its top.

use std::sync::LazyLock;

use crate::bits::all_if;

/// The instructions that differ between paths. Every path gives the same answers.
pub trait Cpu: Copy {
    /// Runs work with this path's instructions, for code that cannot be inlined into a [`CpuTask`].
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R;

    /// The place of the `k`-th lowest one of `mask`, which has more than `k` ones.
    fn select(self, mask: u64, k: u32) -> u32;

    /// Starts to bring a value into the cache.
    #[inline(always)]
    fn prefetch<T>(self, _value: &T) {}

    #[inline(always)]
    fn add_floats(self, a: [f32; 8], b: [f32; 8]) -> [f32; 8] {
        std::array::from_fn(|i| a[i] + b[i])
    }

    /// `a + b * sign`, wrapping, for signs of 1 or -1.
    #[inline(always)]
    fn add_signed(self, a: [i16; 16], b: [i16; 16], sign: [i16; 16]) -> [i16; 16] {
        std::array::from_fn(|i| a[i].wrapping_add(b[i].wrapping_mul(sign[i])))
    }

    /// The wrapping sum of `max(a, 0) * b`.
    #[inline(always)]
    fn rectified_dot<const N: usize>(self, a: &[[i16; 16]; N], b: &[[i16; 16]; N]) -> i32 {
        let pairs = a.as_flattened().iter().zip(b.as_flattened());
        pairs.fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a.max(0)) * i32::from(b)))
    }

    /// Word `i` is `start[i]` ANDed, for each `r`, with word `(r + i) % 4` of `rows[r] | always`.
    #[inline(always)]
    fn and_rotated(self, start: [u64; 4], rows: [&[u64; 4]; 4], always: &[u64; 4]) -> [u64; 4] {
        let word = |i: usize| {
            (0..4).fold(start[i], |all, r| all & (rows[r][(r + i) % 4] | always[(r + i) % 4]))
        };
        [word(0), word(1), word(2), word(3)]
    }

    #[inline(always)]
    fn select_wide(self, mask: u128, k: u32) -> u32 {
        let (low, high) = (mask as u64, (mask >> 64) as u64);
        let below = low.count_ones();
        let upper = all_if(k >= below);
        (64 & upper as u32) + self.select(low & !upper | high & upper, k - (below & upper as u32))
    }
}

/// Runs on every CPU.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn select(self, mask: u64, k: u32) -> u32 {
        (0..k).fold(mask, |rest, _| rest & (rest - 1)).trailing_zeros()
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for pulp::x86::V3 {
    #[inline(always)]
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        let start = std::ptr::from_ref(value).cast::<i8>();
        for line in 0..=size_of::<T>() / 64 {
            self.sse
                ._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(start.wrapping_add(line * 64));
        }
    }

    #[inline(always)]
    fn add_floats(self, a: [f32; 8], b: [f32; 8]) -> [f32; 8] {
        pulp::cast(self.avx._mm256_add_ps(pulp::cast(a), pulp::cast(b)))
    }

    #[inline(always)]
    fn add_signed(self, a: [i16; 16], b: [i16; 16], sign: [i16; 16]) -> [i16; 16] {
        let signed = self.avx2._mm256_sign_epi16(pulp::cast(b), pulp::cast(sign));
        pulp::cast(self.avx2._mm256_add_epi16(pulp::cast(a), signed))
    }

    #[inline(always)]
    fn rectified_dot<const N: usize>(self, a: &[[i16; 16]; N], b: &[[i16; 16]; N]) -> i32 {
        let (avx2, zero) = (self.avx2, pulp::cast([0; 8]));
        let mut sums = zero;
        for (&a, &b) in a.iter().zip(b) {
            let rectified = avx2._mm256_max_epi16(pulp::cast(a), zero);
            sums = avx2._mm256_add_epi32(sums, avx2._mm256_madd_epi16(rectified, pulp::cast(b)));
        }
        pulp::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn select(self, mask: u64, k: u32) -> u32 {
        // SAFETY: a `V3` exists only on a CPU with BMI2.
        unsafe { std::arch::x86_64::_pdep_u64(1 << k, mask) }.trailing_zeros()
    }

    #[inline(always)]
    fn and_rotated(self, start: [u64; 4], rows: [&[u64; 4]; 4], always: &[u64; 4]) -> [u64; 4] {
        let avx2 = self.avx2;
        let row = |r: usize| avx2._mm256_or_si256(pulp::cast(*rows[r]), pulp::cast(*always));
        let near = avx2._mm256_and_si256(row(0), avx2._mm256_permute4x64_epi64::<0x39>(row(1)));
        let far = avx2._mm256_and_si256(
            avx2._mm256_permute4x64_epi64::<0x4e>(row(2)),
            avx2._mm256_permute4x64_epi64::<0x93>(row(3)),
        );
        pulp::cast(avx2._mm256_and_si256(avx2._mm256_and_si256(pulp::cast(start), near), far))
    }
}

/// Work to compile for each path. Only code that is inlined into `run` gains from it.
pub trait CpuTask {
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

    pub fn run<K: CpuTask>(self, kernel: K) -> K::Output {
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

    impl CpuTask for Members {
        type Output = Vec<usize>;
        fn run(self, cpu: impl Cpu) -> Vec<usize> {
            (0..self.0.count_ones()).map(|k| cpu.select_wide(self.0, k) as usize).collect()
        }
    }

    struct Rotated([[u64; 4]; 6]);

    impl CpuTask for Rotated {
        type Output = [u64; 4];
        fn run(self, cpu: impl Cpu) -> [u64; 4] {
            let [start, a, b, c, d, always] = &self.0;
            cpu.and_rotated(*start, [a, b, c, d], always)
        }
    }

    struct Layer([[[i16; 16]; 3]; 2]);

    impl CpuTask for Layer {
        type Output = ([i16; 16], i32);
        fn run(self, cpu: impl Cpu) -> Self::Output {
            let [a, b] = self.0;
            (cpu.add_signed(a[0], b[0], a[1].map(|n| n >> 15 | 1)), cpu.rectified_dot(&a, &b))
        }
    }

    proptest::proptest! {
        #[test]
        fn every_path_wraps_alike(rows: [[[i16; 16]; 3]; 2]) {
            assert_eq!(Path::fastest().run(Layer(rows)), Path::Portable.run(Layer(rows)));
        }

        #[test]
        fn every_path_rotates_alike(words: [[u64; 4]; 6]) {
            assert_eq!(Path::fastest().run(Rotated(words)), Path::Portable.run(Rotated(words)));
        }

        #[test]
        fn every_path_selects_the_members_in_order(mask: u128) {
            for path in [Path::Portable, Path::fastest()] {
                assert_eq!(path.run(Members(mask)), wide_ones(mask).collect::<Vec<_>>());
            }
        }
    }
}
