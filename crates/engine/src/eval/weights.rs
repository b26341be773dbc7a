//! Every weight of the evaluation, as (middlegame, endgame) in centipawns.
//!
//! The tuner rewrites the numbers in place. To add a term, list it here with a guess and tune.

use super::ledger::terms;
use super::taper::Taper;

terms! {
    /// Each pawn.
    Pawn = [(  65, 112)];
    /// Each knight, bishop, rook and queen.
    Officer = [( 290, 373), ( 316, 385), ( 384, 662), ( 943,1142)];
    /// From the second rank up, with the board mirrored to put the pawn's own king on the right.
    PawnSquare = [
        (  -3,   4), (   2,  -7), (   3,   3), (   1,  24), (  -8,  14), (  12,  13), (  25,  -5), (  15,  -1),
        (  -5,  -3), (  -7,  -5), (   2, -11), (  -1,  -1), (  -4,  11), (   0,  10), (  18,  -3), (   8,  -2),
        (  -3,  -2), (  -5,  -4), (  10, -15), (  13, -11), (  10,  -4), (   8,  -5), (  -1,  10), (   3,   4),
        (   2,   3), (   0,   2), (   6, -10), (   8, -14), (  12,  -4), (  12,  -3), (   8,  10), (   5,  10),
        (  16,  18), (   2,  10), (  26,   8), (  17,   2), (  28,  19), (   8,  16), (  12,  24), (   5,  28),
        (  30,  21), (   6,  39), (  16,  28), (  64,  24), (  42,  53), (  24,  52), (  22,  38), (  29,  25),
    ];
    /// From the first rank up, and from the edge inwards. So are the next four.
    KnightSquare = [
        ( -19, -20), ( -21, -39), ( -24,  -5), ( -14,  12),
        ( -20,  -8), (  -5,   3), (  -6,  -5), (  -6,  -2),
        ( -12,   2), (   0,   0), (  -2,  -1), (  -2,  21),
        (   9,  12), (  15,   1), (  13,  17), (  16,  21),
        (   2,  -2), (   4,  14), (  18,  16), (  20,  15),
        (  -4, -10), (  21,  -4), (  10,   6), (  16,  28),
        (  -8,  -5), (  -7,  18), (  24,   8), (  17,  16),
        ( -50, -42), ( -11, -21), ( -16,   4), (  15,   0),
    ];
    /// A bishop's square.
    BishopSquare = [
        (  -3, -10), ( -28,   8), ( -15,  -9), (  -7,   9),
        (  -9, -14), (   5,  -5), (   2,  -2), (  -7,   0),
        (  -2,   4), (   7,   5), (   4,   5), (  -2,   6),
        (  -7,   1), (  12,   3), (   4,  11), (   7,  13),
        (   7,  -6), (   9,  -1), (  10,   7), (   8,   5),
        (   2,  -3), ( -15,  11), (   6,   9), (   6,   7),
        (  -3, -21), (   1,  -1), (  -9,   1), (  -2,  10),
        (   1,  -2), (  -9,  -5), ( -14,   2), ( -12,   7),
    ];
    /// A rook's square.
    RookSquare = [
        (  -5, -14), (  -9,  -5), (   0,  -9), (   3, -10),
        ( -19,   3), ( -12,  -1), ( -14,  10), (  -1,  -2),
        ( -20,  -1), ( -12,   3), ( -14,  -2), (   4, -13),
        ( -12,  15), ( -25,  22), (   1,  12), (  -1,   5),
        (  -6,  20), ( -10,  22), (   5,  19), (  -2,  12),
        (  -7,  27), (  17,  14), (   4,  17), (  34,   5),
        (   2,  14), (  12,  16), (  31,   1), (  47,   4),
        (  32,   2), (  25,  15), (  19,  12), (  20,   6),
    ];
    /// A queen's square.
    QueenSquare = [
        ( -22, -20), ( -12, -24), ( -10, -30), (  -7, -51),
        ( -19, -16), (  -1, -39), (   0, -22), (  -9,  -6),
        (  -3, -19), (  -4, -10), (  -9,  12), ( -16,  28),
        (  -6,   4), (  -6,  20), (   2,   2), (  -1,  22),
        (   8, -13), (   2,  18), (   3,  23), (   0,  26),
        (  -9,  11), (  21,   0), (  18,   6), (   8,  28),
        (  18,  -1), (  -1,  17), (   6,  17), (  16,  25),
        (   3,  -3), (   5,   0), (  12,  11), (  14,  26),
    ];
    /// The king's square.
    KingSquare = [
        (  47, -60), (  40, -38), (   9, -38), ( -12, -26),
        (  25, -38), (  24, -23), ( -11,  -9), ( -34,  -4),
        (  -4, -21), (  10, -10), ( -23,   4), ( -24,  10),
        ( -30, -18), ( -23,  -1), ( -35,  18), ( -67,  33),
        ( -38,  -3), ( -10,  19), ( -56,  35), ( -65,  38),
        ( -29,  11), ( -18,  22), ( -53,  48), ( -62,  42),
        ( -30,  -5), ( -20,  37), ( -47,  38), ( -56,  18),
        ( -36, -65), ( -14,   2), ( -42,   0), ( -55,   0),
    ];
    /// By the number of useful squares that it attacks. So are the next three.
    KnightMobility = [
        ( -24, -56), ( -22, -31), (  -8, -21), (  -8,   3), (  -4,  15), (   0,  20), (   2,  28),
        (   5,  31), (   8,  30),
    ];
    /// A bishop's freedom.
    BishopMobility = [
        ( -27, -77), ( -24, -43), ( -17, -23), ( -14, -10), ( -12,  -3), (  -6,   9), (  -2,  12),
        (  -2,  19), (  -1,  23), (   3,  20), (   5,  26), (  12,  19), (  25,  29), (  32,  27),
    ];
    /// A rook's freedom.
    RookMobility = [
        ( -45, -54), ( -11, -43), (  -6, -26), (  -5, -14), (  -3,  -9), (  -4,   7), (  -3,  11),
        (  -2,  19), (   1,  18), (   1,  22), (   3,  24), (  -1,  30), (   4,  33), (   9,  34),
        (  13,  36),
    ];
    /// A queen's freedom.
    QueenMobility = [
        ( -26, -78), (  -8, -66), (  -9, -55), (  -7, -54), (  -4, -57), (  -7, -48), (  -5, -44),
        (  -4, -32), (  -5,  -5), (  -2,  -3), (  -4,   4), (  -2,  15), (   0,  25), (  -2,  22),
        (   0,  22), (   2,  20), (  -3,  21), (   1,  26), (   4,  20), (   9,  28), (  -1,  30),
        (   4,  22), (   7,  28), (   1,  28), (  10,  29), (  16,  43), (  15,  47), (  16,  47),
    ];
    /// A knight, then a bishop, guarded by a pawn where no pawn can attack it.
    Outpost = [(  13,   5), (  21,   7)];
    /// A knight, then a bishop, right behind a pawn.
    BehindPawn = [(   4,  12), (   3,   9)];
    /// Each step between a knight, then a bishop, and its king.
    StepFromOwnKing = [(  -2,  -2), (  -2,   0)];
    /// Two bishops.
    BishopPair = [(  21,  64)];
    /// Each own pawn on a bishop's colour, and again if it is blocked.
    PawnOnBishopsColour = [(  -4,  -3), (   0,  -7)];
    /// A rook on a half-open file, then on an open one.
    RookFile = [(  15,   8), (  29,   8)];
    /// Each safe square behind the centre pawns.
    Space = [(   2,   3)];
    /// A pawn beside another, by rank from the second. So are all tables of six.
    SideBySide = [
        (   2,   4), (   5,   0), (   7,   9), (  15,  21), (  27,  48), (  60,  92),
    ];
    /// A pawn that a pawn defends.
    Defended = [
        (   0,   0), (  13,  10), (   9,   8), (  13,  11), (  17,  42), (  55,  76),
    ];
    /// A pawn with none on the next files: facing an enemy pawn, then on a half-open file.
    Isolated = [(  -8,  -4), ( -13, -13)];
    /// A pawn left behind that cannot step up, in the same two cases.
    Backward = [(   1,  -1), ( -13, -15)];
    /// A pawn behind another.
    Doubled = [(  -4, -26)];
    /// A pawn that one exchange would make passed.
    Candidate = [
        (  -6, -15), (  -6,   6), ( -12,  12), (   5,  27), (   7,  31), (   0,   0),
    ];
    /// A passed pawn.
    Passed = [
        (   1,  19), (   1,  12), ( -49,  45), (  -9,  69), (  23,  77), (  81, 108),
    ];
    /// Each file between a passed pawn and the edge.
    PassedFromEdge = [(  -1,  -3)];
    /// Each step from its own king to the square before it.
    PassedFromOwnKing = [
        (  -4,   1), (   3,  -4), (   8, -15), (   4, -21), (   0, -31), (   0, -38),
    ];
    /// Each step from the enemy king to that square.
    PassedFromEnemyKing = [
        (   1,  -5), (  -7,   3), (  -1,  13), (  -3,  26), (  -7,  50), (   0,  65),
    ];
    /// A rook or queen behind it: its own, then the enemy's.
    PassedAndFollowed = [(  10,   4), ( -12, -47)];
    /// A piece stands before it.
    PassedButBlocked = [
        ( -11,   8), (  12,  -1), (  -9,   7), (   5,  -5), (   4,   4), ( -55, -21),
    ];
    /// Its next square is defended.
    PassedAndEscorted = [
        (  16,   3), (  13,   4), (   7,  11), (  13,  20), (  36,  38), (  44,  90),
    ];
    /// Its next square is not attacked.
    PassedWithSafeStep = [
        (  -6,   1), (   6,   0), ( -13,   8), (   0,  13), (  16,  35), (  23,  44),
    ];
    /// No square of its path is attacked.
    PassedWithSafePath = [
        ( -15,   5), ( -22,  18), ( -26,  25), ( -16,  30), (  -3,  42), (  16,  72),
    ];
    /// Only the king is left to catch it, and cannot.
    Unstoppable = [(  -1, 220)];
    /// Their nearest pawn, by ranks from their king (0 to 4, or none): beside its file, then on it.
    EnemyShield = [
        ( -11,   2), ( -10,   6), (   1,   2), (   1,  11), (   3,  -5), (  11, -12),
        (   0,   0), ( -12,   1), (  -4,   6), (   3,   9), (  12,   0), (  17, -15),
    ];
    /// Our nearest pawn, likewise: free, then blocked by their shield.
    Storm = [
        (  -3,  -3), (  -5,  12), (  25,   0), (  12,  -3), (   6,  -3), (   4,   2),
        (   0,   0), (  -2, -25), (   9,   7), (   2,   1), (   0,  -8), (  -3,  19),
    ];
    /// A pawn attacks a pawn (not counted), a minor piece, a rook, a queen.
    PawnThreat = [(   0,   0), (  50,  57), (  55,  29), (  42,  19)];
    /// A minor piece attacks one of those.
    MinorThreat = [(   4,  15), (  19,  37), (  52,  28), (  45,  25)];
    /// A rook attacks one of those.
    RookThreat = [(   5,  16), (  28,  30), (   5,   6), (  55,  29)];
    /// The king attacks something poorly defended.
    KingThreat = [(  12,  17)];
    /// Each undefended pawn under attack, then each piece.
    Hanging = [(  15,  32), (  14,   7)];
    /// Each square that both sides attack, and that the enemy does not hold firmly.
    Contested = [(   3,   2)];
    /// Each piece that a safe pawn move would attack.
    PushThreat = [(  13,   9)];
    /// A knight, then a bishop or rook, can safely attack the queen.
    QueenHarried = [(   9,   4), (  10,  29)];
    /// The right to castle.
    MayCastle = [(  24, -13)];
    /// Having the move.
    Tempo = [(  13,  14)];
    /// From here on, weights are points of attack on the king. Without a queen, then with one.
    AttackBase = [( -80,  -9), ( -35,  62)];
    /// Each knight, bishop, rook and queen that attacks the king's zone.
    Attacker = [(  43,   0), (  31,  -9), (  29, -11), (   8,  -1)];
    /// Each square of the zone that such a piece attacks.
    AttackedZone = [(   6,  -1), (   2,  12), (   1,   1), (  12,   6)];
    /// Each attacked square of the zone that only the king or queen defends, or nothing.
    WeakZone = [(  22, -13)];
    /// Each square next to the king that its minor pieces defend.
    GuardedZone = [( -11,   3)];
    /// A knight, bishop, rook or queen can check without being taken.
    SafeCheck = [(  75,   6), (  34,  33), (  72,  19), (  37,  53)];
    /// It can check, but be taken.
    RiskyCheck = [(  -2,  12), (  17,  18), (  27,   6), (  11,  19)];
    /// Each square from which a queen would give check.
    OpenLine = [(   1,   3)];
    /// Each file at or beside the king with none of its pawns in front.
    MissingShield = [(  16,  15)];
}
