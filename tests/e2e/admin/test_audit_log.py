"""The audit log misses no change to a player, and is pruned only when the operator asks."""
from harness.api import AdminApi, Api, member
from harness.databases.refusing import refusing


async def test_a_player_is_not_changed_unless_the_audit_log_takes_the_entry(each_lab):
    server = await each_lab.server()
    api, ann = await Api.of(server), await server.guest("Ann")
    created = await api.ask("POST", "/tournaments", dict(name="Cup"))
    await ann.ask("enter_tournament", code=created["code"])
    orders = [("POST", f"/tournaments/{created['tournament']}/entrants/{ann.id}/rename", dict(name="Bo")),
              ("POST", f"/players/{ann.id}/sign-out", {}), ("DELETE", f"/players/{ann.id}", None)]
    async with refusing(server, "audit_log"):
        for order in orders:
            await api.refused(503, *order)
    assert await server.rows("SELECT name FROM players JOIN tokens ON player = id") == [dict(name="Ann")]

    for order in orders:
        assert (await api.insist(*order)).status < 300
    assert await server.rows(f"SELECT action, target_name FROM audit_log WHERE target = '{ann.id}' ORDER BY id") == [
        dict(action=action, target_name="") for action in ("player_renamed", "player_signed_out", "player_deleted")]


async def test_prune_deletes_old_entries_but_not_those_of_revoked_keys_and_is_itself_audited(each_lab):
    server = await each_lab.server(admin_port=0)
    site = await Api.of(server)
    await site.table([member("mei")], bots=1)
    await server.command("admin", "key", "revoke", "site")
    await server.execute("UPDATE audit_log SET at = at - 400 * CAST(86400000 AS bigint)")
    staff = await AdminApi.of(server)
    for age, count in [("2y", 0), ("1y", 2)]:
        assert await server.command("prune", "--audit", age, "--dry-run") == f"would prune {count} audit entries\n"
    assert await server.command("prune", "--audit=1y") == "pruned 2 audit entries\n"
    assert await server.rows("SELECT action FROM audit_log ORDER BY id") == [
        dict(action=action) for action in ("key_revoked", "key_created", "pruned")]
    assert (await staff.audited("action", "details"))[-1] == ("pruned", dict(audit_entries=2))
