"""The HTTP API's routes, from its OpenAPI document."""
from .markdown import document, table
from .shapes import Shape, Shapes, anchor, has_section, read

INTRODUCTION = """# HTTP routes

Every route of the [HTTP API](api.md), with its parameters and its answer. They are under `/api/v1`:

<!-- given: weiqian-server -->
```sh
curl 'http://127.0.0.1:8080/api/v1/leaderboard?game=thirteen&limit=10'
```

A route's name is also that of its method in the [SDKs](sdk-backend.md). `?` marks what may be missing. Any route may
answer with an [error](api.md#errors)."""


class Routes:
    def __init__(self) -> None:
        self.api = read("protocol/openapi.json")
        self.objects: dict[str, Shape] = self.api["components"]["schemas"]
        messages = read("protocol/schema.json")["definitions"]
        self.shapes = Shapes({"": (self.objects, ""), "schema.json": (messages, "messages.md")})

    def resolved(self, node: Shape) -> Shape:
        if "$ref" not in node:
            return node
        *_, kind, name = node["$ref"].split("/")
        return dict(self.api["components"][kind][name])

    def parameter(self, parameter: Shape) -> list[str]:
        shape = parameter["schema"] | {"description": parameter["description"]}
        name, kind, meaning = self.shapes.field(parameter["name"], shape, parameter.get("required", False))
        return [f"{parameter['in']} {name}", kind, meaning]

    def content(self, holder: Shape) -> str:
        return "; ".join(self.shapes.kind(form["schema"]) if media == "application/json" else f"`{media}`"
                         for media, form in holder.get("content", {}).items())

    def section(self, route: str, operation: Shape, shared_parameters: list[Shape]) -> list[str]:
        rows = [self.parameter(self.resolved(each)) for each in shared_parameters + operation.get("parameters", [])]
        if body := operation.get("requestBody"):
            rows.append(["body" if body.get("required") else "body?", self.content(body), ""])
        rows += [[f"**answer {status}**", self.content(answer), answer["description"]]
                 for status, answer in operation["responses"].items() if status.startswith("2")]
        return [f"### {operation['operationId']}", f"`{route}`", f"{operation['summary']}. {operation['description']}",
                table(["part", "type", "meaning"], rows)]

    def page(self) -> str:
        found = [(f"{method.upper()} {path.removeprefix('/api/v1')}", operation, item.get("parameters", []))
                 for path, item in self.api["paths"].items() for method, operation in item.items()
                 if method != "parameters"]
        index = [[f"[`{route}`](#{anchor(operation['operationId'])})",
                  "" if {} in operation.get("security", []) else "needed", operation["summary"]]
                 for route, operation, _ in found]
        parts = [INTRODUCTION, table(["route", "key", "what it does"], index)]
        for tag in self.api["tags"]:
            parts.append(f"## {tag['name'].title()}")
            for route, operation, parameters in found:
                if tag["name"] in operation["tags"]:
                    parts += self.section(route, operation, parameters)
        parts.append("## Objects")
        for name, shape in sorted(self.objects.items()):
            if has_section(shape):
                parts += self.shapes.section(name, shape)
        return document("protocol/openapi.json", parts)


def page() -> str:
    return Routes().page()
