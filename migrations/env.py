"""Runs the revisions inside the transaction that the bot opened, so that an upgrade is whole or not at all."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
