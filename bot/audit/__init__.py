"""Questions put to the ledger, answered once for the terminal, for mail and for the pages."""
