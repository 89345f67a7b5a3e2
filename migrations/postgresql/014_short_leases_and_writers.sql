-- Oldest program: 1.0.0

-- When the row was made. A node that finds this changed has been taken for dead.
ALTER TABLE nodes ADD joined_at bigint NOT NULL DEFAULT clock_ms();
-- From then on its tables may be taken, if it has no session left. Null for release 1.0.0, which counts on a whole lease.
ALTER TABLE nodes ADD short_lease_until bigint;
-- The fencing token that the node's writes must show. Being a key, it cannot change under a FOR KEY SHARE lock.
ALTER TABLE nodes ADD writer text COLLATE "C" UNIQUE;
