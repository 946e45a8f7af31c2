-- In a game's ending, the rating of an account that was closed is null.

UPDATE games SET ending = json_replace(ending, '$.ratings[0]', NULL)
WHERE white IN (SELECT id FROM players WHERE is_closed) AND json_valid(ending);

UPDATE games SET ending = json_replace(ending, '$.ratings[1]', NULL)
WHERE black IN (SELECT id FROM players WHERE is_closed) AND json_valid(ending);
