CREATE TABLE rooms (
    id   TEXT PRIMARY KEY,
    -- The whole room, as JSON.
    room TEXT NOT NULL
) STRICT;
