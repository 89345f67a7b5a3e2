"""Ways in which a Replicated PostgreSQL half works, for the chaos run. Each leaves it whole again."""
import asyncio

from harness.databases.refusing import refusing


async def promotion(lab, chance):
    await chance.choice([lab.postgres.primary.kill, lab.postgres.primary.freeze])()
    await lab.postgres.promote()
    await lab.servers[0].guest()
    await lab.postgres.replicate()


async def missing_standby(lab, chance):
    await chance.choice([lab.postgres.standby.kill, lab.postgres.standby.freeze])()
    await asyncio.sleep(chance.uniform(1, 6))
    await lab.postgres.standby.revive()


async def read_only(lab, chance):
    await lab.postgres.primary.configure("default_transaction_read_only", "on")
    await asyncio.sleep(chance.uniform(1, 6))
    await lab.postgres.primary.configure("default_transaction_read_only", "off")


async def refused_results(lab, chance):
    async with refusing(lab.servers[0], chance.choice(["results", "totals", "replays"])):
        await asyncio.sleep(chance.uniform(1, 6))
        await chance.choice(lab.servers).crash_and_restart()


HALF_FAULTS = [promotion, missing_standby, read_only, refused_results]
