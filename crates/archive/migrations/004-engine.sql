-- The name of the engine that played, or NULL if it was Adoube's own throughout.
ALTER TABLE games ADD COLUMN engine TEXT;
