-- Oldest program: 1.0.0

-- What each entrant was called when the tournament ended or they left it, after which they may rename themselves.
CREATE TABLE entrant_names (
  player text COLLATE "C" NOT NULL,
  tournament text COLLATE "C" NOT NULL,
  name text NOT NULL,
  PRIMARY KEY (player, tournament)
);
