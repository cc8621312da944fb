"""Holds the linter's verdicts against what the ops did."""

from dataclasses import dataclass
from textwrap import indent

from execute import Behaviour
from lint import Verdict
from syntax import Op

MISS = "miss"
FALSE_ALARM = "false alarm"
WRONG_EXAMPLE = "wrong example"
UNVERIFIED = "unverified"


@dataclass
class Outcome:
    op: Op
    behaviour: Behaviour
    verdict: Verdict
    wrong_examples: list[str]

    @property
    def can_fail(self) -> bool:
        return self.behaviour.failure is not None

    @property
    def disagreement(self) -> str | None:
        if self.verdict.status == "verified":
            return MISS if self.can_fail else None
        if self.verdict.status == "violated":
            if not self.can_fail:
                return FALSE_ALARM
            return WRONG_EXAMPLE if self.wrong_examples else None
        return UNVERIFIED

    def describe(self) -> str:
        lines = [f"executed: {self.behaviour.failure or 'it never fails'}", *self.verdict.findings]
        lines += self.wrong_examples
        details = "".join(f"// {line}\n" for line in lines) + self.op.source()
        return f"{self.disagreement}: {self.op.name}\n{indent(details, '    ')}"


def summary(outcomes: list[Outcome]) -> str:
    executions = sum(outcome.behaviour.executions for outcome in outcomes)
    failing = sum(outcome.can_fail for outcome in outcomes)
    examples = sum(len(outcome.verdict.examples) for outcome in outcomes)
    wrong = sum(len(outcome.wrong_examples) for outcome in outcomes)
    kinds = [outcome.disagreement for outcome in outcomes]
    return (
        f"{len(outcomes):,} ops, {executions:,} executions, {failing:,} can fail\n"
        f"misses: {kinds.count(MISS)}, false alarms: {kinds.count(FALSE_ALARM)}, "
        f"unverified: {kinds.count(UNVERIFIED)}\n"
        f"{examples:,} examples, {wrong} wrong"
    )
