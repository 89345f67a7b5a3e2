-- Oldest program: 1.0.0

CREATE TABLE tournaments (
  id text COLLATE "C" PRIMARY KEY,
  code text COLLATE "C" NOT NULL UNIQUE,
  request text COLLATE "C" UNIQUE, -- Stands for the HTTP request that made it, if that had an Idempotency-Key.
  status text NOT NULL,
  version bigint NOT NULL,
  created_at bigint NOT NULL,
  ended_at bigint,
  webhook_due smallint NOT NULL DEFAULT 0, -- From its end, until that has become a webhook.
  record bytea NOT NULL
);
CREATE INDEX tournaments_by_age ON tournaments (created_at, id);
CREATE INDEX tournaments_under_way ON tournaments (id) WHERE ended_at IS NULL;
CREATE INDEX tournaments_to_announce ON tournaments (id) WHERE webhook_due = 1;

-- The one that they are entered in, until it ends.
ALTER TABLE players ADD tournament text COLLATE "C";

-- `finish_order` is the seats, best first, separated by spaces.
ALTER TABLE game_results ADD tournament text COLLATE "C", ADD round integer, ADD finish_order text;
CREATE INDEX game_results_by_tournament ON game_results (tournament, (number + 0)) WHERE tournament IS NOT NULL;
