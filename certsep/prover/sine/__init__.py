"""The sine pair."""
