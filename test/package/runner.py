"""Plays GitHub's runner for one composite action. Its shell steps are really run. The actions that
it uses are imitated: the cache by a folder, and code scanning by a list."""

import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from machine import Machine

TOKEN = re.compile(r"'[^']*'|[a-z][\w.-]*|&&|\|\|")


@dataclass
class Job:
    """What came of one use of the action."""

    status: int = 0
    log: str = ""
    summary: str = ""
    steps: list[str] = field(default_factory=list)
    outputs: dict[str, str] = field(default_factory=dict)
    uploads: list[str] = field(default_factory=list)


def evaluate(expression: str, context: dict[str, str]) -> object:
    def translate(token: re.Match[str]) -> str:
        word = token[0]
        if word.startswith("'"):
            return word
        return {"&&": "and", "||": "or"}.get(word, repr(context.get(word, "")))

    return eval(TOKEN.sub(translate, expression), {"__builtins__": {}})


def expand(text: str, context: dict[str, str]) -> str:
    return re.sub(r"\$\{\{ (.*?) \}\}", lambda found: str(evaluate(found[1], context)), text)


class Runner:
    def __init__(self, machine: Machine, action: Path, folder: Path) -> None:
        self.machine = machine
        self.action = action
        self.definition = yaml.safe_load((action / "action.yml").read_text())
        self.temporary = folder / "temporary"
        self.store = folder / "store"
        self.saved: list[str] = []

    def run(self, workspace: Path, commit: str, inputs: dict[str, str], ref: str = "") -> Job:
        """Each job has a new machine, and so keeps only what it saves. With a `ref`, it uses the
        action as owner/samedev@ref."""
        shutil.rmtree(self.temporary, ignore_errors=True)
        self.temporary.mkdir(parents=True)
        summary = self.temporary / "summary"
        summary.touch()
        machine = self.machine.cd(workspace).export(
            RUNNER_OS="Linux",
            RUNNER_TEMP=self.temporary,
            GITHUB_ACTION_PATH=self.action,
            GITHUB_JOB="lint",
            GITHUB_STEP_SUMMARY=summary,
            GITHUB_WORKSPACE=workspace,
        )
        context = {"github.sha": commit}
        if ref:
            context |= {"github.action_repository": "owner/samedev", "github.action_ref": ref}
        assert inputs.keys() <= self.definition["inputs"].keys()
        for name, declared in self.definition["inputs"].items():
            context[f"inputs.{name}"] = inputs.get(name, declared["default"])

        job = Job()
        for step in self.definition["runs"]["steps"]:
            if job.status != 0 or not evaluate(step.get("if", "1"), context):
                continue
            job.steps.append(step["name"])
            given = {
                name: expand(value, context)
                for name, value in (step.get("with") or step.get("env") or {}).items()
            }
            if "uses" in step:
                outputs = self.imitate(step["uses"].split("@")[0], given, job)
            else:
                outputs = self.run_script(machine.export(**given), step, job)
            context[f"steps.{step.get('id')}.outcome"] = "success"
            for name, value in outputs.items():
                context[f"steps.{step.get('id')}.outputs.{name}"] = value

        job.summary = summary.read_text()
        for name, declared in self.definition["outputs"].items():
            job.outputs[name] = expand(declared["value"], context)
        return job

    def run_script(self, machine: Machine, step: dict[str, Any], job: Job) -> dict[str, str]:
        assert step["shell"] == "bash"
        outputs = self.temporary / "outputs"
        outputs.write_text("")
        shell = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c")
        result = machine.export(GITHUB_OUTPUT=outputs).attempt(*shell, step["run"])
        job.status = result.returncode
        job.log += result.stdout
        return dict(line.split("=", 1) for line in outputs.read_text().splitlines())

    def imitate(self, action: str, given: dict[str, str], job: Job) -> dict[str, str]:
        if action == "github/codeql-action/upload-sarif":
            job.uploads.append(Path(given["sarif_file"]).read_text())
            return {}
        if action == "actions/cache/save":
            shutil.copytree(given["path"], self.store / given["key"])
            self.saved.append(given["key"])
            return {}
        assert action == "actions/cache/restore"
        for prefix in (given["key"], *given.get("restore-keys", "").split()):
            if keys := [key for key in self.saved if key.startswith(prefix)]:
                shutil.copytree(self.store / keys[-1], given["path"])
                return {"cache-hit": str(keys[-1] == given["key"]).lower()}
        return {}
