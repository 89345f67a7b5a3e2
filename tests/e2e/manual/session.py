"""Runs a page's commands from top to bottom, as one shell session in a sandbox.

The sandbox has a loopback of its own, so the pages' ports are free and nothing else can be reached. It can write only
to its folder, and every process in it ends with it.
"""
import os
import re
import shutil
import subprocess
from pathlib import Path
from shlex import quote

from harness.basics import ROOT, program
from . import blocks
from .pages import repository_files

PATIENCE_S = 180
HELPERS = Path(__file__).with_name("session.bash")


def is_complete(command):
    checked = subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True)
    return checked.returncode == 0 and not checked.stderr and not command.endswith("\\\n")


def commands_in(block):
    """One at a time, since `set -e` overlooks a failure before && anywhere but at the end."""
    command = ""
    for line in block.text.splitlines(keepends=True):
        if block.language == "console" and not command:
            if not line.startswith("$ "):
                continue
            line = line[2:]
        command += line
        if is_complete(command):
            # The function weiqian-server puts a server in the background itself, once it listens.
            yield re.sub(r"(weiqian-server(?:.*\\\n)*.*?) &(?=\s|$)", r"\1", command)
            command = ""
    if command:
        yield command


def steps_of(block):
    """The lines of the session's script for one block."""
    if given := block.noted("given"):
        yield f"begin {block.line}-given"
        yield from (f"run {quote(command)}" for command in given)
    for replacement in block.noted("replace"):
        shown, _, real = replacement.partition(" ")
        yield f'replacements[{quote(shown)}]="{real}"'
    for name in block.noted("save"):
        yield f"printf %s {quote(block.text)} >{quote(name)}"
    if not blocks.is_run(block):
        return
    yield f"begin {block.line}"
    if block.language == "toml":
        yield f'printf %s {quote(block.text)} >"$HOME/shown.toml"'
        words = "check-ruleset" if re.search(r"^format =", block.text, re.M) else "config --config"
        yield f'weiqian-server {words} "$HOME/shown.toml"'
    else:
        yield from (f"run {quote(command)}" for command in commands_in(block))


def lay_out(folder, programs):
    """The session starts in what looks like a checkout that has been built, and may add files to it."""
    for name in ("logs", "home", "checkout/build/release"):
        (folder / name).mkdir(parents=True)
    for name in {name.partition("/")[0] for name in repository_files() if "/" in name} | {"node_modules"}:
        (folder / "checkout" / name).symlink_to(ROOT / name)
    (folder / "checkout/build/release/bin").symlink_to(programs)
    (folder / "home/.curlrc").write_text("fail-with-body\nno-progress-meter\n")


def in_sandbox(folder, programs, command):
    path = os.pathsep.join([str(programs), "/usr/bin", "/usr/sbin", str(Path(shutil.which("node")).parent)])
    variables = dict(PATH=path, HOME=folder / "home", LOGS=folder / "logs", LANG="C.UTF-8", npm_config_offline="true")
    mounts = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--tmpfs", "/run",
              "--ro-bind", ROOT, ROOT, "--ro-bind", programs, programs, "--bind", folder, folder]
    return subprocess.run([shutil.which("bwrap"), "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", *mounts,
                           "--chdir", folder / "checkout", "timeout", str(PATIENCE_S), *command], env=variables,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def faults(page, folder):
    steps = [step for block in page.blocks for step in steps_of(block)]
    if not steps:
        return
    programs = Path(program("weiqian-server")).parent
    lay_out(folder, programs)
    (folder / "script").write_text("\n".join([f"source {quote(str(HELPERS))}", *steps]))
    done = in_sandbox(folder, programs, ["bash", folder / "script"])
    logs = {log.name: log.read_text(errors="replace") for log in (folder / "logs").iterdir()}
    if done.returncode:
        last = logs.get("current", "").strip()
        yield f"line {last}: exit status {done.returncode}: {done.stdout}{logs.get(last, '')[-3000:]}"
        return
    for block in page.blocks:
        printed = logs.get(str(block.line), "")
        yield from (f"line {block.line}: it did not print `{words}`, but: {printed[-3000:]}"
                    for words in block.noted("prints") if words not in printed)
