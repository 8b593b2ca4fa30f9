//! The path for x86-64 CPUs that have AVX2 and BMI2.

use std::arch::x86_64::__cpuid;
use std::sync::LazyLock;

use pulp::x86::V3;

use super::{Cpu, Portable};

#[derive(Clone, Copy, Debug)]
pub struct Avx2 {
    /// It exists only on a CPU that has these instructions.
    simd: V3,
    /// This is a branch that always goes the same way, and spares compiling every loop once more.
    uses_pdep: bool,
}

impl Avx2 {
    /// The path, if this CPU can run it.
    pub fn detect() -> Option<Self> {
        static USES_PDEP: LazyLock<bool> = LazyLock::new(|| {
            let maker = __cpuid(0);
            let name = [maker.ebx, maker.edx, maker.ecx].map(u32::to_le_bytes);
            has_quick_pdep(name.as_flattened(), __cpuid(1).eax)
        });
        Some(Self { simd: V3::try_new()?, uses_pdep: *USES_PDEP })
    }

    /// The path as it is on a CPU whose `pdep` is slow.
    pub fn without_pdep(self) -> Self {
        Self { uses_pdep: false, ..self }
    }

    pub fn name(self) -> &'static str {
        if self.uses_pdep { "avx2" } else { "avx2-no-pdep" }
    }
}

