"""Finds the work that is not ordered against the caller's stream."""

from collections import defaultdict

from samedev.testing._simulator import Record

_INPUTS = -1


def unordered_work(records: list[Record], stream: str) -> list[str]:
    """Names the work that may run before `stream` has made its inputs, or after it uses them."""
    # For each stream and event, and for the host: the work that is known to come before it.
    after: defaultdict[str, set[int]] = defaultdict(set, {stream: {_INPUTS}})
    names: dict[int, str] = {}
    early = set()
    for index, (kind, subject, *rest) in enumerate(records):
        if kind in ("launch", "copy"):
            names[index] = rest[0]
            if _INPUTS not in after[subject] | after["host"]:
                early.add(index)
            after[subject].add(index)
        elif kind == "follow":
            after[subject] |= after[rest[0]]
        elif kind == "drain":
            on_device = [work for key, work in after.items() if key.startswith(f"{subject}/")]
            after["host"].update(*on_device)
    joined = after[stream] | after["host"]
    return [name for index, name in names.items() if index in early or index not in joined]
