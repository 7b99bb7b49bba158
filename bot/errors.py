"""Failures that are told to whoever runs the bot, each as one sentence that names cause and cure."""


class Failure(Exception):
    """A check failed, or a server or the disk could not be used."""

    status = 1


class BadInput(Failure):
    """A config, file or argument is wrong."""

    status = 2


class StorageError(Failure):
    """The ledger cannot be written just now. Nothing was lost, and the same work can be tried again."""
