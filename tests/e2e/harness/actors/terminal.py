"""The `weiqian` program, on pipes or in tmux."""
import asyncio
import json
import re
import shlex
import subprocess

from harness.basics import PATIENCE_S, clean_environment, program, until


class Device:
    """Someone's computer: a home folder of its own, and the server that it plays on."""

    def __init__(self, lab, url, name="home"):
        self.lab, self.home = lab, lab.folder / name
        self.home.mkdir()
        self.environment = dict(HOME=str(self.home), XDG_CONFIG_HOME="", LC_ALL="C.UTF-8", NO_COLOR="", USER="ana",
                                WEIQIAN_SERVER=url)

    async def run(self, *words, stdin="", status=0, **environment):
        """Returns standard output; or standard error, from a command that is meant to fail and prints nothing else."""
        done = await asyncio.to_thread(
            subprocess.run, [program("weiqian"), *map(str, words)], input=stdin, capture_output=True, encoding="utf-8",
            cwd=self.home, env=clean_environment() | self.environment | environment, timeout=PATIENCE_S)
        assert done.returncode == status, f"{words} exited with {done.returncode}: {done.stdout[-2000:]}{done.stderr}"
        return done.stdout + done.stderr if status else done.stdout

    async def messages(self, *words, **options):
        return [json.loads(line) for line in (await self.run(*words, "--json", **options)).splitlines()]

    def start(self, *words):
        """A client in the background. It has no input, so it needs --auto or to be a spectator."""
        path = self.home / f"output{len(list(self.home.glob('output*')))}"
        with path.open("w") as output:
            return Running(self.lab.spawn(program("weiqian"), *words, environment=self.environment, stdout=output,
                                          stderr=subprocess.STDOUT), path)


class Shown:
    async def shows(self, pattern):
        """Waits for a match, and returns it."""
        try:
            return await until(lambda: re.search(pattern, self.text(), re.MULTILINE), repr(pattern))
        except AssertionError as error:
            raise AssertionError(f"{error}, in:\n{self.text()[-4000:]}") from None


class Running(Shown):
    def __init__(self, process, path):
        self.process, self.path = process, path

    def text(self):
        return self.path.read_text(encoding="utf-8", errors="replace")

    async def finish(self):
        await until(lambda: self.process.poll() is not None, "the client to exit")
        assert self.process.returncode == 0, self.text()[-2000:]
        return self.text()


class Window(Shown):
    """A terminal with a tmux server to itself. Use as `with Window(device, "play") as window`."""

    def __init__(self, device, *words, columns=80, rows=24, **environment):
        self.socket = device.home / f"tmux{len(list(device.home.glob('tmux*')))}"
        self.environment = clean_environment() | device.environment | environment | dict(SHELL="/bin/sh")
        self.tmux("new-session", "-d", "-x", columns, "-y", rows,
                  shlex.join([program("weiqian"), *words]) + '; echo "exit status $?"; cat')

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.tmux("kill-server")

    def tmux(self, *words):
        # A relative path, since a socket's may be no longer than 107 bytes.
        return subprocess.check_output(["tmux", "-u", "-f", "/dev/null", "-S", self.socket.name, *map(str, words)],
                                       cwd=self.socket.parent, env=self.environment, encoding="utf-8")

    def text(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def press(self, *keys):
        self.tmux("send-keys", *keys)
