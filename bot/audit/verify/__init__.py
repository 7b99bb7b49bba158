"""Checks a game's record by the rules of docs/proofs.md.

`ledger.verify_ledger` and `exported.verify_export` feed one checker. The second imports no config and no database.
"""
