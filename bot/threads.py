"""Work in a thread whose outcome can be waited for."""

import threading
from collections.abc import Callable
from concurrent.futures import Future


def spawn(work: Callable[[], None], afterwards: Callable[[], None] = lambda: None) -> Future[None]:
    """As a daemon, so that a server that hangs cannot keep the process from ending."""
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            work()
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)
        afterwards()

    threading.Thread(target=run, daemon=True).start()
    return outcome
