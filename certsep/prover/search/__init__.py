"""Searches in floating point. They choose witnesses and steps, and never decide a bound."""
