-- The layout of puzzles.sqlite.

CREATE TABLE puzzles (
    number INTEGER PRIMARY KEY,
    id     TEXT    NOT NULL UNIQUE,
    -- The position before the opponent's move, then that move and the solution in UCI.
    fen    TEXT    NOT NULL,
    moves  TEXT    NOT NULL,
    rating INTEGER NOT NULL,
    -- Their names, with spaces between.
    themes TEXT    NOT NULL
) STRICT;

CREATE TABLE themes (
    number  INTEGER PRIMARY KEY,
    name    TEXT    NOT NULL UNIQUE COLLATE NOCASE,
    puzzles INTEGER NOT NULL
) STRICT;

-- Every puzzle has the theme with no name.
INSERT INTO themes VALUES (0, '', 0);

-- The puzzles of each theme and band of ratings. Choosing one is a seek, and an import only appends.
CREATE TABLE shelves (
    theme  INTEGER NOT NULL,
    band   INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    PRIMARY KEY (theme, band, puzzle)
) STRICT, WITHOUT ROWID;
