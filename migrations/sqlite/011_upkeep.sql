-- Oldest program: 1.0.0

-- Rulesets that were added through the HTTP API, and each game's chosen default.
CREATE TABLE added_rulesets (
  game TEXT NOT NULL, id TEXT NOT NULL, hash TEXT NOT NULL, source BLOB NOT NULL, PRIMARY KEY (game, id)
);
CREATE TABLE default_rulesets (game TEXT PRIMARY KEY, ruleset TEXT NOT NULL) WITHOUT ROWID;

-- Each has one row at most. A file's name, and so a cause that quotes it, need not be UTF-8.
CREATE TABLE last_backup (
  only_row INTEGER PRIMARY KEY CHECK (only_row = 1), name BLOB NOT NULL, bytes INTEGER NOT NULL,
  taken_at INTEGER NOT NULL
);
CREATE TABLE last_backup_failure (
  only_row INTEGER PRIMARY KEY CHECK (only_row = 1), reason TEXT NOT NULL, detail BLOB NOT NULL,
  failed_at INTEGER NOT NULL
);

-- When each task that a server repeats, such as a backup, is next due.
CREATE TABLE schedule (task TEXT PRIMARY KEY, due_at INTEGER NOT NULL) WITHOUT ROWID;

-- What each server last said of itself, as JSON. `node` is its public URL, or empty for a single server.
CREATE TABLE node_reports (node TEXT PRIMARY KEY, report TEXT NOT NULL, reported_at INTEGER NOT NULL);
