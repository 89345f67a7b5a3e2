-- Oldest program: 1.0.0

-- What the operator and the holders of keys have done. A spool keeps entries here on their way to PostgreSQL.
CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  via TEXT NOT NULL,
  action TEXT NOT NULL,
  target TEXT NOT NULL,
  target_name TEXT NOT NULL,
  details TEXT NOT NULL,
  failed INTEGER NOT NULL,
  logged INTEGER NOT NULL DEFAULT 0 -- Whether a server has put it in its own log.
);
CREATE INDEX audit_log_by_target ON audit_log (target, id);
CREATE INDEX audit_log_of_staff ON audit_log (id) WHERE via <> 'backend_key';
CREATE INDEX audit_log_to_log ON audit_log (id) WHERE logged = 0;

-- The pinned notice and the door.
CREATE TABLE live_settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE forbidden_words (word_key TEXT PRIMARY KEY, word TEXT NOT NULL) WITHOUT ROWID;

-- Live tables that their server finds to be getting nowhere. A row counts only at the table's present epoch.
CREATE TABLE stuck_tables (
  id TEXT PRIMARY KEY,
  epoch INTEGER NOT NULL,
  cause TEXT NOT NULL,
  since INTEGER NOT NULL,
  awaited INTEGER NOT NULL -- A bit for each seat that it waits for.
) WITHOUT ROWID;

ALTER TABLE players ADD banned_at INTEGER NOT NULL DEFAULT 0; -- 0 where release 1.0.0 made the ban.
ALTER TABLE players ADD banned_by TEXT;
ALTER TABLE players ADD ban_note TEXT;
CREATE INDEX players_banned ON players (banned_at, id) WHERE banned = 1;

-- The name and the username, folded for searching. SQL cannot do that, so the server fills in those that are null.
ALTER TABLE players ADD search_key TEXT;
CREATE INDEX players_by_visit ON players (seen_at, id, search_key) WHERE search_key IS NOT NULL;
CREATE INDEX players_without_search_key ON players (seen_at, id) WHERE search_key IS NULL;
CREATE TRIGGER forget_search_key AFTER UPDATE OF name, username ON players
BEGIN
  UPDATE players SET search_key = NULL WHERE id = NEW.id;
END;
