-- Two more house rules: the pieces may be felt, and each move by hand needs a yes.
ALTER TABLE games ADD COLUMN by_touch INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN confirm INTEGER NOT NULL DEFAULT 0;
