-- Oldest program: 1.0.0

-- Rulesets that were added through the HTTP API, and each game's chosen default.
CREATE TABLE added_rulesets (
  game text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  hash text NOT NULL,
  source bytea NOT NULL,
  PRIMARY KEY (game, id)
);
CREATE TABLE default_rulesets (game text COLLATE "C" PRIMARY KEY, ruleset text NOT NULL);

-- Each has one row at most. A file's name, and so a cause that quotes it, need not be UTF-8.
CREATE TABLE last_backup (
  only_row smallint PRIMARY KEY CHECK (only_row = 1),
  name bytea NOT NULL,
  bytes bigint NOT NULL,
  taken_at bigint NOT NULL
);
CREATE TABLE last_backup_failure (
  only_row smallint PRIMARY KEY CHECK (only_row = 1),
  reason text NOT NULL,
  detail bytea NOT NULL,
  failed_at bigint NOT NULL
);

-- When each task that one of the servers repeats, such as a backup, is next due.
CREATE TABLE schedule (task text COLLATE "C" PRIMARY KEY, due_at bigint NOT NULL);

-- What each server last said of itself, as JSON. `node` is its public URL, or empty for a single server.
CREATE TABLE node_reports (
  node text COLLATE "C" PRIMARY KEY,
  report text NOT NULL,
  reported_at bigint NOT NULL
) WITH (fillfactor = 20);
