"""The parts of scripts/package.py: one module a system, and what they share."""
