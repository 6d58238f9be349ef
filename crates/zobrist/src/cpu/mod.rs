//! Run-time choice of instructions, so that a portable build gets the tuned code.
//!
//! The tier is detected once. Setting the environment variable `ZOBRIST_CPU` to `baseline`, `neon`,
//! `avx2` or `avx512` caps it; other values are ignored. Without the `std` feature, the tier is
//! whatever the build's target features guarantee. Every tier gives the same results.
//!
//! ```
//! use zobrist::{Position, cpu};
//!
//! let pieces = cpu::tuned(|| Position::START.occupied().count());
//! println!("{pieces} pieces, counted on the {} tier", cpu::Tier::current());
//! ```

mod attackers;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod baseline;
#[cfg(target_arch = "x86_64")]
mod directions;
#[cfg(target_arch = "x86_64")]
mod lines;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(target_arch = "x86_64")]
mod pext;
mod vectors;

use core::{
    fmt,
    sync::atomic::{AtomicU8, Ordering},
};

pub(crate) use attackers::{AttackFinder, Attackers};
pub(crate) use vectors::{Lanes, MAX_LANES, SET_SLOTS, Vectors};

/// A set of instructions that the crate has code for. Tiers are ordered by their vectors' width.
///
/// ```
/// use zobrist::cpu::Tier;
///
/// assert!(Tier::current() >= Tier::Baseline);
/// assert_eq!(Tier::from_name("avx2"), Some(Tier::Avx2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tier {
    /// Any processor.
    Baseline,
    /// NEON, on 64-bit Arm.
    Neon,
    /// AVX2 and BMI2: Haswell, Zen and later.
    Avx2,
    /// AVX-512 with VBMI2 and VPOPCNTDQ: Ice Lake, Zen 4 and later.
    Avx512,
}

/// The tier in use, or `UNDETECTED`.
static CURRENT: AtomicU8 = AtomicU8::new(UNDETECTED);
const UNDETECTED: u8 = u8::MAX;

impl Tier {
    const ASCENDING: [Tier; 4] = [Tier::Baseline, Tier::Neon, Tier::Avx2, Tier::Avx512];

    /// The tier in use.
    #[inline]
    pub fn current() -> Tier {
        match CURRENT.load(Ordering::Relaxed) {
            0 => Tier::Baseline,
            #[cfg(target_arch = "aarch64")]
            1 => Tier::Neon,
            2 => Tier::Avx2,
            3 => Tier::Avx512,
            _ => Tier::detect(),
        }
    }

    /// The tier that displays as `name`.
    pub fn from_name(name: &str) -> Option<Tier> {
        Tier::ASCENDING.into_iter().find(|tier| tier.name() == name)
    }

    fn name(self) -> &'static str {
        ["baseline", "neon", "avx2", "avx512"][self as usize]
    }

    #[cold]
    fn detect() -> Tier {
        let cap = Tier::Avx512;
        #[cfg(feature = "std")]
        let cap = std::env::var("ZOBRIST_CPU")
            .ok()
            .and_then(|name| Tier::from_name(&name))
            .unwrap_or(cap);
        let tier = Tier::best_within(cap);
        #[cfg(target_arch = "x86_64")]
        pext::detect();
        CURRENT.store(tier as u8, Ordering::Relaxed);
        tier
    }

    /// The cap may be a tier of another architecture.
    fn best_within(cap: Tier) -> Tier {
        let usable = Tier::ASCENDING.into_iter().rfind(|&tier| tier <= cap && tier.is_supported());
        usable.unwrap_or(Tier::Baseline)
    }

    fn is_supported(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2 => avx2::is_supported(),
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512 => avx512::is_supported(),
            Tier::Neon => cfg!(all(target_arch = "aarch64", target_feature = "neon")),
            _ => self == Tier::Baseline,
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Runs `work` compiled for AVX2, BMI2 and POPCNT if the tier allows, and as it is otherwise.
///
/// Use it around bitboard code of your own, such as an evaluation. Only code that is inlined into
/// `work` gains, so mark the closure and its hot callees `#[inline(always)]`.
#[inline(always)]
pub fn tuned<R>(work: impl FnOnce() -> R) -> R {
    tuned_with(
        #[inline(always)]
        |_| work(),
    )
}

/// [`tuned`], for work that generates moves.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn tuned_with<R>(work: impl FnOnce(AttackFinder) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if matches!(Tier::current(), Tier::Avx2 | Tier::Avx512) {
        // SAFETY: the tier is never above what the processor supports.
        return unsafe {
            avx2::enter(
                #[inline(always)]
                |vectors| work(vectors.attack_finder()),
            )
        };
    }
    baseline::enter(
        #[inline(always)]
        |vectors| work(vectors.attack_finder()),
    )
}

/// Work that is written once for the vectors of every tier.
pub(crate) trait Kernel: Sized {
    type Output;

    /// Whether it gains enough from PEXT to be compiled once more, for the AVX2 processors on which that is fast.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const LISTS_MOVES: bool = false;

    /// It must be `#[inline(always)]`, or it silently loses the tier's instructions.
    fn on<V: Vectors>(self, vectors: V) -> Self::Output;

    /// Runs it on the tier in use.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn run(self) -> Self::Output {
        match Tier::current() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the tier is never above what the processor supports.
            Tier::Avx512 => unsafe {
                avx512::enter(
                    #[inline(always)]
                    |v| self.on(v),
                )
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Tier::Avx2 if Self::LISTS_MOVES && pext::is_fast() => unsafe {
                avx2::enter(
                    #[inline(always)]
                    |v| self.on(v.with_pext()),
                )
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Tier::Avx2 => unsafe {
                avx2::enter(
                    #[inline(always)]
                    |v| self.on(v),
                )
            },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Tier::Neon => neon::enter(
                #[inline(always)]
                |v| self.on(v),
            ),
            _ => baseline::enter(
                #[inline(always)]
                |v| self.on(v),
            ),
        }
    }
}

/// Asks the processor to start loading `value` into its cache.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled, and a prefetch has no effect that a program can observe.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast());
    }
    let _ = value;
}

#[cfg(test)]
mod tests {
    use super::Tier;

    #[test]
    fn a_cap_never_gives_a_tier_of_another_architecture() {
        let is_arm = cfg!(target_arch = "aarch64");
        assert_eq!(Tier::best_within(Tier::Baseline), Tier::Baseline);
        assert_eq!(Tier::best_within(Tier::Neon), if is_arm { Tier::Neon } else { Tier::Baseline });
        assert_eq!(Tier::best_within(Tier::Avx512) == Tier::Neon, is_arm);
    }
}