/// Before Zen 3, AMD's CPUs take up to hundreds of cycles for one `pdep`. Hygon's are a Zen 1.
///
/// `signature` is what `cpuid` gives for the CPU's family and model.
fn has_quick_pdep(maker: &[u8], signature: u32) -> bool {
    const ZEN_3: u32 = 0x19;

    let base_family = signature >> 8 & 0xf;
    let extended_family = signature >> 20 & 0xff;
    let is_amd = matches!(maker, b"AuthenticAMD" | b"HygonGenuine");
    !is_amd || base_family + extended_family >= ZEN_3
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn enabled<R>(self, work: impl FnOnce() -> R) -> R {
        self.simd.vectorize(work)
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        const CACHE_LINE: usize = 64;
        let start = std::ptr::from_ref(value).cast::<i8>();
        for line in 0..=size_of::<T>() / CACHE_LINE {
            let address = start.wrapping_add(line * CACHE_LINE);
            self.simd.sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
        }
    }

    #[inline(always)]
    fn spread(self, mask: u64) -> [u8; 64] {
        let avx2 = self.simd.avx2;
        let sources: [u8; 64] = std::array::from_fn(|bit| (bit / 8) as u8);
        let own_bits: [u8; 32] = std::array::from_fn(|bit| 1 << (bit % 8));
        let [low, high] = pulp::cast(sources);
        let low = avx2._mm256_shuffle_epi8(pulp::cast([mask; 4]), low);
        let high = avx2._mm256_shuffle_epi8(pulp::cast([mask; 4]), high);
        let low = avx2._mm256_and_si256(low, pulp::cast(own_bits));
        let high = avx2._mm256_and_si256(high, pulp::cast(own_bits));
        let ones = pulp::cast([1u8; 32]);
        pulp::cast([avx2._mm256_min_epu8(low, ones), avx2._mm256_min_epu8(high, ones)])
    }

    #[inline(always)]
    fn add_floats(self, a: [f32; 8], b: [f32; 8]) -> [f32; 8] {
        pulp::cast(self.simd.avx._mm256_add_ps(pulp::cast(a), pulp::cast(b)))
    }

    #[inline(always)]
    fn multiply_floats(self, a: [f32; 8], b: [f32; 8]) -> [f32; 8] {
        pulp::cast(self.simd.avx._mm256_mul_ps(pulp::cast(a), pulp::cast(b)))
    }

    #[inline(always)]
    fn rectify_floats(self, a: [f32; 8]) -> [f32; 8] {
        pulp::cast(self.simd.avx._mm256_max_ps(pulp::cast(a), self.simd.avx._mm256_setzero_ps()))
    }

    #[inline(always)]
    fn add_signed(self, a: [i16; 16], b: [i16; 16], sign: [i16; 16]) -> [i16; 16] {
        let signed = self.simd.avx2._mm256_sign_epi16(pulp::cast(b), pulp::cast(sign));
        pulp::cast(self.simd.avx2._mm256_add_epi16(pulp::cast(a), signed))
    }

    #[inline(always)]
    fn add_weighted_squares(self, totals: [i32; 8], a: [i16; 16], weights: [i16; 16]) -> [i32; 8] {
        let avx2 = self.simd.avx2;
        let active = avx2._mm256_max_epi16(pulp::cast(a), pulp::cast([0; 8]));
        let weighted = avx2._mm256_mulhrs_epi16(active, pulp::cast(weights));
        let terms = avx2._mm256_madd_epi16(active, weighted);
        pulp::cast(avx2._mm256_add_epi32(pulp::cast(totals), terms))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn select(self, mask: u64, k: u32) -> u32 {
        if !self.uses_pdep {
            return Portable.select(mask, k);
        }
        // `pdep` moves bit `k` to where the mask has its set bit number `k`.
        // SAFETY: a `V3` exists only on a CPU with BMI2.
        unsafe { std::arch::x86_64::_pdep_u64(1 << k, mask) }.trailing_zeros()
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn relocation(self) -> Option<impl Fn(u64, u64, u64) -> u64> {
        use std::arch::x86_64::{_pdep_u64, _pext_u64};
        self.uses_pdep.then_some(
            // SAFETY: as in `select`.
            #[inline(always)]
            |mask, from, to| unsafe { _pdep_u64(_pext_u64(mask, from), to) },
        )
    }

    /// One vector holds a side's four directions. Rotating it by the number of the side puts the
    /// direction `side + rotation` in the lane of `rotation`, so the four sides line up to be
    /// ANDed.
    #[inline(always)]
    fn and_rotated(
        self,
        candidates: [u64; 4],
        fits: [[u64; 4]; 4],
        any_fits: [u64; 4],
    ) -> [u64; 4] {
        // Each pair of bits, from the right, names the lane from which the next lane is taken.
        const BY_ONE: i32 = 0b00_11_10_01;
        const BY_TWO: i32 = 0b01_00_11_10;
        const BY_THREE: i32 = 0b10_01_00_11;
        let avx2 = self.simd.avx2;
        let side = |side: usize| avx2._mm256_or_si256(pulp::cast(fits[side]), pulp::cast(any_fits));
        let first = side(0);
        let second = avx2._mm256_permute4x64_epi64::<BY_ONE>(side(1));
        let third = avx2._mm256_permute4x64_epi64::<BY_TWO>(side(2));
        let fourth = avx2._mm256_permute4x64_epi64::<BY_THREE>(side(3));
        let first_half = avx2._mm256_and_si256(first, second);
        let second_half = avx2._mm256_and_si256(third, fourth);
        let fitting = avx2._mm256_and_si256(pulp::cast(candidates), first_half);
        pulp::cast(avx2._mm256_and_si256(fitting, second_half))
    }
}

#[cfg(test)]
mod tests {
    use super::has_quick_pdep;

    #[test]
    fn pdep_is_avoided_on_amd_before_zen_3() {
        let [excavator, zen_2, zen_3, zen_5] = [0x0066_0f01, 0x0083_0f10, 0x00a2_0f10, 0x00b4_0f40];
        assert!(!has_quick_pdep(b"AuthenticAMD", excavator));
        assert!(!has_quick_pdep(b"AuthenticAMD", zen_2));
        assert!(has_quick_pdep(b"AuthenticAMD", zen_3));
        assert!(has_quick_pdep(b"AuthenticAMD", zen_5));
        assert!(!has_quick_pdep(b"HygonGenuine", 0x0090_0f01));
        let skylake = 0x0005_0654;
        assert!(has_quick_pdep(b"GenuineIntel", skylake));
    }
}
