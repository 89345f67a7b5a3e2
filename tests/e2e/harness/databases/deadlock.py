"""A script for PostgreSQL that deadlocks with the next ranked result, and then ends."""

# It holds a table that the server wants later, and then wants rows that the server holds. The server's session is the
# one to give way, since its deadlock_timeout ends first.
DEADLOCK = """SET deadlock_timeout = '1h'; SET statement_timeout = '2min'; BEGIN; LOCK TABLE totals IN SHARE MODE;
    DO $$BEGIN WHILE NOT EXISTS (SELECT FROM pg_locks WHERE relation = 'totals'::regclass AND NOT granted)
    LOOP PERFORM pg_sleep(0.01); END LOOP; END$$; SELECT FROM players FOR UPDATE; COMMIT"""
