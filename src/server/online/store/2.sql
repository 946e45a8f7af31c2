-- In a game's ending, the rating of an account that was closed is null.

UPDATE games SET ending = json_replace(ending, '$.ratings[0]', NULL)
WHERE white IN (SELECT id FROM players WHERE is_closed) AND json_valid(ending);

UPDATE games SET ending = json_replace(ending, '$.ratings[1]', NULL)
WHERE black IN (SELECT id FROM players WHERE is_closed) AND json_valid(ending);

-- Finished games are numbered in the order in which they ended. Of the older ones, only the order of
-- their starts is known.

ALTER TABLE games ADD COLUMN ended INTEGER;
UPDATE games SET ended = id WHERE ending IS NOT NULL;
CREATE INDEX games_by_end ON games (ended);
