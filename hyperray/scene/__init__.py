"""The Scene record, and everything that makes one."""
