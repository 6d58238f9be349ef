//! PEXT and PDEP, on the processors where each is one step. Zen 1 and Zen 2 have them, but take a step for each bit.

#![allow(unsafe_code)]

use core::{
    arch::x86_64::*,
    mem::MaybeUninit,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{SET_SLOTS, avx2::Avx2, avx512::Avx512};
use crate::{Bitboard, Move, Role, Square, attacks::Mover};

/// Proves that the processor has AVX2 and BMI2. The `SAFETY` comments call that "the proof".
#[derive(Clone, Copy)]
pub(crate) struct Pext(());

static IS_FAST: AtomicBool = AtomicBool::new(false);

pub(super) fn detect() {
    const FIRST_FAST_FAMILY_OF_AMD: u32 = 0x19;
    let (is_intel, signature) = (__cpuid(0).ebx == u32::from_le_bytes(*b"Genu"), __cpuid(1).eax);
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    IS_FAST.store(is_intel || family >= FIRST_FAST_FAMILY_OF_AMD, Relaxed);
}

#[inline(always)]
pub(super) fn is_fast() -> bool {
    IS_FAST.load(Relaxed)
}

impl From<Avx2> for Pext {
    #[inline(always)]
    fn from(_: Avx2) -> Pext {
        Pext(())
    }
}

impl From<Avx512> for Pext {
    #[inline(always)]
    fn from(_: Avx512) -> Pext {
        Pext(())
    }
}

/// The moves that one piece has on an empty board, in the order of their targets.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Reach {
    /// A queen has at most 27, so the last of the vectors overlaps `squares`.
    moves: [u16; 28],
    squares: u64,
}

/// By role and origin. Pawns have no entries.
static REACH: [[Reach; 64]; 6] = {
    let mut table = [[Reach { moves: [0; 28], squares: 0 }; 64]; 6];
    let mut entry = 64 * 64;
    while entry < 6 * 64 * 64 {
        let (role, from, to) =
            (Role::ALL[entry / (64 * 64)], Square::ALL[entry / 64 % 64], Square::ALL[entry % 64]);
        let reach = &mut table[role as usize][from as usize];
        if from as u8 != to as u8 && Mover::of_piece(role).origins(from).0 >> to as u8 & 1 != 0 {
            reach.moves[reach.squares.count_ones() as usize] =
                Move::normal(role, from, to).to_bits();
            reach.squares |= Bitboard::square(to).0;
        }
        entry += 1;
    }
    table
};

/// For each choice among eight moves, the bytes that a shuffle takes to line the chosen ones up.
#[repr(align(64))]
struct Shuffles([[u16; 8]; 256]);

static SHUFFLES: Shuffles = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (choice, place) = (entry / 8, entry as u16 % 8);
        if choice >> place & 1 != 0 {
            table[choice][(choice & ((1 << place) - 1)).count_ones() as usize] =
                0x0100 + 0x0202 * place;
        }
        entry += 1;
    }
    Shuffles(table)
};

impl Pext {
    /// Packs the bits of `value` that are in `mask`.
    #[inline(always)]
    pub(super) fn pext(self, value: u64, mask: u64) -> u64 {
        // SAFETY: the proof.
        unsafe { _pext_u64(value, mask) }
    }

    /// Spreads the low bits of `value` over those of `mask`.
    #[inline(always)]
    pub(super) fn pdep(self, value: u64, mask: u64) -> u64 {
        // SAFETY: the proof.
        unsafe { _pdep_u64(value, mask) }
    }

    /// Writes a piece's moves without a loop over them, and returns their number. Take a knight on g1:
    ///
    /// ```text
    /// its reach     e2    f3    h3
    /// after PEXT    0     1     1      a pawn of ours stands on e2
    /// shuffled      Nf3   Nh3   …      one store writes eight, and the count keeps two
    /// ```
    #[inline(always)]
    pub(super) fn write_moves(
        self,
        role: Role,
        from: Square,
        targets: Bitboard,
        slots: &mut [MaybeUninit<Move>; SET_SLOTS],
    ) -> usize {
        let reach = &REACH[role.index()][from.index()];
        let (chosen, mut count) = (self.pext(targets.0, reach.squares), 0);
        for vector in 0..[0, 1, 2, 2, 4, 1][role.index()] {
            let choice = (chosen >> (8 * vector)) as u8;
            // SAFETY: the proof; a `Reach` is four vectors long, and at most 32 of the slots are written.
            unsafe {
                let moves =
                    _mm_load_si128(core::ptr::from_ref(reach).cast::<__m128i>().add(vector));
                let shuffle = _mm_load_si128(SHUFFLES.0[usize::from(choice)].as_ptr().cast());
                _mm_storeu_si128(
                    slots.as_mut_ptr().add(count).cast(),
                    _mm_shuffle_epi8(moves, shuffle),
                );
            }
            count += choice.count_ones() as usize;
        }
        count
    }
}
