"""Timing calls and whole processes."""

import re
import statistics
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

ROLLBOT = str(Path(sys.executable).with_name("rollbot"))


def median_ms(call, times):
    spans = []
    for _ in range(times):
        start = time.perf_counter()
        call()
        spans.append(time.perf_counter() - start)
    return 1000 * statistics.median(spans)


def megabytes(pid, field="VmRSS"):
    """Of the process and its children."""
    own = int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return own + sum(megabytes(child, field) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split())


def whole_process(*command):
    """Seconds, and peak memory in MB. The peak is sampled, since `getrusage` counts this process's own in it."""
    peak, done = [0.0], threading.Event()
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def sample():
        while not done.wait(0.02):
            with suppress(OSError, TypeError):
                peak[0] = max(peak[0], megabytes(process.pid, "VmHWM"))

    threading.Thread(target=sample).start()
    errors = process.communicate()[1]
    seconds = time.perf_counter() - start
    done.set()
    assert process.returncode == 0, errors.decode()
    return seconds, peak[0]


@contextmanager
def serving(config):
    process = subprocess.Popen([ROLLBOT, "run", "--config", config], stderr=subprocess.PIPE)
    try:
        assert any(b"Serving" in line for line in process.stderr)
        yield process
    finally:
        process.terminate()
        process.communicate()
