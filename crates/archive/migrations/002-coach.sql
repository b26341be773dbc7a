-- What the engine found out about each move. A review is complete when every move has a row.
CREATE TABLE findings (
    game      INTEGER NOT NULL,
    -- The index of the move, from 0.
    ply       INTEGER NOT NULL,
    -- An evaluation for White ('-35', or 'w#2' and 'b#2' for mates), then moves in UCI.
    best      TEXT    NOT NULL,
    played    TEXT    NOT NULL,
    -- UCI: the moves that solve the puzzle which this mistake makes. Empty if it makes none.
    solutions TEXT    NOT NULL,
    PRIMARY KEY (game, ply)
) STRICT, WITHOUT ROWID;

CREATE INDEX mistakes ON findings (game, ply) WHERE solutions != '';

CREATE TABLE attempts (
    -- Rises with each attempt, so the lowest is the puzzle that was tried longest ago.
    turn   INTEGER PRIMARY KEY AUTOINCREMENT,
    -- 'lichess ID', or 'game GAME PLY'.
    puzzle TEXT    NOT NULL UNIQUE,
    -- How the latest attempt went.
    solved INTEGER NOT NULL
) STRICT;

CREATE TRIGGER drop_review AFTER UPDATE OF start_fen, moves ON games
WHEN old.start_fen != new.start_fen OR old.moves != new.moves
BEGIN
    DELETE FROM attempts WHERE puzzle IN
        (SELECT format('game %d %d', game, ply) FROM findings WHERE game = old.id);
    DELETE FROM findings WHERE game = old.id;
END;
