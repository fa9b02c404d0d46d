"""How large a request's body may be, both as it arrives and once it is decompressed."""

MB = 1024 * 1024
SMALL = 100_000  # bytes. Twisted receives a larger body into a file, and it waits its turn
BODY_LIMIT = 5 * MB
HOOK_BODY_LIMIT = 25 * MB
