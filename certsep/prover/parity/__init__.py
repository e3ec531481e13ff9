"""The parity pair."""
