"""Turns the JSON report on standard input into a line for each finding, with the ops it affects.

incomplete-check in validate: blend(bias) scale(shift)
"""

import json
import sys


def main() -> None:
    report = json.load(sys.stdin)
    names = {op["id"]: op["name"] for op in report["ops"]}
    for finding in report["findings"]:
        ops = sorted(f"{names[op['id']]}({', '.join(op['tensors'])})" for op in finding["ops"])
        print(f"{finding['rule']} in {finding['function']}:", *ops)


if __name__ == "__main__":
    main()
