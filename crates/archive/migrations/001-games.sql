CREATE TABLE games (
    -- Links and trace files carry the id, so it is never used twice.
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    started_at    INTEGER NOT NULL DEFAULT (unixepoch()),
    start_fen     TEXT    NOT NULL,
    chess960      INTEGER NOT NULL,
    -- 'person', or 'engine LEVEL'.
    white         TEXT    NOT NULL,
    black         TEXT    NOT NULL,
    careful       INTEGER NOT NULL,
    touch_move    INTEGER NOT NULL,
    no_takebacks  INTEGER NOT NULL,
    -- UCI, with spaces between.
    moves         TEXT    NOT NULL,
    awaiting_hand INTEGER NOT NULL,
    -- The result and its cause, such as '1-0 checkmate'. NULL while the game goes on.
    ending        TEXT
) STRICT;

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
