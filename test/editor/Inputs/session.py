"""Plays an editor: opens a file, takes a quick fix, and deletes a check. Nothing is saved.

Usage: session.py SERVER FILE
"""

import json
import signal
import subprocess
import sys
from pathlib import Path

PATIENCE_SECONDS = 600

SEVERITIES = {1: "error", 2: "warning"}


class Editor:
    def __init__(self, server, path):
        self.server = server
        self.uri = path.resolve().as_uri()
        self.text = path.read_text()
        self.version = 1

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, is_wanted):
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(length))
            if is_wanted(message):
                return message

    def request(self, method, params):
        self.send(id=method, method=method, params=params)
        return self.wait_for(lambda message: message.get("id") == method)["result"]

    def diagnostics(self, label):
        published = self.wait_for(
            lambda message: (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"].get("version") == self.version
            )
        )
        found = published["params"]["diagnostics"]
        found = [each for each in found if each.get("code") != "unused-includes"]
        lines = sorted(
            (each["range"]["start"]["line"] + 1, f"{SEVERITIES[each['severity']]} {each['code']}")
            for each in found
        )
        print(f"{label}:", ", ".join(f"{line} {code}" for line, code in lines))
        return found

    def open(self):
        document = {"uri": self.uri, "languageId": "cuda", "version": 1, "text": self.text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})

    def change(self, text):
        self.text = text
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        params = {"textDocument": document, "contentChanges": [{"text": text}]}
        self.send(method="textDocument/didChange", params=params)

    def offset(self, position):
        lines = self.text.splitlines(keepends=True)
        return sum(map(len, lines[: position["line"]])) + position["character"]

    def take_quick_fix(self, diagnostic):
        params = {
            "textDocument": {"uri": self.uri},
            "range": diagnostic["range"],
            "context": {"diagnostics": [diagnostic], "only": ["quickfix"]},
        }
        (action,) = self.request("textDocument/codeAction", params)
        text = self.text
        for edit in reversed(action["edit"]["changes"][self.uri]):
            start, end = (self.offset(edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        print("quick fix:", text.splitlines()[diagnostic["range"]["start"]["line"]].strip())
        self.change(text)


signal.alarm(PATIENCE_SECONDS)
command = [sys.argv[1], "--log=error", "--background-index=false"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
    editor = Editor(server, Path(sys.argv[2]))
    abilities = {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    }
    root = Path.cwd().as_uri()
    editor.request("initialize", {"rootUri": root, "capabilities": {"textDocument": abilities}})
    editor.send(method="initialized", params={})
    editor.open()
    opened = editor.diagnostics("opened")
    editor.take_quick_fix(next(each for each in opened if "incomplete" in each["code"]))
    editor.diagnostics("fixed")
    editor.change(editor.text.replace("  require_same(a, b);", ""))
    editor.diagnostics("without the helper")
    editor.request("shutdown", None)
    editor.send(method="exit")
sys.exit(server.returncode)
