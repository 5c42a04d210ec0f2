"""`reglab export`: scenes as files that need no server."""
