"""Steps that the tests of the Python SDK share."""
from harness.actors.site import Site
from harness.moves import rows_of


def any_move(turn):
    if hasattr(turn, "cards"):
        return turn.arrange(**rows_of(turn.cards))
    return turn.stake(2) if hasattr(turn, "stake") else turn.roll() if hasattr(turn, "roll") else turn.keep()


def solo(sdk, client, game, **fields):
    fields |= dict(ruleset="short") if game == "weiqian" else dict(options={"scoring": "banker"})
    return client.create(sdk.games.MODELS[game], "solo", **fields)


async def host(sdk, client, game, others, **fields):
    """A private table with these other people, whose seating is still open."""
    session = await client.create(sdk.games.MODELS[game], "private", **fields)
    for other in others:
        await other.ask("join", code=session.table["code"])
    return session


async def site_with_api(lab, backend):
    site = await Site(lab).start()
    server = await lab.server(**site.secret_settings(), **site.webhook_settings())
    key = await server.command("admin", "key", "create", "site")
    return site, server, key, backend.Api(f"http://127.0.0.1:{server.port}", key=key)
