"""Signals a run of samedev while a job of its is at work, and fails if any process outlives it.

Usage: interrupt.py SIGNAL group|parent COMMAND...
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def main() -> None:
    name, whom, *command = sys.argv[1:]
    number = signal.Signals[name]
    # A shell may have started the tests with it ignored, which children inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    run = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    )
    while not Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text():
        assert run.poll() is None, "it ended before it started a job"
        time.sleep(0.01)
    (os.killpg if whom == "group" else os.kill)(run.pid, number)
    try:
        # Every job holds standard error, so this returns only when all have ended.
        report = run.communicate(timeout=60)[0]
    except subprocess.TimeoutExpired:
        os.killpg(run.pid, signal.SIGKILL)
        raise
    assert (run.returncode, report) == (-number, b"")


if __name__ == "__main__":
    main()
