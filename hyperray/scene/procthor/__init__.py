"""Houses in ProcTHOR's JSON schema: reading them, and building a Scene from one."""
