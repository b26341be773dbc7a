-- A seat may now be 'remote'. Both names are NULL unless the players are known.
ALTER TABLE games ADD COLUMN white_name TEXT;
ALTER TABLE games ADD COLUMN black_name TEXT;
-- The address of an online game.
ALTER TABLE games ADD COLUMN site TEXT;
CREATE INDEX games_by_site ON games (site) WHERE site IS NOT NULL;
