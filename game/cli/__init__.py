"""The `derelict` command: wiring only."""
