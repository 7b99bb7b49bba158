from types import SimpleNamespace

import pytest

from tests.audit.asking import by_mail, in_terminal
from tests.records import export_of, keyed_group, play
from tests.servers import LIST, Sink


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """The game of `play`, with its bot stopped. Tests that change its folder work on a copy."""
    folder = tmp_path_factory.mktemp("played")
    with Sink() as sink, keyed_group(folder, sink) as group:
        play(group)
        exports = {"public": export_of(group), "whole": export_of(group, 0)}
        return SimpleNamespace(folder=folder, mails=sink.mails, posts=sink.to(LIST), **exports)


@pytest.fixture(params=[in_terminal, by_mail])
def ask(request):
    """Runs the test twice, since a storyteller is promised the same answers in both."""
    return request.param
