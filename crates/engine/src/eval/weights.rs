//! Every weight of the evaluation, as (middlegame, endgame) in centipawns.
//!
//! The tuner rewrites the numbers in place. To add a term, list it here with a guess and tune.

use super::ledger::terms;
use super::taper::Taper;

terms! {
    /// Each pawn.
    Pawn = [(  68, 112)];
    /// Each knight, bishop, rook and queen.
    Officer = [( 309, 340), ( 337, 354), ( 433, 608), ( 953,1122)];
    /// From the second rank up, with the board mirrored to put the pawn's own king on the right.
    PawnSquare = [
        (   0,   2), (   2,  -8), (   1,   0), (   4,   6), (  -2,  -1), (  10,   2), (  21,  -4), (  14,   4),
        (  -2,  -3), (  -5,  -6), (  -1,  -1), (  -2,  -2), (  -3,   6), (   4,   6), (  10,   3), (   7,   1),
        (  -1,  -1), (  -5,  -1), (   6, -10), (  12,  -5), (  12,  -5), (   9,  -6), (   0,   8), (   1,  10),
        (   3,   1), (   1,  11), (   6,  -1), (  10,  -5), (   9,   5), (  12,   3), (   4,  13), (   1,   8),
        (  11,  18), (  10,  16), (  21,  17), (  30,  11), (  31,  15), (  19,  21), (  12,  20), (   9,  17),
        (  21,  27), (  19,  31), (  27,  31), (  42,  31), (  40,  31), (  33,  40), (  19,  29), (  21,  29),
    ];
    /// From the first rank up, and from the edge inwards. So are the next four.
    KnightSquare = [
        ( -26, -21), ( -17, -22), ( -19, -10), (  -9,   4),
        ( -20, -14), (  -7,  -5), (  -4,  -2), (  -4,   4),
        (  -9,  -2), (   0,   0), (   1,   5), (   5,  17),
        (   6,   2), (   8,   6), (  14,  13), (  16,  21),
        (   5,   0), (   4,  14), (  16,  16), (  18,  18),
        (  -3,  -7), (   7,   0), (  11,   7), (  19,  20),
        (  -9, -15), (   0,  -3), (   5,   3), (  12,   8),
        ( -16, -23), (  -8, -13), (  -4,  -8), (   4,  -1),
    ];
    /// A bishop's square.
    BishopSquare = [
        ( -13, -10), ( -14,  -3), ( -13,  -4), (  -9,   2),
        (  -8,  -6), (   2,  -3), (   2,  -1), (  -5,  -2),
        (  -1,   1), (   4,   5), (   1,   3), (   3,   5),
        (  -3,  -1), (   7,   4), (   3,   8), (   4,   9),
        (   3,  -1), (   8,   2), (   9,   4), (   6,   8),
        (  -2,  -5), (   0,   2), (   2,  10), (   4,   4),
        (  -4,  -7), (  -2,  -2), (   0,   0), (   3,   4),
        (  -5,  -7), (  -4,  -6), (  -2,  -3), (  -2,   1),
    ];
    /// A rook's square.
    RookSquare = [
        (  -1,  -6), (  -3,  -2), (   3,  -5), (   9,  -7),
        (  -7,  -1), (  -2,  -1), (  -1,   2), (   0,   2),
        (  -9,   1), (  -9,  -1), (  -6,  -2), (   4,  -4),
        (  -2,   5), (  -3,   5), (   1,   3), (   3,  -1),
        (  -3,  16), (  -4,  10), (   9,  16), (   8,  12),
        (   4,  13), (  11,  10), (  11,  10), (  21,  11),
        (   5,  13), (  11,  12), (  21,   9), (  20,  10),
        (   3,   6), (  12,  10), (  14,  13), (  16,   7),
    ];
    /// A queen's square.
    QueenSquare = [
        (  -6, -28), (  -2, -23), (  -5, -17), (  -1, -20),
        (  -5, -18), (   6, -14), (   3, -10), (  -2,  -2),
        (  -1, -10), (   1,  -3), (  -6,   2), (  -7,  11),
        (  -1,   0), (  -2,   7), (  -1,   9), (  -1,  19),
        (   6,   2), (   2,  10), (   1,  17), (   3,  21),
        (   0,   0), (   5,   4), (   7,  12), (   0,  17),
        (   3,  -4), (   3,   5), (   0,   9), (   5,  16),
        (   0,  -6), (  -1,  -2), (  -1,   4), (   0,  11),
    ];
    /// The king's square.
    KingSquare = [
        (  28, -50), (  29, -33), (   1, -31), ( -13, -19),
        (   9, -35), (  14, -25), ( -13, -10), ( -27,  -4),
        (  -5, -16), (   5,  -9), ( -21,   6), ( -32,  10),
        ( -17,  -5), (  -7,   3), ( -36,  19), ( -49,  31),
        ( -29,   4), ( -16,  20), ( -49,  26), ( -58,  39),
        ( -28,   1), ( -17,  14), ( -47,  32), ( -57,  37),
        ( -28,  -9), ( -17,   8), ( -47,  16), ( -57,  23),
        ( -29, -26), ( -18,  -7), ( -47,   0), ( -58,  11),
    ];
    /// By the number of useful squares that it attacks. So are the next three.
    KnightMobility = [
        ( -32, -44), ( -22, -30), (  -8, -21), (  -6,  -3), (   0,   4), (   5,  11), (   5,  18),
        (  11,  22), (  17,  25),
    ];
    /// A bishop's freedom.
    BishopMobility = [
        ( -28, -59), ( -25, -45), ( -17, -30), ( -12, -20), ( -10, -11), (  -3,  -2), (   0,   4),
        (   3,   8), (   5,  15), (   9,  17), (   8,  22), (  17,  23), (  23,  35), (  27,  37),
    ];
    /// A rook's freedom.
    RookMobility = [
        ( -25, -53), ( -13, -40), (  -8, -28), (  -7, -18), (  -3, -13), (  -2,   1), (  -1,   3),
        (   0,  11), (   5,  11), (   6,  17), (   7,  20), (   5,  27), (   9,  28), (  13,  29),
        (  15,  38),
    ];
    /// A queen's freedom.
    QueenMobility = [
        ( -26, -78), ( -17, -66), ( -15, -56), ( -11, -48), (  -9, -42), (  -9, -34), (  -9, -31),
        (  -7, -25), (  -7, -18), (  -4, -12), (  -4,  -7), (  -5,  -1), (  -1,   3), (  -1,   7),
        (   1,  10), (   2,  12), (   2,  15), (   4,  19), (   9,  22), (   9,  26), (  10,  28),
        (  10,  32), (  12,  35), (  12,  38), (  13,  40), (  15,  45), (  16,  48), (  17,  51),
    ];
    /// A knight, then a bishop, guarded by a pawn where no pawn can attack it.
    Outpost = [(  22,   9), (  22,   4)];
    /// A knight, then a bishop, right behind a pawn.
    BehindPawn = [(   5,  10), (   5,   5)];
    /// Each step between a knight, then a bishop, and its king.
    StepFromOwnKing = [(  -1,  -1), (  -2,   0)];
    /// Two bishops.
    BishopPair = [(  23,  56)];
    /// Each own pawn on a bishop's colour, and again if it is blocked.
    PawnOnBishopsColour = [(  -4,  -4), (  -1,  -7)];
    /// A rook on a half-open file, then on an open one.
    RookFile = [(  11,  10), (  27,   6)];
    /// Each safe square behind the centre pawns.
    Space = [(   2,   1)];
    /// A pawn beside another, by rank from the second. So are all tables of six.
    SideBySide = [
        (   1,   3), (   5,  -1), (   8,   7), (  17,  20), (  35,  49), (  60,  90),
    ];
    /// A pawn that a pawn defends.
    Defended = [
        (   0,   0), (  13,  10), (  11,   4), (  13,   8), (  23,  30), (  52,  46),
    ];
    /// A pawn with none on the next files: facing an enemy pawn, then on a half-open file.
    Isolated = [(  -8,  -6), ( -15, -10)];
    /// A pawn left behind that cannot step up, in the same two cases.
    Backward = [(   1,   0), ( -13, -12)];
    /// A pawn behind another.
    Doubled = [(  -7, -24)];
    /// A pawn that one exchange would make passed.
    Candidate = [
        (  -6,  -1), (  -7,   6), (  -4,   6), (  12,  26), (  19,  39), (   0,   0),
    ];
    /// A passed pawn.
    Passed = [
        (   3,   9), (   1,   9), (  -7,  15), (  12,  38), (  31,  56), (  72,  79),
    ];
    /// Each file between a passed pawn and the edge.
    PassedFromEdge = [(  -3,   1)];
    /// Each step from its own king to the square before it.
    PassedFromOwnKing = [
        (  -1,   3), (  -2,  -1), (   7, -11), (   2, -19), (  -1, -24), (  -3, -25),
    ];
    /// Each step from the enemy king to that square.
    PassedFromEnemyKing = [
        (   0,  -4), (   2,  -2), (  -5,  13), (  -3,  25), (  -6,  44), (   3,  52),
    ];
    /// A rook or queen behind it: its own, then the enemy's.
    PassedAndFollowed = [(   4,   8), (  -6, -36)];
    /// A piece stands before it.
    PassedButBlocked = [
        (  -5,   1), (  -1,   0), (  -9,  -4), (   0,  -2), (  -1,  -4), ( -18, -26),
    ];
    /// Its next square is defended.
    PassedAndEscorted = [
        (  10,   2), (   6,   1), (   4,   9), (  10,  15), (  12,  33), (  18,  40),
    ];
    /// Its next square is not attacked.
    PassedWithSafeStep = [
        (   4,  -1), (   3,  -1), (  -2,   4), (   5,  15), (   9,  25), (  16,  38),
    ];
    /// No square of its path is attacked.
    PassedWithSafePath = [
        (  -1,  -1), (  -1,   3), (  -2,  10), (   2,  26), (   2,  41), (   9,  66),
    ];
    /// Only the king is left to catch it, and cannot.
    Unstoppable = [(   0, 248)];
    /// Their nearest pawn, by ranks from their king (0 to 4, or none): beside its file, then on it.
    EnemyShield = [
        (  -8,  -2), ( -13,   2), (  -1,   1), (   1,   8), (   4,  -2), (  12,  -5),
        (   0,   0), ( -12,   0), (  -4,   5), (   6,   4), (   9,  -1), (  18,  -8),
    ];
    /// Our nearest pawn, likewise: free, then blocked by their shield.
    Storm = [
        (  -1,  -4), (  -6,   8), (  27,  -1), (  10,  -2), (   3,  -3), (   2,   1),
        (   0,   0), (   0,  -4), (  11,   6), (   3,  -2), (  -2,  -3), (  -1,   4),
    ];
    /// A pawn attacks a pawn (not counted), a minor piece, a rook, a queen.
    PawnThreat = [(   0,   0), (  48,  38), (  55,  25), (  44,  20)];
    /// A minor piece attacks one of those.
    MinorThreat = [(   4,  15), (  20,  31), (  46,  24), (  40,  20)];
    /// A rook attacks one of those.
    RookThreat = [(   5,  18), (  23,  27), (   2,   5), (  48,  19)];
    /// The king attacks something poorly defended.
    KingThreat = [(  12,  23)];
    /// Each undefended pawn under attack, then each piece.
    Hanging = [(  17,  27), (  13,  10)];
    /// Each square that both sides attack, and that the enemy does not hold firmly.
    Contested = [(   3,  -1)];
    /// Each piece that a safe pawn move would attack.
    PushThreat = [(  13,  14)];
    /// A knight, then a bishop or rook, can safely attack the queen.
    QueenHarried = [(   9,   1), (  13,   5)];
    /// The right to castle.
    MayCastle = [(  20,  -2)];
    /// Having the move.
    Tempo = [(  13,  12)];
    /// From here on, weights are points of attack on the king. Without a queen, then with one.
    AttackBase = [( -66, -40), ( -19,  -3)];
    /// Each knight, bishop, rook and queen that attacks the king's zone.
    Attacker = [(  23,   3), (  22,   7), (  11,  -2), (   9,  13)];
    /// Each square of the zone that such a piece attacks.
    AttackedZone = [(   8,  -3), (   3,   7), (   4,  -3), (  12,   4)];
    /// Each attacked square of the zone that only the king or queen defends, or nothing.
    WeakZone = [(  17,  -9)];
    /// Each square next to the king that its minor pieces defend.
    GuardedZone = [( -14,   6)];
    /// A knight, bishop, rook or queen can check without being taken.
    SafeCheck = [(  68,  12), (  37,  23), (  61,  18), (  42,  35)];
    /// It can check, but be taken.
    RiskyCheck = [(  12,   6), (  24,  10), (  20,   0), (  10,   7)];
    /// Each square from which a queen would give check.
    OpenLine = [(   2,   4)];
    /// Each file at or beside the king with none of its pawns in front.
    MissingShield = [(  17,   5)];
}
