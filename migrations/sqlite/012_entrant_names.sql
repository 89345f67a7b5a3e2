-- Oldest program: 1.0.0

-- What each entrant was called when the tournament ended or they left it, after which they may rename themselves.
CREATE TABLE entrant_names (
  player TEXT NOT NULL, tournament TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (player, tournament)
) WITHOUT ROWID;
