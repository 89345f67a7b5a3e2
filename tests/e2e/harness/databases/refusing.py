"""Has a server's database refuse rows, as an operator's trigger would."""
import contextlib


@contextlib.asynccontextmanager
async def refusing(server, table, change="INSERT", condition="raise_exception"):
    """The error says `closed for audit`. On PostgreSQL, `condition` names its SQLSTATE."""
    trigger = f"CREATE TRIGGER audit BEFORE {change} ON {table}"
    if server.database:
        await server.execute("CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql "
                             f"AS $$BEGIN RAISE {condition} USING MESSAGE = 'closed for audit'; END$$;"
                             f"{trigger} FOR EACH ROW EXECUTE FUNCTION audit()")
    else:
        await server.execute(f"{trigger} BEGIN SELECT RAISE(ABORT, 'closed for audit'); END")
    yield
    await server.execute("DROP FUNCTION audit CASCADE" if server.database else "DROP TRIGGER audit")
