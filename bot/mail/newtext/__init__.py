"""Which lines of a mail its sender wrote, and which are quoted, signed or added by a list."""
