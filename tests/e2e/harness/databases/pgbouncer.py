"""PgBouncer in session mode, in front of a Lab's PostgreSQL."""
import os
import subprocess

from harness.basics import reserve_port, until


async def start_pgbouncer(lab):
    """Returns its port."""
    port = reserve_port()
    users, settings, log = (lab.folder / f"pgbouncer{port}.{suffix}" for suffix in ("users", "ini", "log"))
    users.write_text('"weiqian" ""\n')
    settings.write_text(f"""
[databases]
* = host=127.0.0.1 port={lab.postgres.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
pool_mode = session
default_pool_size = 50
auth_type = trust
auth_file = {users}
""")
    user = ["--user", "postgres"] if os.geteuid() == 0 else []  # It will not run as root.
    with log.open("w") as stream:
        lab.spawn("/usr/sbin/pgbouncer", *user, settings, stdout=stream, stderr=subprocess.STDOUT)
    await until(lambda: "process up" in log.read_text(), "PgBouncer")
    return port
