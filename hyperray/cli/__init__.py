"""The `hyperray` command: one thin module per subcommand."""
