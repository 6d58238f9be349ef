//! The evaluation's vocabulary. Each term owns a run of weights in one flat table.

/// A table of weights, stored by rows.
#[derive(Clone, Copy)]
pub struct Term {
    pub start: usize,
    pub columns: usize,
}

impl Term {
    /// The index of a weight in a term of one row.
    #[inline(always)]
    pub const fn at(self, column: usize) -> usize {
        self.start + column
    }

    #[inline(always)]
    pub const fn cell(self, row: usize, column: usize) -> usize {
        self.start + row * self.columns + column
    }
}

/// What the tuner needs to know of a term.
#[cfg(feature = "tuner")]
pub struct Layout {
    pub name: &'static str,
    pub term: Term,
    pub rows: usize,
    /// Whether neighbours in a row should have similar weights.
    pub is_curve: bool,
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $shape:ident[$rows:literal][$columns:literal],)+) => {
        terms!(@place 0; $($(#[$doc])* $name $rows $columns)+);

        #[cfg(feature = "tuner")]
        pub const LAYOUT: &[Layout] = &[$(Layout {
            name: stringify!($name),
            term: $name,
            rows: $rows,
            is_curve: terms!(@is_curve $shape),
        }),+];
    };
    (@is_curve curve) => { true };
    (@is_curve table) => { false };
    (@place $start:expr;) => { pub const WEIGHT_COUNT: usize = $start; };
    (@place $start:expr; $(#[$doc:meta])* $name:ident $rows:literal $columns:literal $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Term = Term { start: $start, columns: $columns };
        terms!(@place $name.cell($rows, 0); $($rest)*);
    };
}

// Ranks and squares are seen from the side that owns the piece.
terms! {
    /// By role.
    MATERIAL: table[1][5],
    /// By role and square, with the board mirrored so that the king stands on files e to h.
    PLACEMENT: table[6][64],
    TEMPO: table[1][1],

    /// By distance from the edge.
    DOUBLED_PAWN: table[1][4],
    /// By whether an enemy pawn stands ahead on the file.
    ISOLATED_PAWN: table[1][2],
    /// By whether an enemy pawn stands ahead on the file.
    BACKWARD_PAWN: table[1][2],
    /// By rank.
    PAWN_PHALANX: curve[1][7],
    /// By rank.
    SUPPORTED_PAWN: curve[1][7],
    /// A pawn that exchanges would make passed, by rank.
    CANDIDATE_PASSER: table[1][7],
    /// By whether it has a pawn beside or behind it, and rank.
    PASSER: curve[2][7],

    /// For each step from its own king and from the enemy's to the square ahead, by rank.
    PASSER_KING_DISTANCE: table[2][7],
    /// By how freely it can advance (blocked, stopped, one safe step, all the way), and rank.
    PASSER_FREEDOM: table[4][7],
    PASSER_BACKED_BY_ROOK: table[1][1],
    /// A passer that outruns the king in a pawn ending.
    UNSTOPPABLE_PASSER: table[1][1],

    /// By the number of useful squares attacked, as are the next three.
    KNIGHT_MOBILITY: curve[1][9],
    BISHOP_MOBILITY: curve[1][14],
    ROOK_MOBILITY: curve[1][15],
    QUEEN_MOBILITY: curve[1][28],
    /// For each step to its own king and to the enemy's, by role from knight to queen.
    KING_DISTANCE: table[2][4],
    /// For each own pawn above or below five, by role from knight to queen.
    PIECE_WITH_PAWNS: table[1][4],
    BISHOP_PAIR: table[1][1],
    /// For each own pawn on the bishop's colour, by whether it is blocked.
    BISHOP_PAWNS: table[1][2],
    /// For a knight and a bishop, by whether a pawn supports it.
    OUTPOST: table[2][2],
    MINOR_BEHIND_PAWN: table[1][1],
    /// On an open file, a half-open one, and behind its own blocked pawn.
    ROOK_FILE: table[1][3],
    /// By whether it is more than a pawn.
    PINNED: table[1][2],
    /// For each safe central square behind a pawn, times the number of pieces.
    SPACE: table[1][1],

    /// The rearmost own pawn on a file at the king, by distance from the edge and rank (0: none).
    SHELTER: table[4][7],
    /// The same for the nearest enemy pawn. The last row is for one that the shelter blocks.
    STORM: table[5][7],
    /// By whether the king's own file lacks an own pawn (1), an enemy pawn (2) or both.
    KING_FILE: table[1][4],
    /// By the number of rights.
    CASTLING_RIGHTS: table[1][3],
    /// By whether the attacker has a queen, like the next four, and the number of attacking pieces.
    KING_ATTACKERS: curve[2][5],
    /// For each attack on a square around the king, by role from knight to queen.
    KING_ZONE_ATTACKS: table[2][4],
    /// By the number of attacked squares there that only the king or queen defends.
    KING_ZONE_HOLES: curve[2][6],
    /// By role from knight to queen.
    SAFE_CHECK: table[2][4],
    /// By role from knight to queen.
    UNSAFE_CHECK: table[2][4],

    /// By the victim's role.
    PAWN_THREAT: table[1][5],
    /// By whether the victim is firmly defended and its role, like the next two.
    KNIGHT_THREAT: table[2][5],
    BISHOP_THREAT: table[2][5],
    ROOK_THREAT: table[2][5],
    /// By whether the victim is more than a pawn, like the next.
    KING_THREAT: table[1][2],
    HANGING: table[1][2],
    /// For each piece that a safe pawn push would attack.
    PAWN_PUSH_THREAT: table[1][1],
    /// For each safe square from which a knight, bishop or rook would attack the queen.
    QUEEN_HARASSMENT: table[1][3],
    /// For each square that the enemy attacks but does not control.
    CONTESTED_SQUARE: table[1][1],
}
