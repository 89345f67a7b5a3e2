"""The WebSocket's messages, from the schema."""
from .markdown import document, table
from .shapes import ROOT, Shape, Shapes, anchor, has_section, message_type, read, title

INTRODUCTION = """# Messages

Every message of the WebSocket, with its fields. The [client guide](client-guide.md) walks through a game, and
[the protocol](protocol.md) says how the messages work together.

```text
> {"type":"stats","game":"thirteen","id":7}
< {"type":"stats","re":7,"player":"p_8fKx2","game":"thirteen","games":4,"wins":1,"losses":3,"win_rate":0.25}
```

Each message has a `type`. A request may have an `id`, which its reply carries as `re`, and an event has its `table`
and its number there, `seq`. The tables below leave those out. `?` marks a field that may be missing; in such a field,
null means the same.

[Requests](#requests) · [Replies and news](#replies-and-news) · [Events](#events) · [Objects](#objects) ·
[Refusals](#refusals)"""
CHAPTERS = {
    "Request": ("Requests", ("type", "id"),
                "What a client sends. If no reply is named, a request that has an `id` gets `ok`."),
    "Message": ("Replies and news", ("type", "re"), "What the server sends, other than events."),
    "Event": ("Events", ("type", "table", "seq"), "What happens at the table where you sit or watch."),
}
REFUSALS = """## Refusals

An [`error`](#error-message) has a `code` to act on. A code with several causes comes with a `reason` too, though a
game from elsewhere may give none. Later releases add more of both."""


def refusal_rows() -> list[list[str]]:
    """The published schema has only their names, so this reads the parts that it is made from."""
    shared = read("protocol/core.schema.json")["refusals"]
    games = {path.parts[-3].title(): read(path).get("refusals", {})
             for path in sorted(ROOT.glob("games/*/wire/schema.json"))}
    rows = []
    for code, refusal in shared.items():
        rows.append([f"**`{code}`**", "", refusal["description"]])
        rows += [["", f"`{reason}`", meaning] for reason, meaning in refusal.get("reasons", {}).items()]
        rows += [["", f"`{reason}`", f"{meaning} ({game})"] for game, own in games.items() if code in own
                 for reason, meaning in own[code]["reasons"].items()]
    return rows


def page() -> str:
    definitions: dict[str, Shape] = read("protocol/schema.json")["definitions"]
    shapes = Shapes({"": (definitions, "")})
    parts = [INTRODUCTION]
    for ending, (heading, envelope, about) in CHAPTERS.items():
        messages = {name: shape for name, shape in definitions.items() if name.endswith(ending) and message_type(shape)}
        index = [f"[`{message_type(shape)}`](#{anchor(title(name, shape))})" for name, shape in messages.items()]
        parts += [f"## {heading}", about, " · ".join(index)]
        for name, shape in messages.items():
            parts += shapes.section(name, shape, envelope)
    parts.append("## Objects")
    for name, shape in sorted(definitions.items()):
        if has_section(shape) and not message_type(shape) and name not in ("LaterMessage", "ServerMessage"):
            parts += shapes.section(name, shape)
    parts += [REFUSALS, table(["code", "reason", "meaning"], refusal_rows())]
    return document("protocol/core.schema.json and games/*/wire/schema.json", parts)
