"""The metrics, from a scrape of a server that has just started."""
import re
import subprocess
import tempfile
from urllib.request import ProxyHandler, build_opener

from .markdown import codes, document, table

INTRODUCTION = """# Metrics

With a `metrics-port`, the server gives its metrics at `/metrics`, in Prometheus's format:

```console
$ weiqian-server --metrics-port 9100 &
$ curl -s http://127.0.0.1:9100/metrics | grep ^weiqian_ready
weiqian_ready 1
```

A *counter* only rises, until the server restarts. A *gauge* is a present value, up to half a second old. A *histogram*
counts durations in buckets. In a cluster, scrape every node."""


def scrape(server: str) -> str:
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            [server, "--port=0", "--metrics-port=0", f"--data-dir={folder}"], text=True,
            env={"HOME": folder}, stderr=subprocess.PIPE) as process:
        try:
            log = ""
            for line in process.stderr or ():
                log += line
                if "listening on" in log and (url := re.search(r"metrics on (\S+)", log)):
                    with build_opener(ProxyHandler({})).open(url[1], timeout=60) as response:
                        return str(response.read().decode())
            raise RuntimeError(f"the server did not start: {log}")
        finally:
            process.terminate()


def labels(name: str, scraped: str) -> str:
    values: dict[str, set[str]] = {}
    for series in re.findall(rf"^{name}(?:_count)?\{{(.*)\}}", scraped, re.M):
        for label, value in re.findall(r'\b(?!quantile)(\w+)="(.*?)"', series):
            values.setdefault(label, set()).add(value)
    # The version's value would make the page stale with each release.
    return "<br>".join(f"**{label}**" if label == "version" else f"**{label}**: {codes(sorted(values[label]))}"
                       for label in values)


def page(server: str) -> str:
    scraped = scrape(server)
    rows = [[f"`{name}`", kind, meaning, labels(name, scraped)]
            for name, meaning, kind in sorted(re.findall(r"^# HELP (\w+) (.*)\n# TYPE \1 (\w+)", scraped, re.M),
                                              key=lambda found: (not found[0].startswith("weiqian_"), found))]
    return document("the help in server/app/telemetry/metrics.cpp",
                    [INTRODUCTION, table(["metric", "type", "meaning", "labels"], rows)])
