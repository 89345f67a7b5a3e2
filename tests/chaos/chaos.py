"""Kills the server and hurts PostgreSQL while tables play, and counts results that were lost, doubled or changed."""
import argparse
import asyncio
import random
import sys

from causes import CAUSES, Trial
from festival import Festival
from half_faults import HALF_FAULTS
from harness.actors.backend import Backend
from harness.actors.evening import with_tiny_rules
from harness.actors.site import Site
from harness.api import Api
from harness.audit import audit, excessive_setbacks
from harness.basics import until
from harness.cluster import Cluster
from harness.databases.replicated import Replicated
from harness.faults import drills
from harness.standalone import DEFAULT_TIMEOUTS, positive, whole_lab
from harness.swarm import Swarm
from mishaps import MISHAPS

PACE_S = 0.1


def read_arguments():
    parser = argparse.ArgumentParser("scripts/chaos", description=__doc__,
                                     formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--tables", type=positive, default=200, help="in play at once, half of them of each game")
    parser.add_argument("--entrants", type=positive, default=25, help="in each tournament; 2 at least")
    parser.add_argument("--server-kills", type=positive, default=20, help="with SIGKILL")
    parser.add_argument("--database-kills", type=positive, default=5, help="each forces crash recovery")
    parser.add_argument("--half-faults", type=positive, default=2,
                        help="of each: a promotion, a missing standby, read-only, and refused results")
    parser.add_argument("--cluster", action="store_true", help="three nodes behind HAProxy, in place of one server")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="for the order and times of kills")
    return parser.parse_args()


async def strike(arguments, servers, postgres, swarm, plays_on):
    chance = random.Random(arguments.seed)
    kills = ["server"] * arguments.server_kills + ["database"] * arguments.database_kills
    chance.shuffle(kills)
    for number, kill in enumerate(kills, 1):
        await asyncio.sleep(chance.uniform(0.5, 3))
        print(f"{number:3}/{len(kills)} {len(swarm.seen.results):6} games finished; killing the {kill}", flush=True)
        if kill == "database":
            await postgres.revive()
            await postgres.kill()
            # A single server is next killed with the database still down. A node cannot start without it.
            if not arguments.cluster:
                continue
        else:
            await chance.choice(servers).crash_and_restart()
        await asyncio.sleep(chance.uniform(0, 2))
        await postgres.revive()
        await plays_on()
    await postgres.revive()


async def half_break(arguments, lab, swarm, plays_on):
    chance = random.Random(arguments.seed)
    faults = HALF_FAULTS * arguments.half_faults
    chance.shuffle(faults)
    for number, fault in enumerate(faults, 1):
        print(f"{number:3}/{len(faults)} {len(swarm.seen.results):6} games finished; {fault.__name__}", flush=True)
        await fault(lab, chance)
        for server in lab.servers:
            await server.guest()
        await plays_on()


async def meddle(arguments, lab, servers, plays_on):
    """Returns the mishaps after which a rule was broken."""
    chance, broken = random.Random(arguments.seed), []
    for mishap in chance.sample(MISHAPS, len(MISHAPS)):
        print(mishap.__name__.replace("_", " "), flush=True)
        if not await mishap(lab, chance.choice(servers)):
            broken.append(mishap.__name__)
        await plays_on()
    return broken


async def drill(lab, servers, plays_on):
    """Returns what went wrong, by kind."""
    faults = {}
    for kind, exercise in [("pruned while connected", drills.prune),
                           ("outlived a reset of the password", drills.logins_that_outlive_a_reset),
                           ("held up behind PgBouncer", drills.hang_behind_pgbouncer)]:
        print(exercise.__name__.replace("_", " "), flush=True)
        faults[kind] = await exercise(lab, servers)
        await plays_on()
    return faults


async def mislead(arguments, lab, servers, plays_on):
    """Returns the Trial of each cause, by its name."""
    chance, trials = random.Random(arguments.seed), {}
    for cause in chance.sample(CAUSES, len(CAUSES)):
        print(name := cause.__name__.replace("_", " "), flush=True)
        trials[name] = Trial(servers)
        await cause(lab, chance.choice(servers), trials[name])
        await plays_on()
    return trials


async def unreceived(site, server):
    """Waits until the server holds that every webhook was accepted, and returns the games for which none was."""
    logged = {row["table_id"] for row in await server.rows("SELECT table_id FROM game_results")}
    await until(lambda: server.rows("SELECT 1 FROM webhook_cursor WHERE NOT EXISTS (SELECT 1 FROM webhooks) "
                                    "AND NOT EXISTS (SELECT 1 FROM tournaments WHERE webhook_due = 1) "
                                    "AND number = (SELECT max(number) FROM game_results)"), "the webhooks", 300)
    return sorted(logged - set(site.accepted()))


async def main(arguments):
    async with whole_lab("synchronous_commit=off", kind=Replicated) as lab:
        await lab.postgres.replicate()
        site = await Site(lab).start()
        site.answers = random.Random(arguments.seed).choices([200, 500, 307, None], [90, 5, 3, 2], k=2000)
        settings = DEFAULT_TIMEOUTS | site.webhook_settings() | with_tiny_rules(lab)
        entrance = await (Cluster(lab).start if arguments.cluster else lab.server)(**settings)
        servers = list(lab.servers)
        print(f"seed {arguments.seed}")
        backend = Backend((await Api.of(lab.servers[0])).through(entrance))
        festival = Festival(backend.api, entrance, arguments.entrants)
        async with backend, Swarm(entrance.url, arguments.tables, PACE_S) as swarm, festival:
            async def plays_on():
                await swarm.plays_on()
                await festival.carry_on()

            await half_break(arguments, lab, swarm, plays_on)
            await strike(arguments, lab.servers, lab.postgres, swarm, plays_on)
            drilled = await drill(lab, servers, plays_on)
            trials = await mislead(arguments, lab, servers, plays_on)
            broken = await meddle(arguments, lab, servers, plays_on)
        seen = swarm.seen
        faults = await audit(seen, lab.servers[0]) | {"set back too far": excessive_setbacks(seen, PACE_S)}
        faults |= drilled | {"rules broken": broken}
        faults["untrue about a cause"] = [(name, case) for name, trial in trials.items() for case in trial.untrue]
        faults["never reached"] = [name for name, trial in trials.items() if not trial.reached]
        faults |= await backend.audit(lab.servers[0], seen.results)
        faults["never reached the receiver"] = await unreceived(site, lab.servers[0])
        faults |= await festival.audit(site)
        print("restore", flush=True)
        async with Swarm(entrance.url, arguments.tables, PACE_S) as swarm:
            faults["brought back to life by a restore"] = await drills.restore(lab, servers, swarm)

    print(f"{len(seen.results)} games with {len(seen.seats)} results; {seen.rebuilt_tables} tables were rebuilt")
    print(f"{len(backend.opened)} tables opened through the API, and {len(backend.fed)} results read from its feed")
    print(f"{len(festival.evenings)} tournaments of {arguments.entrants}")
    print(f"{len(seen.setbacks)} times a player was asked for throws again, "
          f"at most {max((steps for _, steps in seen.setbacks), default=0)} of them")
    print("times reached:", ", ".join(f"{name} {trial.reached}" for name, trial in trials.items()))
    for kind, cases in faults.items():
        print(f"{kind}: {len(cases)}", *cases[:10], sep="\n  ")
    return any(faults.values())


if __name__ == "__main__":
    sys.exit(asyncio.run(main(read_arguments())))
