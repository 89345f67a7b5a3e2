-- Oldest program: 1.0.0

CREATE TABLE tournaments (
  id TEXT PRIMARY KEY,
  code TEXT NOT NULL UNIQUE,
  request TEXT UNIQUE, -- Stands for the HTTP request that made it, if that had an Idempotency-Key.
  status TEXT NOT NULL,
  version INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  ended_at INTEGER,
  webhook_due INTEGER NOT NULL DEFAULT 0, -- From its end, until that has become a webhook.
  record BLOB NOT NULL
);
CREATE INDEX tournaments_by_age ON tournaments (created_at, id);
CREATE INDEX tournaments_under_way ON tournaments (id) WHERE ended_at IS NULL;
CREATE INDEX tournaments_to_announce ON tournaments (id) WHERE webhook_due = 1;

-- The one that they are entered in, until it ends.
ALTER TABLE players ADD tournament TEXT;

ALTER TABLE game_results ADD tournament TEXT;
ALTER TABLE game_results ADD round INTEGER;
-- The seats, best first, separated by spaces.
ALTER TABLE game_results ADD finish_order TEXT;
CREATE INDEX game_results_by_tournament ON game_results (tournament, (number + 0)) WHERE tournament IS NOT NULL;
