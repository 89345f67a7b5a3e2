"""The settings, from the server's --help."""
import re
import subprocess
import tomllib

from .markdown import document, table

INTRODUCTION = """# Settings

A setting can be given in three ways. These are the same:

```sh
weiqian-server config --idle-timeout 2m
WEIQIAN_IDLE_TIMEOUT=2m weiqian-server config
echo 'idle-timeout = "2m"' > server.toml && weiqian-server config --config server.toml
```

`config` prints the settings in effect; without it, the server runs. A flag beats the environment, which beats the file.
A setting that *reloads* is read from the file again on SIGHUP, and the others need a restart.
[Configuration](configuration.md) explains how to write durations, sizes and rates, and when to change what."""
GROUP = re.compile(r"^([A-Z][\w ]+):\n((?:  .*\n)+)", re.M)
SETTING = re.compile(r"^  --(?P<name>[\w-]+)(?P<value> \S+)?\s+(?P<help>.*?)(?: \[(?P<default>[^]]*)\])?"
                     r"(?P<reloads> \(reloads\))?$", re.M)


def row(setting: re.Match[str], defaults: dict[str, object]) -> list[str]:
    name, value, default = setting["name"], setting["value"] or "", setting["default"]
    variable = "WEIQIAN_" + name.upper().replace("-", "_")
    if value:
        shown = f"`{default.replace('/HOME', '~')}`" if default else "none"
    else:
        shown = "on" if defaults[name] else "off"
    meaning = re.sub(r"--[\w-]+|\{.*\}|\*\.toml", r"`\g<0>`", setting["help"])
    return [f"`--{name}{value}`<br>`{variable}`", shown, "yes" if setting["reloads"] else "no", meaning]


def page(server: str) -> str:
    shown, config = (subprocess.check_output([server, word], text=True, env={"HOME": "/HOME"})
                     for word in ("--help", "config"))
    defaults = tomllib.loads(config)
    parts = [INTRODUCTION]
    for group, lines in GROUP.findall(shown):
        if group not in ("Options", "Subcommands"):
            rows = [row(setting, defaults) for setting in SETTING.finditer(lines)]
            parts += [f"## {group}", table(["flag and variable", "default", "reloads", "meaning"], rows)]
    return document("server/app/config/settings.cpp", parts)
