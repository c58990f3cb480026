"""The home, errors, atomic writes, console output, stored fits and fingerprints."""
