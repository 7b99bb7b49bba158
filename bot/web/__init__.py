"""Read-only pages over the audit queries."""
