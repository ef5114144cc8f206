"""Speed against the peers, in the same run. Start it with ``python -m benchmarks``."""
