"""Limits on a running server that stand in for a full disk and a lack of memory. They need no privilege."""
import contextlib
import resource


def limit_files(server, size):
    """Writes past this size fail, or are cut short."""
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@contextlib.contextmanager
def short_of_memory(server):
    """Leaves room for play, but not for a password's hash, which takes 64 MiB."""
    pid = server.process.pid
    with open(f"/proc/{pid}/statm") as sizes:
        in_use = int(sizes.read().split()[0]) * resource.getpagesize()
    resource.prlimit(pid, resource.RLIMIT_AS, (in_use + (32 << 20), resource.RLIM_INFINITY))
    yield
    resource.prlimit(pid, resource.RLIMIT_AS, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
