"""Validates a SARIF log, and prints what a viewer would show. With --apply, it makes the fixes.

Usage: read_sarif.py SCHEMA LOG [--apply]
"""

import json
import sys
from pathlib import Path
from urllib.parse import unquote, urljoin, urlparse

import jsonschema

schema, log = (json.loads(Path(name).read_bytes()) for name in sys.argv[1:3])
jsonschema.validate(log, schema)
(run,) = log["runs"]
assert run["columnKind"] == "utf16CodeUnits"


def path_of(artifact):
    base = run["originalUriBaseIds"][artifact["uriBaseId"]]["uri"]
    return Path(unquote(urlparse(urljoin(base, artifact["uri"])).path))


def offset(text, line, column):
    lines = text.splitlines(keepends=True)
    before = lines[line - 1].encode("utf-16-le")[: 2 * (column - 1)].decode("utf-16-le")
    return sum(map(len, lines[: line - 1])) + len(before)


def apply(change):
    path = path_of(change["artifactLocation"])
    text = path.read_bytes().decode()
    for edit in reversed(change["replacements"]):
        region = edit["deletedRegion"]
        start = offset(text, region["startLine"], region["startColumn"])
        end = offset(text, region["endLine"], region["endColumn"])
        text = text[:start] + edit["insertedContent"]["text"] + text[end:]
    path.write_bytes(text.encode())


(invocation,) = run["invocations"]
print("successful:", invocation["executionSuccessful"])
for notice in invocation["toolExecutionNotifications"]:
    print(f"{notice['level']}: {notice['message']['text']}")
for result in run["results"]:
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    place = result["locations"][0]["physicalLocation"]
    artifact, region = place["artifactLocation"], place["region"]
    text = path_of(artifact).read_bytes().decode()
    code = text[offset(text, region["startLine"], region["startColumn"]) :].splitlines()[0]
    print(f"{result['ruleId']} at {artifact['uri']}:{region['startLine']}: {code}")
    print("message:", result["message"]["text"])
    for step in result["codeFlows"][0]["threadFlows"][0]["locations"]:
        line = step["location"]["physicalLocation"]["region"]["startLine"]
        print(f"step {line}: {step['location']['message']['text']}")
    if "--apply" in sys.argv:
        for change in result["fixes"][0]["artifactChanges"]:
            apply(change)
