"""Gives a server more players and results than could be played, by SQL that both databases take."""
from .server import Server


def numbers(first: int, last: int) -> str:
    return (f"WITH RECURSIVE up(n) AS (SELECT CAST({first} AS bigint) "
            f"UNION ALL SELECT n + 1 FROM up WHERE n < {last})")


def player_id(number: str) -> str:
    """Scattered, as real ids are."""
    return f"'p_' || (1000000000000 + ({number}) * 2654435761 % 4294967296)"


def add_players(server: Server, count: int) -> None:
    server.execute(f"""{numbers(1, count)} INSERT INTO players (id, name, search_key, created_at, seen_at)
        SELECT {player_id("n")}, '玩家 ' || n, '玩家' || n, n, n FROM up""")
    settle(server, "players")


def log_results(server: Server, first: int, last: int, players: int) -> None:
    """Entry n of the result log ended n seconds after the epoch, between two of the first so many players."""
    table = "'t_' || (1000000000000 + n)"
    server.execute(f"""{numbers(first, last)}
        INSERT INTO game_results (number, table_id, game, mode, ranked, ended_at, reason)
        SELECT n, {table}, CASE WHEN n % 2 = 0 THEN 'thirteen' ELSE 'weiqian' END, 'online', 1, n * 1000, 'finished'
        FROM up""")
    server.execute(f"""{numbers(first, last)} INSERT INTO standings (table_id, seat, player, score, rank, won)
        SELECT {table}, seat, {player_id(f"1 + (n + seat) % {players}")}, 100 - 150 * seat, seat + 1, 1 - seat
        FROM up CROSS JOIN (SELECT 0 AS seat UNION ALL SELECT 1) AS seats""")
    settle(server, "game_results, standings")


def settle(server: Server, tables: str) -> None:
    """Does now what PostgreSQL would do by itself in the middle of the measurement."""
    if server.postgres:
        server.execute(f"VACUUM ANALYZE {tables}")
        server.execute("CHECKPOINT")
