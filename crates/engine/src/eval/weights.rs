//! Every weight of the evaluation, as (middlegame, endgame) in centipawns.
//!
//! The tuner rewrites the numbers in place. To add a term, list it here with a guess and tune.

use super::ledger::terms;
use super::taper::Taper;

terms! {
    /// Each pawn.
    Pawn = [(  72,  84)];
    /// Each knight, bishop, rook and queen.
    Officer = [( 335, 338), ( 355, 359), ( 423, 582), ( 944,1002)];
    /// From the second rank up, with the board mirrored to put the pawn's own king on the right.
    PawnSquare = [
        ( -10,  -6), (  -1,  -6), (  -2,   8), (   5,   8), (   0,  15), (  18,   6), (  23,  -6), (   2,  -9),
        ( -15, -12), (  -9, -11), (  -6, -10), (  -5,  -1), (  -6,   2), (  -3,   0), (  15, -14), (  -6, -10),
        (  -7,  -9), (  -2,  -8), (   7, -17), (  12, -13), (  11,  -6), (  11, -10), (   4,   2), (   0,  -2),
        (  -1,  -4), (   5,  -6), (  11, -10), (  20, -12), (  27, -10), (  20,  -5), (  14,   6), (   8,   1),
        (   7,   2), (  21,   3), (  34,   1), (  40,   5), (  59,   4), (  52,  13), (  39,  18), (  15,  10),
        (  39,  29), (  22,  46), (  16,  50), (  70,  58), ( 104,  53), (  58,  71), (  20,  65), (  28,  43),
    ];
    /// From the first rank up, and from the edge inwards. So are the next four.
    KnightSquare = [
        ( -22, -25), ( -16, -12), ( -16,  -4), (  -8,   4),
        ( -12,  -7), (  -2,  -4), (  -4,  -9), (  -1,  -6),
        (  -9,   7), (   4,  -4), (   5,  -3), (  10,   7),
        (  13,  -5), (  16,  -2), (  19,   4), (  17,  12),
        (  12,  -5), (  12,   4), (  25,   4), (  24,  12),
        (   4, -15), (  22, -11), (  43,  -7), (  55,  -8),
        (   4, -20), (  -1,   3), (  25,  -8), (  38,  -2),
        (-101, -38), ( -20, -19), ( -28, -11), (   2, -10),
    ];
    /// A bishop's square.
    BishopSquare = [
        (   7, -11), (   5,  -5), ( -10,   0), (  -1,  -2),
        (  15, -17), (  11, -22), (   7, -10), (   2,  -8),
        (  -2,  -7), (  16, -12), (   8,   1), (   7,   2),
        (  11, -18), (   7,  -7), (   7,   0), (  11,   4),
        (  -6,  -7), (   7,  -8), (  10,  -1), (  10,   7),
        (  10,  -8), (  15,  -2), (  19,   7), (  26,  -5),
        ( -26,   7), (  -7,   5), (   5,   2), ( -10,   0),
        ( -65,  13), ( -41,   8), ( -30,   3), ( -25,  -7),
    ];
    /// A rook's square.
    RookSquare = [
        (  -8, -20), (  -9, -12), (  -3, -17), (   5, -24),
        ( -25,  -8), (  -8, -15), (  -2, -13), (   2, -16),
        ( -13, -13), (  -3, -11), (  -8,  -5), (  -3, -11),
        (  -8,  -4), (   6,  -1), (  -3,   1), (  -3,  -1),
        (  -6,   6), (  15,   1), (  18,   0), (  26,  -4),
        (   4,   8), (  22,   2), (  24,  -1), (  38,  -7),
        (  12,   2), (  16,   6), (  35,  -1), (  34,  -6),
        (  10,  16), (  27,  13), (  15,  17), (  33,   7),
    ];
    /// A queen's square.
    QueenSquare = [
        ( -14, -51), ( -12, -59), (  -9, -55), (  -7, -50),
        (  -6, -57), (  -3, -50), (   2, -56), (  -1, -41),
        ( -12, -29), (  -4, -32), (  -8, -15), (  -6, -19),
        (  -6, -24), (  -8,  -1), (  -8,   2), ( -14,  22),
        (  -7, -12), (  -6,   3), ( -10,  19), ( -15,  38),
        (   3, -25), (   2,  -9), (  10,   4), (   6,   2),
        (   2, -24), (  -6,   2), (  13,   1), (   3,   6),
        ( -14, -15), (  25, -29), (  43, -50), (  26, -24),
    ];
    /// The king's square.
    KingSquare = [
        (  29, -51), (  27, -34), (  -3, -17), ( -13, -19),
        (  23, -32), (  13, -17), ( -17,  -1), ( -45,  10),
        (   2, -26), (   1,  -7), ( -32,   8), ( -50,  17),
        ( -25, -20), ( -16,   2), ( -24,  10), ( -49,  15),
        ( -12,  -7), (   8,  15), (  -9,  24), ( -27,  24),
        (  58, -10), (  65,  17), (  55,  29), (  41,  28),
        (  73, -23), (  36,  17), (  80,  20), (  29,  27),
        (   8, -46), (  63, -10), ( 104,  -9), (  58,  -2),
    ];
    /// By the number of useful squares that it attacks. So are the next three.
    KnightMobility = [
        ( -25, -75), ( -14, -41), (  -2, -18), (   0,  -5), (   7,   2), (  10,  10), (  14,  12),
        (  17,  13), (  21,   9),
    ];
    /// A bishop's freedom.
    BishopMobility = [
        ( -28, -63), ( -18, -44), ( -11, -25), (  -4, -13), (  -1,  -5), (   2,   1), (   5,   6),
        (   7,   7), (   8,  10), (   8,  12), (  10,   9), (  19,   3), (  26,   7), (  33,   1),
    ];
    /// A rook's freedom.
    RookMobility = [
        ( -51,-100), ( -15, -46), (  -7, -30), (  -4, -25), (  -2, -18), (   0,  -9), (   2,  -5),
        (   2,  -1), (   5,   3), (   7,   4), (   9,   6), (  10,   9), (  11,  15), (   7,  25),
        (  15,  17),
    ];
    /// A queen's freedom.
    QueenMobility = [
        ( -57,-207), ( -28, -99), ( -18,-110), ( -17, -75), ( -11, -64), ( -12, -33), (  -9, -28),
        (  -8, -21), (  -4, -17), (  -3, -13), (  -1, -10), (   1,  -6), (   2,  -5), (   3,  -4),
        (   3,  -1), (   4,  -2), (   3,  -3), (   3,  -3), (   4,  -6), (   8,  -9), (  22, -22),
        (  50, -48), (  56, -49), (  78, -75), ( 101, -85), ( 117,-121), (  43, -92), (  55,-120),
    ];
    /// A knight, then a bishop, guarded by a pawn where no pawn can attack it.
    Outpost = [(  15,   7), (  18,   8)];
    /// A knight, then a bishop, right behind a pawn.
    BehindPawn = [(   4,  14), (   2,  11)];
    /// Each step between a knight, then a bishop, and its king.
    StepFromOwnKing = [(  -3,  -3), (  -1,  -3)];
    /// Two bishops.
    BishopPair = [(  24,  40)];
    /// Each own pawn on a bishop's colour, and again if it is blocked.
    PawnOnBishopsColour = [(  -3,  -3), (  -1,  -5)];
    /// A rook on a half-open file, then on an open one.
    RookFile = [(   9,   4), (  23,   3)];
    /// Each safe square behind the centre pawns.
    Space = [(   2,   3)];
    /// A pawn beside another, by rank from the second. So are all tables of six.
    SideBySide = [
        (   2,   3), (   5,   5), (   7,   6), (  19,  15), (  58,  40), (  28, 111),
    ];
    /// A pawn that a pawn defends.
    Defended = [
        (   0,   0), (  14,  11), (   8,   8), (  15,  12), (  36,  37), ( 136,  24),
    ];
    /// A pawn with none on the next files: facing an enemy pawn, then on a half-open file.
    Isolated = [(  -5,  -3), ( -12,  -7)];
    /// A pawn left behind that cannot step up, in the same two cases.
    Backward = [(   0,  -5), ( -15,  -7)];
    /// A pawn behind another.
    Doubled = [( -13, -13)];
    /// A pawn that one exchange would make passed.
    Candidate = [
        ( -16,   5), (  -3,  -3), (  -2,   8), (   3,  15), (  28,  42), (   0,   0),
    ];
    /// A passed pawn.
    Passed = [
        (  -6,  45), ( -24,  41), ( -45,  68), (   2,  86), (  30, 106), ( 115, 158),
    ];
    /// Each file between a passed pawn and the edge.
    PassedFromEdge = [(  -2,  -6)];
    /// Each step from its own king to the square before it.
    PassedFromOwnKing = [
        (   2,  -5), (  -1,  -5), (   9, -13), (   4, -19), (  -1, -23), ( -10, -22),
    ];
    /// Each step from the enemy king to that square.
    PassedFromEnemyKing = [
        (  -4,  -3), (   3,  -1), (   0,   6), (  -3,  17), (  -3,  30), (  12,  25),
    ];
    /// A rook or queen behind it: its own, then the enemy's.
    PassedAndFollowed = [(   5,  15), (  46,-101)];
    /// A piece stands before it.
    PassedButBlocked = [
        (  11,   2), (   5,   5), (   0,  -2), (  -4,   2), (  -6,  -5), ( -78, -35),
    ];
    /// Its next square is defended.
    PassedAndEscorted = [
        (  11,  -2), (  12,   1), (   6,   4), (  13,  11), (  31,  28), ( 108,  47),
    ];
    /// Its next square is not attacked.
    PassedWithSafeStep = [
        (   3,   2), (   1,   3), (  -1,   3), (   3,   8), (  10,  19), ( -93, 180),
    ];
    /// No square of its path is attacked.
    PassedWithSafePath = [
        ( -31,  19), ( -48,  18), ( -62,  31), ( -71,  48), ( -85,  92), (-100, 208),
    ];
    /// Only the king is left to catch it, and cannot.
    Unstoppable = [(-433,  21)];
    /// Their nearest pawn, by ranks from their king (0 to 4, or none): beside its file, then on it.
    EnemyShield = [
        (  -2,  -6), (  -7,   2), (   0,   0), (  -1,   7), (   3,  -1), (   3,  -4),
        (   0,   0), (  -9,  -1), (  -2,   0), (   1,   4), (  12,  -3), (  12,  -7),
    ];
    /// Our nearest pawn, likewise: free, then blocked by their shield.
    Storm = [
        (  11, -12), (   1,   4), (  22,  -1), (  14,  -3), (   7,  -3), (   3,   0),
        (   0,   0), (   5,  -6), (   5,  15), (   0,   5), (   2,   0), (  -3,  18),
    ];
    /// A pawn attacks a pawn (not counted), a minor piece, a rook, a queen.
    PawnThreat = [(   0,   0), (  51,  56), (  48,  45), (  49,  47)];
    /// A minor piece attacks one of those.
    MinorThreat = [(   3,  12), (  19,  36), (  45,  24), (  43,  32)];
    /// A rook attacks one of those.
    RookThreat = [(   3,  16), (  20,  24), (   9,  -4), (  62,  17)];
    /// The king attacks something poorly defended.
    KingThreat = [(  19,  19)];
    /// Each undefended pawn under attack, then each piece.
    Hanging = [(  11,   8), (   9,   5)];
    /// Each square that both sides attack, and that the enemy does not hold firmly.
    Contested = [(   2,   0)];
    /// Each piece that a safe pawn move would attack.
    PushThreat = [(  11,  11)];
    /// A knight, then a bishop or rook, can safely attack the queen.
    QueenHarried = [(   7,   0), (   8,   4)];
    /// The right to castle.
    MayCastle = [(  13, -20)];
    /// Having the move.
    Tempo = [(  40,  34)];
    /// From here on, weights are points of attack on the king. Without a queen, then with one.
    AttackBase = [( -37,  68), (  -5, 114)];
    /// Each knight, bishop, rook and queen that attacks the king's zone.
    Attacker = [(  18,  11), (  12,   0), (  33, -13), (   1,   0)];
    /// Each square of the zone that such a piece attacks.
    AttackedZone = [(  12,  -4), (  11,   4), (   3,  -8), (  10,   1)];
    /// Each attacked square of the zone that only the king or queen defends, or nothing.
    WeakZone = [(  16, -10)];
    /// Each square next to the king that its minor pieces defend.
    GuardedZone = [(  -6,   6)];
    /// A knight, bishop, rook or queen can check without being taken.
    SafeCheck = [(  64,  26), (  25,  37), (  56,  26), (  42,  30)];
    /// It can check, but be taken.
    RiskyCheck = [(   8,   4), (  12,  19), (  21,   7), (   9,  16)];
    /// Each square from which a queen would give check.
    OpenLine = [(   0,   1)];
    /// Each file at or beside the king with none of its pawns in front.
    MissingShield = [(  16,  -5)];
}
