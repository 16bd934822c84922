"""Writes what the schemas say of each option, from `OPTIONS`. Run: python tests/write_schemas.py"""

import json
from pathlib import Path

from war_engine import OPTIONS, to_json

FOLDER = Path(__file__).parents[1] / "src/war_engine/schemas"
NAMES = ("rules", "save", "live")

PAIR = {"type": "array", "items": {"$ref": "#/$defs/rank"}, "minItems": 2, "maxItems": 2}
# The options that are neither a choice nor a number.
SHAPES = {
    "deck": {"type": "array", "items": {"$ref": "#/$defs/card"}, "maxItems": 1024},
    "upset": {"anyOf": [PAIR | {"uniqueItems": True}, {"type": "null"}]},
}


def entry(name, option):
    if option["choices"]:
        shape = {"enum": list(option["choices"])}
    elif option["minimum"] is not None:
        shape = {"type": "integer", "minimum": option["minimum"], "maximum": option["maximum"]}
    else:
        shape = SHAPES[name]
    return {key: option[key] for key in ("title", "description", "default")} | shape


def laid_out(data, indent="", key=""):
    """Put on one line what fits there, and lists of plain values."""
    line = indent + key + json.dumps(data)
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else []
    if len(line) < 100 or not (isinstance(data, dict) or any(isinstance(p, dict) for p in parts)):
        return line
    keys = [f'"{name}": ' for name in data] if isinstance(data, dict) else [""] * len(data)
    rows = ",\n".join(laid_out(part, indent + "  ", k) for k, part in zip(keys, parts, strict=True))
    opening, closing = "{}" if isinstance(data, dict) else "[]"
    return f"{indent}{key}{opening}\n{rows}\n{indent}{closing}"


def written(name):
    schema = json.loads((FOLDER / f"{name}.schema.json").read_text())
    rules = schema["$defs"].get("rules", schema)
    rules["properties"] = {field: entry(field, to_json(each)) for field, each in OPTIONS.items()}
    return laid_out(schema) + "\n"


if __name__ == "__main__":
    for name in NAMES:
        (FOLDER / f"{name}.schema.json").write_text(written(name))
