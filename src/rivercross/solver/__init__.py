"""Finding, listing and counting solutions. Start with `solving.solve`."""
