"""Prints a line for each op of each finding in the JSON on standard input, with its example."""

import json
import sys

for finding in json.load(sys.stdin)["findings"]:
    for op in finding["ops"]:
        example = op.get("example")
        outcome = example.pop("outcome") if example else ""
        print(
            f"{op['id']}: {finding['severity']} {finding['rule']} {json.dumps(example)} {outcome}"
        )
