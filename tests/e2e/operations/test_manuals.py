"""The man pages and completions that packaging/manuals/generate makes from --help."""
import gzip
import re
import subprocess

import pytest

from harness.basics import ROOT, program


@pytest.fixture(scope="module")
def manuals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manuals")
    for name in ("weiqian", "weiqian-server"):
        subprocess.run([ROOT / "packaging/manuals/generate", program(name), "1.0.0", folder], check=True)
    return folder


def offers(manuals, line):
    """What bash offers at the end of the line."""
    words = line.split(" ")
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); "_$1"; echo "${COMPREPLY[@]}"'
    return subprocess.check_output(["bash", "-c", script, manuals / f"{words[0]}.bash", *words], text=True).split()


@pytest.mark.parametrize("command", ["weiqian", "weiqian play", "weiqian replay", "weiqian-server",
                                     "weiqian-server prune", "weiqian-server admin reset-password"])
def test_every_flag_is_in_the_man_page_and_completes(manuals, command):
    name, *words = command.split()
    shown = subprocess.check_output([program(name), *words, "--help"], text=True)
    flags = re.findall(r"^  (?:-\w,)?(--[\w-]+)", shown, re.MULTILINE)
    page = gzip.decompress((manuals / f"{name}.1.gz").read_bytes()).decode().replace("\\-", "-")
    assert len(flags) > 1 and command in page
    assert [flag for flag in flags if f"{flag}\\fR" not in page] == []
    assert set(flags) <= set(offers(manuals, command + " --"))


def test_commands_and_choices_complete(manuals):
    assert offers(manuals, "weiqian-server --port 80 admin unb") == ["unban"]
    assert offers(manuals, "weiqian-server admin ban --data-") == ["--data-dir"]
    assert offers(manuals, "weiqian play --game ") == ["weiqian", "thirteen"]
