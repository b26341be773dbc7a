-- The time control as people write it, such as '5+3'. NULL for a game with no clock.
ALTER TABLE games ADD COLUMN control TEXT;
ALTER TABLE games ADD COLUMN manual_press INTEGER NOT NULL DEFAULT 0;
-- The clock's state after each move, with commas between.
ALTER TABLE games ADD COLUMN times TEXT NOT NULL DEFAULT '';
-- The parts of the coach that are on: any of 'grades hints blunders'.
ALTER TABLE games ADD COLUMN white_coaching TEXT NOT NULL DEFAULT 'hints';
ALTER TABLE games ADD COLUMN black_coaching TEXT NOT NULL DEFAULT 'hints';

-- The clock of the game on the board, between moves. It is written often, so it stands apart.
CREATE TABLE running_clock (
    only  INTEGER PRIMARY KEY CHECK (only = 1),
    game  INTEGER NOT NULL,
    state TEXT    NOT NULL
) STRICT;
