//! Run-time CPU dispatch.
//!
//! A wheel must run on any CPU, and yet use vector instructions where there are some. So a whole
//! hot loop, a [`CpuTask`], is compiled once for each [`CpuPath`], and the path is picked at the
//! loop's top. Inside the loop, a [`Cpu`] value gives the few operations that differ between the
//! paths.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

use crate::hot::bits::{all_if, as_bytes, select};

/// The operations that differ between paths. Every path gives the same answers.
///
/// The bodies here are the plain versions, which say what each operation means.
pub trait Cpu: Copy {
    /// Runs work with this path's instructions, for code that cannot be inlined into a [`CpuTask`].
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R;

    /// The position of the set bit of `mask` that has `k` set bits below it.
    /// `mask` must have more than `k` bits set.
    fn select(self, mask: u64, k: u32) -> u32;

    /// [`Cpu::select`] for a mask of two words.
    #[inline(always)]
    fn select_wide(self, mask: u128, k: u32) -> u32 {
        let low = mask as u64;
        let high = (mask >> u64::BITS) as u64;
        let in_low = low.count_ones();
        // A random `k` would mispredict a branch, so a mask picks the word.
        let is_high = all_if(k >= in_low);
        let word = low & !is_high | high & is_high;
        let skipped_members = in_low & is_high as u32;
        let skipped_bits = u64::BITS & is_high as u32;
        skipped_bits + self.select(word, k - skipped_members)
    }

    /// A function that moves the bits of a mask from some places to as many others, in their order.
    /// It takes the mask and the two sets of places. A path has it only if it is quick there.
    #[inline(always)]
    fn relocation(self) -> Option<impl Fn(u64, u64, u64) -> u64> {
        None::<fn(u64, u64, u64) -> u64>
    }

    /// Starts to bring a value into the cache. It is only a hint, which a path may ignore.
    #[inline(always)]
    fn prefetch<T>(self, _value: &T) {}

    /// A byte for each bit of a mask, which is 1 or 0 as that bit is.
    #[inline(always)]
    fn spread(self, mask: u64) -> [u8; 64] {
        as_bytes(mask)
    }

    /// Adds two vectors, item by item.
    #[inline(always)]
    fn add_floats(self, a: [f32; 8], b: [f32; 8]) -> [f32; 8] {
        std::array::from_fn(|i| a[i] + b[i])
    }

    /// Multiplies two vectors, item by item.
    #[inline(always)]
    fn multiply_floats(self, a: [f32; 8], b: [f32; 8]) -> [f32; 8] {
        std::array::from_fn(|i| a[i] * b[i])
    }

    /// Keeps the items that are above zero, and makes the others zero.
    #[inline(always)]
    fn rectify_floats(self, a: [f32; 8]) -> [f32; 8] {
        a.map(|item| if item > 0.0 { item } else { 0.0 })
    }

    /// Gives `a + b * sign` item by item, wrapping on overflow. Each sign must be 1 or -1.
    #[inline(always)]
    fn add_signed(self, a: [i16; 16], b: [i16; 16], sign: [i16; 16]) -> [i16; 16] {
        std::array::from_fn(|i| a[i].wrapping_add(b[i].wrapping_mul(sign[i])))
    }

    /// Adds `max(a, 0)² * weight / 2^15` for all items to the totals, two items to each total.
    /// The first product is rounded, and everything wraps on overflow.
    #[inline(always)]
    fn add_weighted_squares(self, totals: [i32; 8], a: [i16; 16], weights: [i16; 16]) -> [i32; 8] {
        let term = |i: usize| {
            let active = i32::from(a[i].max(0));
            let weighted = (active * i32::from(weights[i]) + (1 << 14)) >> 15;
            active * weighted
        };
        std::array::from_fn(|i| totals[i].wrapping_add(term(2 * i)).wrapping_add(term(2 * i + 1)))
    }

    /// Finds where a square piece fits, in each of its four rotations.
    ///
    /// Every word is a set of positions. The piece's sides, the directions and the rotations are
    /// all numbered from 0 to 3, so after `rotation` quarter turns `side` points in the direction
    /// `(side + rotation) % 4`.
    ///
    /// - `candidates[rotation]` holds the positions to try in that rotation.
    /// - `fits[side][direction]` holds those where that side fits if it points in that direction.
    /// - `any_fits[direction]` holds those where any side fits in that direction.
    ///
    /// For each rotation, the result holds the candidates where all four sides fit.
    ///
    /// ```
    /// use meeplesim_core::cpu::{Cpu, Portable};
    ///
    /// // There is one position. It takes only side 0 in direction 2, and any side elsewhere.
    /// let fits = [[0, 0, 1, 0], [0; 4], [0; 4], [0; 4]];
    /// let any_fits = [1, 1, 0, 1];
    /// // So the piece fits after two quarter turns.
    /// assert_eq!(Portable.and_rotated([1; 4], fits, any_fits), [0, 0, 1, 0]);
    /// ```
    #[inline(always)]
    fn and_rotated(
        self,
        candidates: [u64; 4],
        fits: [[u64; 4]; 4],
        any_fits: [u64; 4],
    ) -> [u64; 4] {
        let mut fitting = candidates;
        for (rotation, positions) in fitting.iter_mut().enumerate() {
            for (side, fits) in fits.iter().enumerate() {
                let direction = (side + rotation) % 4;
                *positions &= fits[direction] | any_fits[direction];
            }
        }
        fitting
    }
}

