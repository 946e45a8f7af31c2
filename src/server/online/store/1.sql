-- Dates are seconds since 1970. Other times are milliseconds, and moments are those of the uptime.

CREATE TABLE uptime (
    time INTEGER NOT NULL,
    -- Makes each beat a real write, even while the time stands still.
    beats INTEGER NOT NULL
) STRICT;
INSERT INTO uptime VALUES (0, 0);

-- A guest has neither a name nor a password, and nor has an account that was closed.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT UNIQUE COLLATE NOCASE,
    password_hash TEXT,
    is_closed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE sessions (
    token_hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_player ON sessions (player);

CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players,
    rules TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    date INTEGER NOT NULL,
    PRIMARY KEY (player, rules)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_game ON ratings (rules);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    date INTEGER NOT NULL,
    rules TEXT NOT NULL,
    fen TEXT NOT NULL,
    -- JSON.
    terms TEXT NOT NULL,
    -- No player is the engine, or the open side of a challenge.
    white INTEGER REFERENCES players,
    black INTEGER REFERENCES players,
    -- A challenge has not begun.
    began INTEGER,
    -- JSON, once the game is over. It takes the place of the game's events.
    ending TEXT,
    rematch TEXT
) STRICT;
CREATE INDEX games_by_white ON games (white);
CREATE INDEX games_by_black ON games (black);
CREATE INDEX unfinished_games ON games (id) WHERE ending IS NULL;

-- What the referee of an unfinished game has been told.
CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;
