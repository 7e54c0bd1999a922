"""Finding, listing and counting solutions. Sees the protocol only: no monks, boats or jugs."""
