"""Online play consists of the links between machines, and the table that a host keeps for its guests."""
