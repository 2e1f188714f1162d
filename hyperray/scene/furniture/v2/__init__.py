"""The furniture of version 2: finer, in four styles, and with no light painted on it."""