/// The path that runs on every CPU.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn select(self, mask: u64, k: u32) -> u32 {
        select(mask, k)
    }
}

/// Work that is compiled once for each path. Only code that is inlined into `run` gains from it.
pub trait CpuTask {
    type Output;
    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// A set of instructions that a [`CpuTask`] can run with.
#[derive(Clone, Copy, Debug)]
pub enum CpuPath {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl CpuPath {
    /// The fastest path of this CPU, unless `MEEPLESIM_CPU` names another that it can run.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<CpuPath> = LazyLock::new(|| {
            let forced = std::env::var("MEEPLESIM_CPU").unwrap_or_default();
            let named =
                CpuPath::all().into_iter().find(|it| it.name().eq_ignore_ascii_case(&forced));
            named.unwrap_or_else(CpuPath::fastest)
        });
        *CHOSEN
    }

    /// The paths that this CPU can run.
    pub fn all() -> Vec<Self> {
        match Self::fastest() {
            Self::Portable => vec![Self::Portable],
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => {
                vec![Self::Portable, Self::Avx2(cpu), Self::Avx2(cpu.without_pdep())]
            }
        }
    }

    /// The fastest path that this CPU can run.
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = Avx2::detect() {
            return Self::Avx2(cpu);
        }
        Self::Portable
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.name(),
        }
    }

    /// Runs the copy of the task that was compiled for this path.
    pub fn run<T: CpuTask>(self, task: T) -> T::Output {
        match self {
            Self::Portable => task.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.enabled(
                #[inline(always)]
                || task.run(cpu),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hot::bits::{ones, wide_ones};

    struct Members(u128);

    impl CpuTask for Members {
        type Output = Vec<usize>;
        fn run(self, cpu: impl Cpu) -> Vec<usize> {
            (0..self.0.count_ones()).map(|k| cpu.select_wide(self.0, k) as usize).collect()
        }
    }

    struct Spread(u64);

    impl CpuTask for Spread {
        type Output = [u8; 64];
        fn run(self, cpu: impl Cpu) -> [u8; 64] {
            cpu.spread(self.0)
        }
    }

    struct Relocated([u64; 3]);

    impl CpuTask for Relocated {
        type Output = Option<u64>;
        fn run(self, cpu: impl Cpu) -> Option<u64> {
            let [mask, from, to] = self.0;
            cpu.relocation().map(|relocate| relocate(mask, from, to))
        }
    }

    struct Rotated([[u64; 4]; 6]);

    impl CpuTask for Rotated {
        type Output = [u64; 4];
        fn run(self, cpu: impl Cpu) -> [u64; 4] {
            let [candidates, fits @ .., any_fits] = self.0;
            cpu.and_rotated(candidates, fits, any_fits)
        }
    }

    struct Layer([[[i16; 16]; 3]; 2]);

    impl CpuTask for Layer {
        type Output = ([i16; 16], [i32; 8]);
        fn run(self, cpu: impl Cpu) -> Self::Output {
            let [a, b] = self.0;
            let signs = a[1].map(|n| if n < 0 { -1 } else { 1 });
            let squares = cpu.add_weighted_squares([i32::MAX; 8], a[2], b[2]);
            (cpu.add_signed(a[0], b[0], signs), squares)
        }
    }

    struct Floats([[f32; 8]; 2]);

    impl CpuTask for Floats {
        type Output = [[u32; 8]; 3];
        fn run(self, cpu: impl Cpu) -> Self::Output {
            let [a, b] = self.0;
            let results = [cpu.add_floats(a, b), cpu.multiply_floats(a, b), cpu.rectify_floats(a)];
            results.map(|vector| vector.map(f32::to_bits))
        }
    }

    proptest::proptest! {
        #[test]
        fn every_path_rounds_alike(pair: [[f32; 8]; 2]) {
            assert_eq!(CpuPath::fastest().run(Floats(pair)), CpuPath::Portable.run(Floats(pair)));
        }

        #[test]
        fn every_path_wraps_alike(rows: [[[i16; 16]; 3]; 2]) {
            assert_eq!(CpuPath::fastest().run(Layer(rows)), CpuPath::Portable.run(Layer(rows)));
        }

        #[test]
        fn every_path_spreads_each_bit_to_its_byte(mask: u64) {
            for path in CpuPath::all() {
                assert_eq!(path.run(Spread(mask)), std::array::from_fn(|bit| (mask >> bit) as u8 & 1));
            }
        }

        #[test]
        fn the_path_with_pdep_relocates_in_order(mask: u64, from: u64) {
            let to = from.reverse_bits();
            let moved = ones(from).zip(ones(to)).map(|(from, to)| (mask >> from & 1) << to).sum::<u64>();
            for path in CpuPath::all() {
                let expected = (path.name() == "avx2").then_some(moved);
                assert_eq!(path.run(Relocated([mask, from, to])), expected);
            }
        }

        #[test]
        fn every_path_rotates_alike(words: [[u64; 4]; 6]) {
            assert_eq!(CpuPath::fastest().run(Rotated(words)), CpuPath::Portable.run(Rotated(words)));
        }

        #[test]
        fn every_path_selects_the_members_in_order(mask: u128) {
            for path in CpuPath::all() {
                assert_eq!(path.run(Members(mask)), wide_ones(mask).collect::<Vec<_>>());
            }
        }
    }
}
